#include "common/level.hpp"

#include <fnmatch.h>

namespace peers {

bool Zone::holds(Vec3 point) const {
    constexpr double skin = 0.005; // contact points lie a little off the floor that a zone stands on
    const Vec3 p = inverse(pose) * point;
    if (radius > 0)
        return length(p) <= radius + skin;
    return std::abs(p.x) <= half.x && std::abs(p.y) <= half.y + skin && std::abs(p.z) <= half.z;
}

bool Body::matches(const std::string& pattern) const {
    return pattern == name || pattern == group || fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
}

double Level::planeReach(const Body& owner, const Shape& plane) const {
    const Pose pose = owner.pose * plane.pose;
    const double downhill = length(cross(gravity, pose.q * Vec3{0, 0, 1}));
    double reach = 0;
    for (const Body& body : bodies) {
        const double push = downhill + (body.dynamic() ? length(body.force) / body.mass.mass : 0);
        const double travel = (length(body.velocity) + push * seconds / 2) * seconds;
        reach = std::max(reach, length(body.pose.p - pose.p) + travel);
    }
    return std::min(reach + 100, 2e4);
}

Coefficients Level::coefficients(int surfaceA, int surfaceB, const Vec3* point) const {
    const Surface& a = surfaces[surfaceA];
    const Surface& b = surfaces[surfaceB];
    const Material& ma = materials[a.material];
    const Material& mb = materials[b.material];
    const auto mix = [&](Combine rule, double x, double wx, double y, double wy) {
        switch (rule) {
        case Combine::Geometric:
            return std::sqrt(x * y);
        case Combine::Min:
            return std::min(x, y);
        case Combine::Max:
            return std::max(x, y);
        case Combine::Multiply:
            return x * y;
        case Combine::Body:
            return a.dynamic == b.dynamic ? (x + y) / 2 : a.dynamic ? x : y;
        default:
            return wx + wy > 0 ? (x * wx + y * wy) / (wx + wy) : (x + y) / 2;
        }
    };
    Coefficients c{
        mix(frictionRule, ma.friction, ma.frictionWeight, mb.friction, mb.frictionWeight),
        mix(restitutionRule, ma.restitution, ma.restitutionWeight, mb.restitution, mb.restitutionWeight),
        std::max(ma.rolling, mb.rolling), std::max(ma.pivot, mb.pivot)};
    if (const auto found = pairs.find(std::minmax(a.material, b.material)); found != pairs.end()) {
        const PairOverride& o = found->second;
        c = {o.friction.value_or(c.friction), o.restitution.value_or(c.restitution),
             o.rolling.value_or(c.rolling), o.pivot.value_or(c.pivot)};
    }

    double scale = frictionScale;
    if (a.scale || b.scale) {
        scale = std::min(a.scale.value_or(HUGE_VAL), b.scale.value_or(HUGE_VAL));
    } else if (point) {
        for (const Zone& zone : zones)
            if (zone.scale && zone.holds(*point))
                scale = *zone.scale;
    }
    const double sum = a.radius + b.radius;
    const double product = a.radius * b.radius;
    const double radius = product > 0 ? product / sum : sum;
    return {c.friction * scale, c.restitution, c.rolling * radius, c.pivot * radius};
}

} // namespace peers
