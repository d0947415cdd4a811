#include "level/spec/wind.hpp"

#include "geometry/bounds.hpp"
#include "level/spec/soft_bodies.hpp"

#include <cmath>

namespace ferretsim {
namespace {

double reachOf(const ShapeSpec& shape) {
    if (shape.built) {
        const Bounds bounds = boundsOf(shape.built->shape, {});
        return 2 * largest(max(-bounds.low, bounds.high));
    }
    return shape.radius.value_or(0) + shape.length.valueOr(0) + largest(shape.size.value_or(Vec3{}));
}

} // namespace

WindSettings settingsOf(const WindSpec& wind) {
    const WindSettings defaults;
    return {.velocity = wind.velocity,
            .drag = wind.drag,
            .lift = wind.lift,
            .maxSpeed = wind.maxSpeed.value_or(defaults.maxSpeed),
            .maxSpeedIsDefault = !wind.maxSpeed,
            .wake = wind.wake,
            .from = wind.from.value_or(defaults.from),
            .until = wind.until.value_or(defaults.until)};
}

double largestReach(const Level& level) {
    double reach = 1;
    for (const BodySpec& body : level.bodies) {
        if (typeOf(body) != BodyType::Dynamic)
            continue;
        reach = max(reach, reachOf(body.shape));
        for (const PartSpec& part : body.shapes)
            reach = max(reach, 2 * largest(abs(part.position)) + reachOf(part.shape));
    }
    for (const SoftBodySpec& body : level.softBodies)
        reach = max(reach, largest(extentOf(body)) + body.radius);
    return reach;
}

std::string explainOverflow(const WindSettings& wind, double reach) {
    // The torque on a body at rest, with room for the constant factors and for the sum over its faces.
    const double speed = min(2 * largest(abs(wind.velocity)), wind.maxSpeed);
    if (speed == 0 || std::isfinite(speed * speed * (1 + std::abs(wind.lift)) * reach * reach * reach * 4))
        return "";
    return "the force of this wind would overflow; lower its velocity, maxSpeed or lift";
}

} // namespace ferretsim
