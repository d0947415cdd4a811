// Closed forms where there are any, and the general search elsewhere.
#include "collision/narrow/nearest_axis.hpp"

#include "collision/narrow/difference.hpp"

#include <optional>

namespace ferretsim {
namespace {

double clampTo(double x, double limit) {
    return max(min(x, limit), -limit);
}

NearestAxis betweenSegments(const Convex& a, const Convex& b) {
    const Vec3& u = a.axes.y;
    const Vec3& v = b.axes.y;
    const Vec3 offset = a.origin - b.origin;
    const Vec3 common = cross(u, v);
    const double sineSquared = lengthSquared(common);
    const bool crossed = sineSquared > 1e-24;
    const double first = crossed ? clampTo(dot(cross(v, offset), common) / sineSquared, a.half.y) : 0;
    const double t = clampTo(dot(offset + u * first, v), b.half.y);
    const double s = clampTo(dot(v * t - offset, u), a.half.y);
    const Vec3 between = offset + u * s - v * t;
    const double distance = length(between);
    Vec3 normal = crossed ? normalized(common) : perpendicular(u);
    if (distance > precisionOf(a, b))
        normal = between / distance;
    return {distance - (a.rounding + b.rounding), normal, a.origin + u * s};
}

NearestAxis sphereToCylinder(const Convex& a, const Convex& b) {
    const Vec3 centre = transposeTimes(b.axes, a.origin - b.origin);
    const double radial = sqrt(square(centre.x) + square(centre.z));
    const Vec3 side = radial > 0 ? b.axes * Vec3{centre.x / radial, 0, centre.z / radial} : b.axes.x;
    const Vec3 cap = b.axes.y * signOf(centre.y);
    const double overSide = radial - b.half.x;
    const double overCap = abs(centre.y) - b.half.y;
    if (min(overSide, overCap) <= 0)
        return {max(overSide, overCap) - a.rounding, overSide > overCap ? side : cap, a.origin};
    const double distance = sqrt(square(overSide) + square(overCap));
    return {distance - a.rounding, (side * overSide + cap * overCap) / distance, a.origin};
}

/// In the plane of the centre's meridian.
NearestAxis sphereToRound(const Convex& a, const Convex& b) {
    const Vec3 centre = transposeTimes(b.axes, a.origin - b.origin);
    const Vec3 point = inProfile(centre);
    double highest = -infinity;
    Vec3 normal;
    Vec3 shortest{infinity, 0, 0};
    Vec3 from{0, b.chain.front().y, 0};
    for (std::size_t i = 0; i <= b.chain.size(); ++i) {
        const Vec3 to = i < b.chain.size() ? Vec3{b.chain[i].radius, b.chain[i].y, 0} : Vec3{0, from.y, 0};
        if (to == from)
            continue;
        const Band side{from, to, normalized(Vec3{to.y - from.y, from.x - to.x, 0})};
        if (const double height = dot(point - from, side.normal); height > highest) {
            highest = height;
            normal = side.normal;
        }
        if (const Vec3 offset = point - side.nearestTo(point);
            lengthSquared(offset) < lengthSquared(shortest))
            shortest = offset;
        from = to;
    }
    const double distance = length(shortest);
    const bool overFace = highest <= 0 || distance - highest <= 1e-14 * b.size;
    return {(overFace ? highest : distance) - a.rounding,
            b.axes * onMeridian(overFace ? normal : shortest / distance, meridianOf(centre)), a.origin};
}

/// Settles the commonest cases on a mesh: a is far from the triangle's plane, or its lowest point is over the
/// triangle and its core is clear of it.
std::optional<NearestAxis> overTriangle(const Convex& a, const Convex& b, double margin) {
    const Vec3 normal = b.half * signOf(dot(a.middle() - b.origin, b.half));
    const Vec3 lowest = a.support(-normal).position;
    const Vec3 point = lowest - b.origin;
    const double height = dot(point, normal);
    const auto inside = [&](const Vec3& from, const Vec3& to) {
        return dot(cross(to - from, point - from), b.half) >= 0;
    };
    const auto& [p, q, r] = b.axes;
    if (height - a.rounding > margin || (height >= 0 && inside(p, q) && inside(q, r) && inside(r, p)))
        return NearestAxis{height - a.rounding, normal, lowest};
    return {};
}

/// A search only closes in on a cylinder's side. The capsule round the same axis gives it exactly.
void sharpenSides(const Convex& a, const Convex& b, NearestAxis& found) {
    const auto isOnSide = [&](const Convex& shape) {
        return shape.core == Convex::Core::Cylinder && abs(dot(found.normal, shape.axes.y)) < 1e-3;
    };
    if (!isOnSide(a) && !isOnSide(b))
        return;
    const auto capsuleOf = [&](Convex shape) {
        if (isOnSide(shape)) {
            shape.core = Convex::Core::Segment;
            shape.rounding = shape.half.x;
        }
        return shape;
    };
    const NearestAxis round = nearestAxisOf(capsuleOf(a), capsuleOf(b), infinity, found.normal, {});
    const double gap = gapAlong(a, b, round.normal);
    const double precision = precisionOf(a, b);
    if (gap >= found.gap - precision && gap <= round.gap + precision)
        found = {gap, round.normal, isOnSide(a) ? round.onA - round.normal * a.half.x : round.onA};
}

} // namespace

NearestAxis nearestAxisOf(const Convex& a, const Convex& b, double margin, const Vec3& hint,
                          const Witness& witness) {
    if (a.isSlender() && b.isSlender())
        return betweenSegments(a, b);
    if (a.core == Convex::Core::Point && b.core == Convex::Core::Cylinder)
        return sphereToCylinder(a, b);
    if (a.core == Convex::Core::Point && b.core == Convex::Core::Round)
        return sphereToRound(a, b);
    if (b.core == Convex::Core::Triangle && witness.count == 0)
        if (const std::optional<NearestAxis> settled = overTriangle(a, b, margin))
            return *settled;

    const double rounding = a.rounding + b.rounding;
    NearestAxis found = searchDistance(a, b, margin + rounding, hint, witness);
    found.gap -= rounding;
    if (found.gap <= margin)
        sharpenSides(a, b, found);
    return found;
}

} // namespace ferretsim
