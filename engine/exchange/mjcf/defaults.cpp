#include "exchange/mjcf/defaults.hpp"

#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace ferretsim::mjcf {
namespace {

/// The first term of a spring's or a damper's polynomial.
void readLinearTerm(const Element& element, const char* attribute, double& value) {
    std::array<double, 3> terms{value, 0, 0};
    element.read(attribute, terms, 1);
    value = max(terms[0], 0.0);
    if (terms[0] < 0 || terms[1] != 0 || terms[2] != 0)
        element.warn(fmt::format("{} that is negative or not linear is not carried over", attribute));
}

void readPositionServo(const Element& element, ActuatorAttributes& actuator) {
    element.read("kp", actuator.gain[0]);
    actuator.bias[1] = -actuator.gain[0];
    if (double kv = 0; element.read("kv", kv))
        actuator.bias[2] = -kv;
    element.read("dampratio", actuator.bias[2]);
    element.read("inheritrange", actuator.inheritedRange);
    if (double lag = 0; element.read("timeconst", lag))
        actuator.dynamicsType = lag > 0 ? "filterexact" : "none";
    actuator.gainType = "fixed";
    actuator.biasType = "affine";
}

void readDefault(const Element& element, const Compiler& compiler, DefaultClass& values) {
    constexpr std::array<std::string_view, 9> actuators{"general",  "motor",       "position",
                                                        "velocity", "intvelocity", "damper",
                                                        "cylinder", "muscle",      "adhesion"};
    const std::string_view tag = element.tag();
    if (tag == "geom")
        values.geom.read(element, compiler);
    else if (tag == "joint")
        values.joint.read(element);
    else if (tag == "site")
        values.site.read(element, compiler);
    else if (tag == "mesh")
        values.mesh.read(element);
    else if (tag == "pair")
        values.pair.read(element);
    else if (tag == "equality")
        element.read("active", values.equalityIsActive);
    else if (tag == "tendon")
        values.tendonActs = values.tendonActs || givesTendonForce(element);
    else if (std::ranges::count(actuators, tag) > 0)
        values.actuator.read(element);
}

} // namespace

void OptionalRange::read(const Element& element, const char* range, const char* limited) {
    element.read(range, ends, 2);
    element.choose(limited, {"false", "true", "auto"}, holds);
}

Interval OptionalRange::resolve(const Element& element, std::string_view name) const {
    if (holds == Tristate::No || (holds == Tristate::Auto && ends[0] >= ends[1]))
        return {};
    if (ends[0] >= ends[1])
        element.refuse(fmt::format("expected {} to rise, found {} to {}", name, ends[0], ends[1]));
    return {ends[0], ends[1]};
}

void Grip::read(const Element& element) {
    if (std::array<double, 5> all{}; element.read("friction", all, 1)) {
        friction = max(all[0], 0.0);
        if (element.tag() == "pair" && element.numbers("friction").size() > 1 && all[1] != all[0])
            element.warn("friction that depends on the direction is not carried over, so the first is used");
    }
    if (element.read("condim", dimensions))
        dimensionsAt = element;
    if (dimensions != 1 && dimensions != 3 && dimensions != 4 && dimensions != 6)
        element.refuse(fmt::format("expected 1, 3, 4 or 6 in condim, found {}", dimensions));
    element.read("priority", priority);
}

void Figure::read(const Element& element, const Compiler& compiler) {
    placing.read(element, compiler);
    element.read("size", size, 1);
    if (std::array<double, 6> ends{}; element.read("fromto", ends, 6))
        fromTo = ends;
}

Pose Figure::pose(const Element& element) const {
    if (!fromTo)
        return placing.pose();
    const Vec3 from{(*fromTo)[0], (*fromTo)[1], (*fromTo)[2]};
    const Vec3 to{(*fromTo)[3], (*fromTo)[4], (*fromTo)[5]};
    return {(from + to) / 2, turnFromZ(directionOf(from - to, element, "fromto"))};
}

void GeomAttributes::read(const Element& element, const Compiler& compiler) {
    element.warnOfOtherAttributes(
        "name class type size pos quat axisangle xyaxes zaxis euler fromto contype conaffinity "
        "condim group priority material rgba friction mass density shellinertia solmix solref "
        "solimp margin gap hfield mesh fitscale fluidshape fluidcoef user");
    element.choose("type",
                   {"plane", "hfield", "sphere", "capsule", "ellipsoid", "cylinder", "box", "mesh", "sdf"},
                   type);
    figure.read(element, compiler);
    element.read("contype", contactType);
    element.read("conaffinity", contactAffinity);
    grip.read(element);
    element.read("group", group);
    if (double given = 0; element.read("mass", given))
        mass = given;
    element.read("density", density);
    element.read("shellinertia", isShell);
    element.read("mesh", mesh);
    element.read("hfield", heightField);
    element.read("fitscale", fitScale);
}

void JointAttributes::read(const Element& element) {
    element.warnOfOtherAttributes(
        "name class type group pos axis springdamper limited actuatorfrclimited solreflimit "
        "solimplimit solreffriction solimpfriction stiffness range actuatorfrcrange "
        "actuatorgravcomp margin ref springref armature damping frictionloss user");
    element.choose("type", {"free", "ball", "slide", "hinge"}, type);
    element.read("pos", position);
    element.read("axis", axis);
    range.read(element, "range", "limited");
    actuatorForce.read(element, "actuatorfrcrange", "actuatorfrclimited");
    element.read("actuatorgravcomp", actuatorsCarryWeight);
    element.read("ref", reference);
    element.read("springref", springReference);
    readLinearTerm(element, "stiffness", stiffness);
    readLinearTerm(element, "damping", damping);
    element.read("springdamper", springDamper, 2);
    element.read("armature", armature);
    element.read("frictionloss", frictionLoss);
}

void MeshAttributes::read(const Element& element) {
    element.read("scale", scale);
    element.choose("inertia", {"convex", "exact", "legacy", "shell"}, inertia);
}

void ActuatorAttributes::read(const Element& element) {
    control.read(element, "ctrlrange", "ctrllimited");
    force.read(element, "forcerange", "forcelimited");
    element.read("gear", gear, 1);
    element.read("group", group);
    const std::string_view tag = element.tag();
    if (tag == "general") {
        element.read("gainprm", gain, 1);
        element.read("biasprm", bias, 1);
        element.read("gaintype", gainType);
        element.read("biastype", biasType);
        element.read("dyntype", dynamicsType);
    } else if (tag == "motor") {
        gain[0] = 1;
        gainType = "fixed";
        biasType = dynamicsType = "none";
    } else if (tag == "position") {
        readPositionServo(element, *this);
    } else if (tag == "velocity") {
        element.read("kv", gain[0]);
        bias = {0, 0, -gain[0]};
        gainType = "fixed";
        biasType = "affine";
        dynamicsType = "none";
    } else {
        gainType = tag;
        return;
    }
    element.warnOfOtherAttributes(
        "name class group ctrllimited forcelimited actlimited ctrlrange forcerange actrange "
        "lengthrange gear cranklength user joint jointinparent tendon slidersite cranksite site "
        "refsite body actdim dyntype gaintype biastype dynprm gainprm biasprm actearly kp kv "
        "dampratio timeconst inheritrange");
}

bool givesTendonForce(const Element& element) {
    const auto isGiven = [&](const char* attribute) {
        return std::ranges::any_of(element.numbers(attribute), [](double value) { return value != 0; });
    };
    return std::ranges::any_of(std::array{"stiffness", "damping", "frictionloss", "armature"}, isGiven) ||
           element.text("limited") == "true" || (isGiven("range") && element.text("limited") != "false");
}

// A class is complete before those within it start from it, wherever they stand among its elements.
DefaultClasses::DefaultClasses(const Element& root, const Compiler& compiler) {
    for (const Element& section : root.children("default")) {
        for (std::vector pending{std::pair{section, &classes_["main"]}}; !pending.empty();) {
            const auto [element, values] = pending.back();
            pending.pop_back();
            for (const Element& child : element.children())
                readDefault(child, compiler, *values);
            for (const Element& child : element.children("default")) {
                child.spend(10); // a class takes about as much memory as that many values
                const auto [made, isNew] = classes_.emplace(child.required("class"), *values);
                if (!isNew)
                    child.refuse("there is already a default class named " + inQuotes(made->first));
                pending.emplace_back(child, &made->second);
            }
        }
    }
    classes_.try_emplace("main");
}

const DefaultClass& DefaultClasses::of(const Element& element, const char* attribute,
                                       const DefaultClass* inherited) const {
    if (!element.has(attribute))
        return *inherited;
    const auto found = classes_.find(element.text(attribute));
    if (found == classes_.end())
        element.refuse(explainUnknown("default class", element.text(attribute), classes_));
    return found->second;
}

} // namespace ferretsim::mjcf
