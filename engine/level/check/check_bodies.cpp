// The rules for a body, but for its shapes and its name.
#include "level/check/check.hpp"
#include "support/text.hpp"
#include "tables/path.hpp"

#include <cmath>

namespace ferretsim {
namespace {

/// Sylvester's criterion, on the tensor scaled to a unit diagonal so that its size does not matter.
bool isClearlyPositiveDefinite(const Sym3& m) {
    if (m.xx <= 0 || m.yy <= 0 || m.zz <= 0)
        return false;
    const Vec3 root{std::sqrt(m.xx), std::sqrt(m.yy), std::sqrt(m.zz)};
    const Vec3 c{m.xy / root.x / root.y, m.xz / root.x / root.z, m.yz / root.y / root.z};
    constexpr double roundoff = 1e-12;
    return largest(abs(c)) < 1 && 1 + 2 * c.x * c.y * c.z - lengthSquared(c) > roundoff;
}

void checkStartingVelocity(const BodySpec& body, const ObjectCheck& check) {
    if (typeOf(body) == BodyType::Static) {
        for (const auto& [key, value] :
             {std::pair{"velocity", body.velocity}, {"angularVelocity", body.angularVelocity}})
            if (value != Vec3{})
                check.error(key, R"(a static body cannot move; expected [0, 0, 0], or "type": "kinematic")");
        return;
    }
    if (zeroWhereLocked(body.velocity, body.lockTranslation) != body.velocity)
        check.warning("velocity", "the part along an axis in lockTranslation is dropped");
    if (zeroWhereLocked(body.angularVelocity, body.lockRotation) != body.angularVelocity)
        check.warning("angularVelocity", "the part about an axis in lockRotation is dropped");
}

void checkMotion(const BodySpec& body, const ObjectCheck& check) {
    checkStartingVelocity(body, check);
    if (typeOf(body) != BodyType::Dynamic) {
        for (const auto& [key, given] : {std::pair{"force", body.force != Vec3{}},
                                         {"torque", body.torque != Vec3{}},
                                         {"asleep", body.asleep}})
            if (given)
                check.warning(key, noEffectOn(body));
        return;
    }
    if (const ShapeSpec* scenery = sceneryOf(body))
        check.error("type", scenery->type == ShapeType::Plane
                                ? "a plane has no end, so it cannot be dynamic; use a box"
                                : "a heightfield has no inside, so it cannot be dynamic; use a closed mesh");
    if (body.asleep && !startsAsleep(body))
        check.warning("asleep", "it is given a velocity, so it starts awake");
}

void checkBody(const BodySpec& body, const ObjectCheck& check) {
    checkRotation(body.rotation, check);
    checkMotion(body, check);
    if (body.inertia && !isClearlyPositiveDefinite(*body.inertia))
        check.error("inertia", "expected a positive definite tensor: xx, yy and zz above 0, and the other "
                               "entries small beside them");
    if (body.friction)
        checkScope(*body.friction, check);
}

void checkParts(const BodySpec& body, const NamedMaterials& named, const ObjectCheck& owner) {
    NameClashes names("part");
    for (Index i = 0; i < countOf(body.shapes); ++i) {
        const PartSpec& part = body.shapes[i];
        const std::string path = pathOfPart(body, i);
        const ObjectCheck check = owner.inner(part.source, path, "");
        if (!part.name.empty())
            names.note(part.name, part.source, check);
        checkRotation(part.rotation, check);
        checkChoice(part.material, named, check);
    }
}

/// Reports the one body that takes a total past its limit.
void addToTotal(std::size_t& total, std::size_t more, std::size_t limit, const char* noun,
                const BodySpec& body, const ObjectCheck& check) {
    if (total <= limit && total + more > limit)
        check.error(body.repeat ? "repeat" : "",
                    "this takes the level past the limit of " + std::to_string(limit) + ' ' + noun);
    total += more;
}

} // namespace

void checkChoice(const MaterialChoice& choice, const NamedMaterials& named, const ObjectCheck& check) {
    if (!choice.name.empty())
        static_cast<void>(check.material("material", named, choice.name));
    if (choice.inPlace) {
        const std::string path = check.path();
        checkMaterial(*choice.inPlace, check.inner(choice.inPlace->source, path, "material"));
    }
}

std::string noEffectOn(const BodySpec& body) {
    return typeOf(body) == BodyType::Static ? "this has no effect on a static body"
                                            : "this has no effect on a kinematic body";
}

std::string pathOfPart(const BodySpec& body, Index part) {
    const std::string list = pathTo("bodies", body.name) + ".shapes";
    const std::string& name = body.shapes[part].name;
    return name.empty() ? list + '[' + std::to_string(part) + ']' : pathTo(list, name);
}

void checkBodies(const Level& level, const NamedMaterials& named, Diagnostics& diagnostics) {
    std::size_t bodies = 0;
    std::size_t shapes = 0;
    for (const BodySpec& body : level.bodies) {
        const ObjectCheck check(level, diagnostics, body.source, "bodies", body.name);
        checkBody(body, check);
        checkChoice(body.material, named, check);
        checkParts(body, named, check);
        if (copyCount(body) == 0) // only a path can do that, since the file's entry would have been dropped
            check.error("repeat", "expected at least one copy");
        addToTotal(bodies, copyCount(body), mostBodies, "bodies", body, check);
        if (bodies <= mostBodies)
            addToTotal(shapes, std::size_t{copyCount(body)} * shapeCount(body), mostShapes, "shapes", body,
                       check);
    }
}

} // namespace ferretsim
