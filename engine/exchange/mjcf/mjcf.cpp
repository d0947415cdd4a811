// MJCF to a level. The file is read into a tree, that is fused into links, the links are cut into pieces by
// what they touch, and then each part of the level is written.
#include "exchange/mjcf/actuators.hpp"
#include "exchange/mjcf/equalities.hpp"
#include "exchange/mjcf/materials.hpp"
#include "exchange/mjcf/tidy.hpp"

#include <algorithm>
#include <cmath>

namespace ferretsim::mjcf {
namespace {

/// Hz. A swing at ω lags by ω³·τ²/24 in each second, for substeps of τ. A limb of 10 cm has ω = 12/s, and at
/// this rate stays within 1 mrad for half a second.
constexpr double leastSubstepRate = 200;

void setClockAndGravity(const Options& options, Written& level) {
    const double rate = 1 / options.timestep;
    Written time = Written::object(options.place);
    time.set("rate", abs(rate - std::round(rate)) < 1e-12 * rate ? std::round(rate) : rate);
    if (const double substeps = std::ceil(leastSubstepRate / rate); substeps < 4)
        time.set("substeps", substeps);
    level.set("gravity", yUpFromZUp(options.gravity)).set("time", std::move(time));
}

void warnOfOtherSections(const Source& source) {
    constexpr std::array<std::string_view, 17> sections{
        "compiler",  "option", "size",     "visual",    "statistic",  "default",
        "extension", "custom", "asset",    "worldbody", "deformable", "contact",
        "equality",  "tendon", "actuator", "sensor",    "keyframe"};
    for (const Element& element : source.root.children()) {
        if (std::ranges::count(sections, element.tag()) > 0)
            continue;
        NearMiss nearMiss(element.tag());
        for (const std::string_view section : sections)
            nearMiss.offer(section);
        element.warn("this section is not known, and is left out" + nearMiss.hint());
    }
    // A tendon with no force of its own only measures. An actuator or an equality on it has its own warning.
    for (const Element& element : source.entries("tendon"))
        if (source.classes.of(element).tendonActs || givesTendonForce(element))
            element.warn(
                "tendons are not carried over, so its limits, spring, damper and friction do not act");
    for (const Element& element : source.entries("deformable"))
        if (element.tag() != "skin")
            element.warn("this is not carried over, so the level is without it");
}

Written translate(const Source& source) {
    const Tree tree(source);
    for (const Source* each : source.family())
        warnOfOtherSections(*each);
    Meshes meshes;
    const Links links(tree, meshes);
    const Contacts contacts(tree, links);
    JointPlans plans(tree, links);
    if (tree.options.equalities)
        planGears(tree, plans);
    Actuation actuation = planActuators(tree, links, plans);

    Written level = Written::object(source.root.place());
    if (source.root.has("model"))
        level.set("description", std::string(source.root.text("model")));
    level.set("parameters", std::move(actuation.parameters));
    setClockAndGravity(tree.options, level);
    Bodies bodies(tree, links, contacts);
    bodies.addPieces(writeMaterials(tree, links, contacts, level), meshes);
    Written joints = writeJoints(tree, links, contacts, plans, bodies);
    if (tree.options.equalities)
        addLoopJoints(tree, links, plans, bodies, joints);
    std::move(bodies).moveInto(level);
    level.set("joints", std::move(joints)).set("controls", std::move(actuation.controls));
    return level;
}

} // namespace
} // namespace ferretsim::mjcf

namespace ferretsim {

Written translateMjcf(const XmlFile& xml, const ForeignModel& model, Diagnostics& diagnostics) {
    mjcf::Files files(xml, model, diagnostics);
    return mjcf::translate(mjcf::Source(files.root()));
}

} // namespace ferretsim
