#include "geometry/bounds.hpp"

namespace ferretsim {
namespace {

Vec3 halfExtentOf(const Sphere& sphere, const Quat& /*rotation*/) {
    return {sphere.radius, sphere.radius, sphere.radius};
}

Vec3 halfExtentOf(const Box& box, const Quat& rotation) {
    const Mat3 axes = axesOf(rotation);
    return Mat3{abs(axes.x), abs(axes.y), abs(axes.z)} * box.halfSize;
}

Vec3 halfExtentOf(const Plane& /*plane*/, const Quat& /*rotation*/) {
    return {infinity, infinity, infinity};
}

double innerRadiusOf(const Sphere& sphere) {
    return sphere.radius;
}

double innerRadiusOf(const Box& box) {
    return smallest(box.halfSize);
}

double innerRadiusOf(const Plane& /*plane*/) {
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

} // namespace

Bounds boundsOf(const Shape& shape, const Pose& pose) {
    const Vec3 half = std::visit([&](const auto& kind) { return halfExtentOf(kind, pose.rotation); }, shape);
    return {pose.position - half, pose.position + half};
}

double innerRadius(const Shape& shape) {
    return std::visit([](const auto& kind) { return innerRadiusOf(kind); }, shape);
}

double turningRadius(const Shape& shape, const Pose& pose) {
    return std::visit([&](const auto& kind) { return turningRadiusOf(kind, pose); }, shape);
}

} // namespace ferretsim
