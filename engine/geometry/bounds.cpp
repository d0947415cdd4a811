#include "geometry/bounds.hpp"

#include "geometry/hull.hpp"
#include "geometry/lathe.hpp"
#include "geometry/solid.hpp"

namespace ferretsim {
namespace {

Vec3 halfExtentOf(const Sphere& sphere, const Quat& /*rotation*/) {
    return {sphere.radius, sphere.radius, sphere.radius};
}

Vec3 halfExtentOf(const Box& box, const Quat& rotation) {
    const Mat3 axes = axesOf(rotation);
    return Mat3{abs(axes.x), abs(axes.y), abs(axes.z)} * box.halfSize;
}

Vec3 halfExtentOf(const Capsule& capsule, const Quat& rotation) {
    return abs(axesOf(rotation).y) * capsule.halfLength + Vec3{1, 1, 1} * capsule.radius;
}

Vec3 halfExtentOf(const Cylinder& cylinder, const Quat& rotation) {
    const Mat3 axes = axesOf(rotation);
    const Vec3 rim = scaled(axes.x, axes.x) + scaled(axes.z, axes.z);
    return abs(axes.y) * cylinder.halfLength + Vec3{sqrt(rim.x), sqrt(rim.y), sqrt(rim.z)} * cylinder.radius;
}

template <class Symmetric>
Bounds placedBounds(const Symmetric& shape, const Pose& pose) {
    const Vec3 half = halfExtentOf(shape, pose.rotation);
    return {pose.position - half, pose.position + half};
}

Bounds placedBounds(const Plane& plane, const Pose& pose) {
    Bounds bounds{{-infinity, -infinity, -infinity}, {infinity, infinity, infinity}};
    const Vec3 normal = rotate(pose.rotation, plane.normal);
    for (int axis = 0; axis < 3; ++axis)
        if (normal[(axis + 1) % 3] == 0 && normal[(axis + 2) % 3] == 0)
            (normal[axis] > 0 ? bounds.high : bounds.low)[axis] =
                pose.position[axis] + plane.offset / normal[axis];
    return bounds;
}

Bounds placedBounds(const Hull& hull, const Pose& pose) {
    return boundsOfPoints(hull->vertices, pose);
}

Bounds placedBounds(const Triangle& triangle, const Pose& pose) {
    return boundsOfPoints(triangle.vertices, pose);
}

Bounds placedBounds(const Mesh& mesh, const Pose& pose) {
    const auto& [low, high] = mesh->bounds;
    return placedBounds(Box{(high - low) * 0.5}, {pose * ((low + high) * 0.5), pose.rotation});
}

Bounds placedBounds(const Solid& solid, const Pose& pose) {
    return placedBounds(std::get<Hull>(*solid->hullOf(rootPiece)), pose);
}

Bounds placedBounds(const Lathe& lathe, const Pose& pose) {
    const Vec3 axis = axesOf(pose.rotation).y;
    const Vec3 rim = halfExtentOf(Cylinder{1, 0}, pose.rotation);
    Bounds bounds = nowhere;
    for (const auto [radius, y] : lathe->hull())
        bounds = merged(bounds, {axis * y - rim * radius, axis * y + rim * radius});
    return {pose.position + bounds.low, pose.position + bounds.high};
}

double innerRadiusOf(const Sphere& sphere) {
    return sphere.radius;
}

double innerRadiusOf(const Box& box) {
    return smallest(box.halfSize);
}

double innerRadiusOf(const Capsule& capsule) {
    return capsule.radius;
}

double innerRadiusOf(const Cylinder& cylinder) {
    return min(cylinder.radius, cylinder.halfLength);
}

double innerRadiusOf(const OneOf<Hull, Solid, Lathe> auto& built) {
    return built->innerRadius;
}

double innerRadiusOf(const OneOf<Plane, Mesh, Triangle> auto& /*surface*/) {
    return infinity;
}

double turningRadiusOf(const Sphere& /*sphere*/, const Pose& pose) {
    return length(pose.position);
}

/// The distance of the farthest corner.
double turningRadiusOf(const Box& box, const Pose& pose) {
    return length(abs(unrotate(pose.rotation, pose.position)) + box.halfSize);
}

double turningRadiusOf(const Plane& /*plane*/, const Pose& /*pose*/) {
    return infinity;
}

/// As for a ball, only the centres of the caps count.
double turningRadiusOf(const Capsule& capsule, const Pose& pose) {
    return turningRadiusOf(Box{{0, capsule.halfLength, 0}}, pose);
}

double turningRadiusOf(const Cylinder& cylinder, const Pose& pose) {
    const Vec3 centre = unrotate(pose.rotation, pose.position);
    return sqrt(square(sqrt(square(centre.x) + square(centre.z)) + cylinder.radius) +
                square(abs(centre.y) + cylinder.halfLength));
}

double farthestDistance(std::span<const Vec3> points, const Pose& pose) {
    double farthest = 0;
    for (const Vec3& point : points)
        farthest = max(farthest, lengthSquared(pose * point));
    return sqrt(farthest);
}

double turningRadiusOf(const Hull& hull, const Pose& pose) {
    return farthestDistance(hull->vertices, pose);
}

double turningRadiusOf(const Mesh& mesh, const Pose& pose) {
    return farthestDistance(mesh->vertices, pose);
}

double turningRadiusOf(const Solid& solid, const Pose& pose) {
    return turningRadiusOf(std::get<Hull>(*solid->hullOf(rootPiece)), pose);
}

double turningRadiusOf(const Lathe& lathe, const Pose& pose) {
    const Vec3 centre = unrotate(pose.rotation, pose.position);
    double farthest = 0;
    for (const auto [radius, y] : lathe->hull())
        farthest = max(farthest, square(distanceFromAxis(centre) + radius) + square(centre.y + y));
    return sqrt(farthest);
}

double turningRadiusOf(const Triangle& triangle, const Pose& pose) {
    return farthestDistance(triangle.vertices, pose);
}

} // namespace

Bounds boundsOfPoints(std::span<const Vec3> points, const Pose& pose) {
    const Mat3 axes = axesOf(pose.rotation);
    Bounds bounds = nowhere;
    for (const Vec3& point : points) {
        const Vec3 turned = axes * point;
        bounds = merged(bounds, {turned, turned});
    }
    return {pose.position + bounds.low, pose.position + bounds.high};
}

Bounds boundsOf(const Shape& shape, const Pose& pose) {
    return std::visit([&](const auto& kind) { return placedBounds(kind, pose); }, shape);
}

double innerRadius(const Shape& shape) {
    return std::visit([](const auto& kind) { return innerRadiusOf(kind); }, shape);
}

double turningRadius(const Shape& shape, const Pose& pose) {
    return std::visit([&](const auto& kind) { return turningRadiusOf(kind, pose); }, shape);
}

} // namespace ferretsim
