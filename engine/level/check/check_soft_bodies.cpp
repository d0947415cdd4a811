// The rules for a soft body, but for its name.
#include "level/check/check.hpp"
#include "level/spec/soft_bodies.hpp"
#include "support/text.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

/// How a type's dimensions are written.
struct SoftForm {
    const char* title;
    std::size_t axes;
    const char* sizeKey;
    const char* size;
    const char* resolution;
};

/// In the order of SoftType.
constexpr std::array softForms{SoftForm{"a rope", 1, "length", "a number", "one number"},
                               SoftForm{"a cloth", 2, "size", "[x, z]", "[nx, nz]"},
                               SoftForm{"a box", 3, "size", "[x, y, z]", "[nx, ny, nz]"}};

void checkSoftSize(const SoftBodySpec& body, const SoftForm& form, const ObjectCheck& check) {
    const bool isRope = body.type == SoftType::Rope;
    const std::string wanted = '"' + std::string(form.sizeKey) + "\", " + form.size;
    if (isRope ? body.size.has_value() : body.length.has_value())
        check.error(isRope ? "size" : "length",
                    std::string(form.title) + " has no such key; expected " + wanted);
    else if (!body.size && !body.length && !check.mayHaveFailed("size") && !check.mayHaveFailed("length"))
        check.error("", std::string(form.title) + " needs its " + wanted);
    else if (body.size && body.size->size() != form.axes)
        check.error("size", std::string("expected ") + form.size + " for " + form.title);
}

/// True if its particles can be counted.
bool checkResolution(const SoftBodySpec& body, const SoftForm& form, const ObjectCheck& check) {
    if (!body.resolution)
        return true;
    if (body.resolution->size() != form.axes) {
        check.error("resolution", std::string("expected ") + form.resolution + " for " + form.title);
        return false;
    }
    if (std::ranges::min(*body.resolution) < 2)
        check.error("resolution", "expected at least 2 particles along each axis, one for each end");
    return true;
}

void checkElasticity(const SoftBodySpec& body, const ObjectCheck& check) {
    if (body.poissonRatio <= -1 || body.poissonRatio >= 0.5)
        check.error("poissonRatio",
                    "expected a number above -1 and below 0.5, found " + numberText(body.poissonRatio));
    if (body.type == SoftType::Box && body.bendStiffness != 0)
        check.warning("bendStiffness", "this has no effect on a box, whose youngModulus resists bending too");
}

} // namespace

void checkSoftBodies(const Level& level, const NamedMaterials& named, Diagnostics& diagnostics) {
    std::size_t particles = 0;
    for (const SoftBodySpec& body : level.softBodies) {
        const ObjectCheck check(level, diagnostics, body.source, "softBodies", body.name);
        checkRotation(body.rotation, check);
        checkScope(body.friction, check);
        checkChoice(body.material, named, check);
        checkElasticity(body, check);
        if (!body.type)
            continue;
        const SoftForm& form = softForms[static_cast<std::size_t>(*body.type)];
        checkSoftSize(body, form, check);
        if (!checkResolution(body, form, check) || particles > mostParticles)
            continue;
        particles += particleCount(body);
        if (particles > mostParticles)
            check.error(body.resolution ? "resolution" : "", "this takes the level past the limit of " +
                                                                 std::to_string(mostParticles) +
                                                                 " particles");
    }
}

} // namespace ferretsim
