// All convex solids but the capsule are what some half-spaces and round parts have in common. So
// a chord starts as the whole line, and each of those clips it.
#include "geometry/ray.hpp"

#include "geometry/hull.hpp"
#include "geometry/lathe.hpp"
#include "geometry/solid.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

constexpr Chord noChord{infinity, -infinity};

bool isEmpty(const Chord& chord) {
    return !(chord.enter < chord.leave);
}

/// To normal·p < offset.
void clipToHalfSpace(Chord& chord, const Ray& ray, const Vec3& normal, double offset) {
    const double depth = offset - dot(normal, ray.origin);
    const double rise = dot(normal, ray.direction);
    if (rise > 0)
        chord.leave = min(chord.leave, depth / rise);
    else if (rise < 0 && depth / rise > chord.enter)
        chord = {depth / rise, chord.leave, normal};
    else if (rise == 0 && depth <= 0)
        chord = noChord;
}

void clipToSlab(Chord& chord, const Ray& ray, const Vec3& axis, double halfWidth) {
    clipToHalfSpace(chord, ray, axis, halfWidth);
    clipToHalfSpace(chord, ray, -axis, halfWidth);
}

/// Where |start + t·step| < radius. It works from the nearest point, which unlike the quadratic formula
/// keeps its digits when the start is far away.
Chord chordWithin(double radius, const Vec3& start, const Vec3& step) {
    const double stepSquared = lengthSquared(step);
    if (stepSquared == 0)
        return lengthSquared(start) < square(radius) ? Chord{} : noChord;
    const double middle = -dot(start, step) / stepSquared;
    const Vec3 nearest = start + step * middle;
    const double room = square(radius) - lengthSquared(nearest);
    if (room <= 0)
        return noChord;
    const double half = sqrt(room / stepSquared);
    return {middle - half, middle + half, (nearest - step * half) / radius};
}

Chord localChord(const Sphere& sphere, const Ray& ray) {
    return chordWithin(sphere.radius, ray.origin, ray.direction);
}

Chord localChord(const Box& box, const Ray& ray) {
    Chord chord;
    clipToSlab(chord, ray, {1, 0, 0}, box.halfSize.x);
    clipToSlab(chord, ray, {0, 1, 0}, box.halfSize.y);
    clipToSlab(chord, ray, {0, 0, 1}, box.halfSize.z);
    return chord;
}

Chord localChord(const Plane& plane, const Ray& ray) {
    Chord chord;
    clipToHalfSpace(chord, ray, plane.normal, plane.offset);
    return chord;
}

Chord localChord(const Cylinder& cylinder, const Ray& ray) {
    constexpr Vec3 axis{0, 1, 0};
    Chord chord = chordWithin(cylinder.radius, across(ray.origin, axis), across(ray.direction, axis));
    clipToSlab(chord, ray, axis, cylinder.halfLength);
    return chord;
}

/// A cylinder and two balls, whose chords join up since the whole is convex.
Chord localChord(const Capsule& capsule, const Ray& ray) {
    const Vec3 end{0, capsule.halfLength, 0};
    Chord whole = noChord;
    for (const Chord& part : {chordWithin(capsule.radius, ray.origin - end, ray.direction),
                              chordWithin(capsule.radius, ray.origin + end, ray.direction),
                              localChord(Cylinder{capsule.radius, capsule.halfLength}, ray)}) {
        if (isEmpty(part))
            continue;
        if (part.enter < whole.enter)
            whole = {part.enter, whole.leave, part.normal};
        whole.leave = max(whole.leave, part.leave);
    }
    return whole;
}

Chord localChord(const Hull& hull, const Ray& ray) {
    Chord chord;
    for (const Polyhedron::Face& face : hull->faces) {
        clipToHalfSpace(chord, ray, face.normal, face.offset);
        if (isEmpty(chord))
            break;
    }
    return chord;
}

Chord localChord(const OneOf<Mesh, Triangle, Solid, Lathe> auto& /*shape*/, const Ray& /*ray*/) {
    return noChord;
}

std::optional<RayHit> localHit(const OneOf<Sphere, Box, Plane, Capsule, Cylinder, Hull> auto& solid,
                               const Ray& ray, double reach) {
    const Chord chord = localChord(solid, ray);
    if (isEmpty(chord) || chord.enter < 0 || chord.enter > reach)
        return std::nullopt;
    return RayHit{chord.enter, chord.normal};
}

std::optional<RayHit> localHit(const Triangle& triangle, const Ray& ray, double reach) {
    // The side on which the ray passes each edge. A neighbour gets exactly the opposite number for the edge
    // that it shares, so one of the two takes the ray.
    const auto& [a, b, c] = triangle.vertices;
    const auto side = [&](const Vec3& from, const Vec3& to) {
        return dot(ray.direction, cross(from - ray.origin, to - ray.origin));
    };
    const Vec3 sides{side(a, b), side(b, c), side(c, a)};
    if (smallest(sides) < 0 && largest(sides) > 0)
        return std::nullopt;
    const Vec3 normal = cross(b - a, c - a);
    const double rise = dot(normal, ray.direction);
    const double distance = dot(normal, a - ray.origin) / rise;
    if (rise == 0 || distance <= 0 || distance > reach)
        return std::nullopt;
    return RayHit{distance, normalized(rise < 0 ? normal : -normal)};
}

std::optional<RayHit> localHit(const Mesh& mesh, const Ray& ray, double reach) {
    std::optional<RayHit> nearest;
    Index struck = noIndex;
    mesh->tree.cast(ray.origin, ray.direction, reach, [&](Index triangle) {
        const std::optional<RayHit> hit = localHit(mesh->triangle(triangle), ray, reach);
        if (hit && (hit->distance < reach || triangle < struck)) {
            nearest = hit;
            struck = triangle;
            reach = hit->distance;
        }
        return reach;
    });
    return nearest;
}

// These two list where the ray crosses a concave surface, with the outward normal.

std::vector<RayHit> crossingsOf(const Solid& solid, const Ray& ray) {
    std::vector<RayHit> crossings;
    solid->surface->tree.cast(ray.origin, ray.direction, infinity, [&](Index index) {
        const Triangle triangle = solid->surface->triangle(index);
        const auto& [a, b, c] = triangle.vertices;
        if (const std::optional<RayHit> hit = localHit(triangle, ray, infinity))
            crossings.push_back({hit->distance, normalized(cross(b - a, c - a))});
        return infinity;
    });
    return crossings;
}

/// On a band, n.x·ρ = c − n.y·y. Squared, that is a quadratic in the distance.
std::vector<RayHit> crossingsOf(const Lathe& lathe, const Ray& ray) {
    std::vector<RayHit> crossings;
    for (const Band& band : lathe->bands) {
        const Vec3& n = band.normal;
        const auto add = [&](double distance) {
            const Vec3 point = inProfile(ray.at(distance));
            const int axis = n.x == 0 ? 0 : 1;
            if (distance > 0 && (point[axis] - band.from[axis]) * (point[axis] - band.to[axis]) <= 0)
                crossings.push_back({distance, onMeridian(n, meridianOf(ray.at(distance)))});
        };
        const double rest = dot(n, band.from) - n.y * ray.origin.y;
        const double fall = n.y * ray.direction.y;
        if (n.x == 0) {
            add(rest / fall);
            continue;
        }
        const Vec3 start = across(ray.origin, {0, 1, 0}) * n.x;
        const Vec3 step = across(ray.direction, {0, 1, 0}) * n.x;
        const double a = lengthSquared(step) - square(fall);
        const double b = dot(start, step) + rest * fall;
        const double c = lengthSquared(start) - square(rest);
        // b² − a·c, without the terms that cancel
        const double room = lengthSquared(step * rest + start * fall) - lengthSquared(cross(start, step));
        if (room >= 0) {
            const double q = -(b + (b < 0 ? -sqrt(room) : sqrt(room)));
            add(q / a);
            add(c / q);
        }
    }
    return crossings;
}

std::vector<RayHit> sortedCrossings(const OneOf<Solid, Lathe> auto& concave, const Ray& ray) {
    std::vector<RayHit> crossings = crossingsOf(concave, ray);
    std::ranges::sort(crossings, {}, [](const RayHit& hit) {
        return std::array{hit.distance, hit.normal.x, hit.normal.y, hit.normal.z};
    });
    return crossings;
}

std::optional<RayHit> localHit(const OneOf<Solid, Lathe> auto& concave, const Ray& ray, double reach) {
    for (const RayHit& crossing : sortedCrossings(concave, ray))
        if (crossing.distance <= reach && dot(crossing.normal, ray.direction) < 0)
            return crossing;
    return std::nullopt;
}

/// A ray through an edge crosses the faces on both sides, which must count once.
double lengthBetween(std::span<const RayHit> crossings, const Ray& ray, double reach) {
    double sum = 0;
    double entry = 0;
    bool isOutside = false;
    for (std::size_t i = 0; i < crossings.size(); ++i) {
        const bool leaves = dot(crossings[i].normal, ray.direction) > 0;
        const double distance = min(crossings[i].distance, reach);
        if (leaves && !isOutside)
            sum += distance - entry;
        else if (!leaves && (isOutside || i == 0))
            entry = distance;
        isOutside = leaves;
    }
    return sum;
}

Ray rayInFrame(const Pose& pose, const Ray& ray) {
    return {unrotate(pose.rotation, ray.origin - pose.position), unrotate(pose.rotation, ray.direction)};
}

} // namespace

std::optional<Chord> chordOf(const Shape& shape, const Pose& pose, const Ray& ray) {
    const Ray local = rayInFrame(pose, ray);
    const Chord chord = std::visit([&](const auto& kind) { return localChord(kind, local); }, shape);
    if (isEmpty(chord))
        return std::nullopt;
    return Chord{chord.enter, chord.leave, rotate(pose.rotation, chord.normal)};
}

double lengthInside(const Shape& shape, const Pose& pose, const Ray& ray, double reach) {
    const Ray local = rayInFrame(pose, ray);
    if (const Solid* solid = std::get_if<Solid>(&shape))
        return lengthBetween(sortedCrossings(*solid, local), local, reach);
    if (const Lathe* lathe = std::get_if<Lathe>(&shape))
        return lengthBetween(sortedCrossings(*lathe, local), local, reach);
    const std::optional<Chord> chord = chordOf(shape, pose, ray);
    return chord ? chord->lengthWithin(reach) : 0;
}

std::optional<RayHit> castRay(const Shape& shape, const Pose& pose, const Ray& ray, double reach) {
    const Ray local = rayInFrame(pose, ray);
    std::optional<RayHit> hit =
        std::visit([&](const auto& kind) { return localHit(kind, local, reach); }, shape);
    if (hit)
        hit->normal = rotate(pose.rotation, hit->normal);
    return hit;
}

} // namespace ferretsim
