// The rules for bodies and zones.
#include "level/check.hpp"
#include "support/text.hpp"

#include <charconv>
#include <cmath>
#include <unordered_set>

namespace ferretsim {
namespace {

void checkRotation(const RotationSpec& rotation, const ObjectCheck& check) {
    if (rotation.vector != Vec3{})
        return;
    if (rotation.form != RotationSpec::Form::Quaternion)
        check.error("rotation.axis", "expected a direction, found [0, 0, 0]");
    else if (rotation.scalar == 0)
        check.error("rotation", "a quaternion cannot be all zeros; no rotation is [0, 0, 0, 1]");
}

void checkDimensions(const ShapeSpec& shape, ShapeType type, const Source& source, const ObjectCheck& check) {
    constexpr std::array titles{"a sphere", "a box", "a plane"};
    const std::string title = titles[static_cast<std::size_t>(type)];
    const auto keyOf = [&](const std::string& key) {
        return source.find(key) != nullptr ? key : "shape." + key;
    };
    const auto dimension = [&](const char* key, bool given, ShapeType owner) {
        if (given && type != owner)
            check.error(keyOf(key), title + " has no " + key);
        if (!given && type == owner && type != ShapeType::Plane && !check.mayHaveFailed(key))
            check.error("shape", title + " needs " + inQuotes(key));
    };
    dimension("radius", shape.radius.has_value(), ShapeType::Sphere);
    dimension("size", shape.size.has_value(), ShapeType::Box);
    dimension("normal", static_cast<bool>(shape.normal), ShapeType::Plane);
    dimension("offset", static_cast<bool>(shape.offset), ShapeType::Plane);
    if (shape.size && smallest(*shape.size) <= 0) // a path can give one edge of a size that was absent
        check.error(keyOf("size"), "expected [x, y, z], each a number above 0");
    if (shape.normal && *shape.normal == Vec3{})
        check.error(keyOf("normal"), "expected a direction, found [0, 0, 0]");
}

/// Sylvester's criterion, on the tensor scaled to a unit diagonal so that its size does not matter.
bool isPositiveDefinite(const Sym3& m) {
    if (m.xx <= 0 || m.yy <= 0 || m.zz <= 0)
        return false;
    const Vec3 root{std::sqrt(m.xx), std::sqrt(m.yy), std::sqrt(m.zz)};
    const Vec3 c{m.xy / root.x / root.y, m.xz / root.x / root.z, m.yz / root.y / root.z};
    constexpr double roundoff = 1e-12;
    return largest(abs(c)) < 1 && 1 + 2 * c.x * c.y * c.z - lengthSquared(c) > roundoff;
}

bool actsOnLockedAxis(const Vec3& v, const AxisLocks& locks) {
    return (locks[0] && v.x != 0) || (locks[1] && v.y != 0) || (locks[2] && v.z != 0);
}

void checkMotion(const BodySpec& body, const ObjectCheck& check) {
    if (typeOf(body) == BodyType::Dynamic) {
        if (body.shape.type == ShapeType::Plane)
            check.error("type", "a plane has no end, so it cannot be dynamic; use a box");
        if (actsOnLockedAxis(body.velocity, body.lockTranslation))
            check.warning("velocity", "the part along an axis in lockTranslation is dropped");
        if (actsOnLockedAxis(body.angularVelocity, body.lockRotation))
            check.warning("angularVelocity", "the part about an axis in lockRotation is dropped");
        return;
    }
    for (const auto& [key, value] :
         {std::pair{"velocity", body.velocity}, {"angularVelocity", body.angularVelocity}})
        if (value != Vec3{})
            check.error(key, "a static body cannot move; expected [0, 0, 0]");
    for (const auto& [key, value] : {std::pair{"force", body.force}, {"torque", body.torque}})
        if (value != Vec3{})
            check.warning(key, "this has no effect on a static body");
}

void checkBody(const BodySpec& body, const ObjectCheck& check) {
    if (body.shape.type)
        checkDimensions(body.shape, *body.shape.type, body.source, check);
    else if (!check.mayHaveFailed("shape"))
        check.error("", R"("shape" is missing; expected sphere, box or plane)");
    checkRotation(body.rotation, check);
    checkMotion(body, check);
    if (body.inertia && !isPositiveDefinite(*body.inertia))
        check.error("inertia", "expected a positive definite tensor: xx, yy and zz above 0, and the other "
                               "entries small beside them");
    if (body.friction)
        checkScope(*body.friction, check);
}

using BodiesByName = std::unordered_map<std::string_view, const BodySpec*>;

/// The repeat that gives one of its copies this name, if there is one.
const BodySpec* repeatMaking(std::string_view name, const BodiesByName& bodies) {
    const std::size_t split = name.rfind('_');
    const auto found = split == std::string_view::npos ? bodies.end() : bodies.find(name.substr(0, split));
    if (found == bodies.end())
        return nullptr;
    const BodySpec& body = *found->second;
    Index copy = noIndex;
    std::from_chars(name.data() + split + 1, name.data() + name.size(), copy);
    return copy < copyCount(body) && copyName(body, copy) == name ? &body : nullptr;
}

void checkNamesAndLayers(const Level& level, Diagnostics& diagnostics) {
    BodiesByName byName(level.bodies.size());
    std::unordered_set<std::string_view> layers{"default"};
    for (const BodySpec& body : level.bodies) {
        byName.emplace(body.name, &body);
        layers.insert(body.layer);
    }
    for (const BodySpec& body : level.bodies) {
        const ObjectCheck check(level, diagnostics, body.source, "bodies", body.name);
        const auto taken = [&] { return "the name " + inQuotes(body.name) + " is taken by "; };
        if (const BodySpec* first = byName.at(body.name); first != &body)
            check.error("name", taken() + "the body" + onLine(first->source.of("name")));
        else if (const BodySpec* repeat = repeatMaking(body.name, byName))
            check.error("name", taken() + "a copy from the repeat" + onLine(repeat->source.of("repeat")));

        // Only a warning, since a level may hold a layer's bodies in some variants and not in others.
        for (const std::string& layer : body.ignoreLayers) {
            if (layers.contains(layer))
                continue;
            NearMiss nearMiss(layer);
            if (diagnostics.warningCount() < Diagnostics::mostKept)
                for (const BodySpec& other : level.bodies)
                    nearMiss.offer(other.layer);
            check.warning("ignoreLayers", "no body is on the layer " + inQuotes(layer) + nearMiss.hint());
        }
    }
}

void checkCorners(const ZoneSpec& zone, const ObjectCheck& check) {
    const ShapeSpec& shape = zone.shape;
    if (shape.type || shape.radius || shape.size || shape.normal || shape.offset)
        check.error("shape", R"(expected either a shape or "min" and "max", found both)");
    else if (zone.position != Vec3{} || zone.rotation != RotationSpec{})
        check.error(zone.position != Vec3{} ? "position" : "rotation",
                    R"(this goes with "shape"; "min" and "max" are in the world's axes)");
    if (!zone.min || !zone.max) {
        if (const char* missing = zone.min ? "max" : "min"; !check.mayHaveFailed(missing))
            check.error("", inQuotes(missing) + " is missing; expected [x, y, z]");
        return;
    }
    for (int axis = 0; axis < 3; ++axis)
        if ((*zone.min)[axis] > (*zone.max)[axis])
            check.error("min", std::string(1, "xyz"[axis]) + " is " + numberText((*zone.min)[axis]) +
                                   R"(, which is above the )" + numberText((*zone.max)[axis]) +
                                   R"( of "max")");
}

} // namespace

void checkBodies(const Level& level, const NamedMaterials& named, Diagnostics& diagnostics) {
    std::size_t total = 0;
    for (const BodySpec& body : level.bodies) {
        const ObjectCheck check(level, diagnostics, body.source, "bodies", body.name);
        checkBody(body, check);
        if (!body.material.name.empty())
            static_cast<void>(check.material("material", named, body.material.name));
        if (const auto& material = body.material.inPlace) {
            const std::string path = check.path();
            checkMaterial(*material, {level, diagnostics, material->source, path, "material"});
        }
        if (total <= mostBodies && total + copyCount(body) > mostBodies)
            check.error(body.repeat ? "repeat" : "",
                        "this takes the level past the limit of " + std::to_string(mostBodies) + " bodies");
        total += copyCount(body);
    }
    checkNamesAndLayers(level, diagnostics);
}

void checkZones(const Level& level, Diagnostics& diagnostics) {
    std::unordered_map<std::string_view, Place> names;
    for (const ZoneSpec& zone : level.zones) {
        const ObjectCheck check(level, diagnostics, zone.source, "zones", zone.name);
        if (const auto [first, isNew] = names.emplace(zone.name, zone.source.of("name")); !isNew)
            check.error("name",
                        "the name " + inQuotes(zone.name) + " is taken by the zone" + onLine(first->second));
        checkScope(zone.friction, check);
        checkRotation(zone.rotation, check);
        if (zone.min || zone.max)
            checkCorners(zone, check);
        else if (zone.shape.type == ShapeType::Plane)
            check.error("shape", "expected a box or a sphere, found a plane");
        else if (zone.shape.type)
            checkDimensions(zone.shape, *zone.shape.type, zone.source, check);
        else if (!check.mayHaveFailed("shape") && !check.mayHaveFailed("min"))
            check.error("", R"(expected "min" and "max", or a "shape")");
    }
}

} // namespace ferretsim
