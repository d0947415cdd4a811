// Pieces to build levels from: level({ground(), ball("b", 0.1, {0, 1, 0}).with("mass", 2)}).
#pragma once

#include "support/json.hpp"

namespace ferretsim::testing {

inline constexpr double g = 9.81;
inline constexpr Vec3 zero;
inline constexpr Vec3 up{0, 1, 0};

/// A material whose static and kinetic friction are equal.
inline Json stuff(double friction, double restitution = 0) {
    return object({{"friction", friction}, {"kineticFriction", friction}, {"restitution", restitution}});
}

/// The bodies below are all of one material, which is given here.
inline Json level(const std::vector<Json>& bodies, const Json& material = stuff(0.5)) {
    return object({{"materials", object({{"stuff", material}})}, {"bodies", Json::list(bodies)}});
}

/// A level without gravity.
inline Json space(const std::vector<Json>& bodies, const Json& material = stuff(0.5)) {
    return level(bodies, material).with("gravity", zero);
}

inline Json body(const std::string& name, const Json& shape, const Vec3& position) {
    return object({{"name", name}, {"shape", shape}, {"position", position}, {"material", "stuff"}});
}

inline Json ground() {
    return body("ground", object({{"type", "plane"}}), zero);
}

inline Json ball(const std::string& name, double radius, const Vec3& position) {
    return body(name, object({{"type", "sphere"}, {"radius", radius}}), position);
}

inline Json box(const std::string& name, const Vec3& size, const Vec3& position) {
    return body(name, object({{"type", "box"}, {"size", size}}), position);
}

/// A 1 kg ball that cannot turn, sliding along x on the ground.
inline Json puck(const std::string& name = "puck", double speed = 4, double z = 0) {
    return ball(name, 0.2, {0, 0.2, z})
        .with("mass", 1)
        .with("velocity", {speed, 0, 0})
        .with("lockRotation", true);
}

inline Json repeat(const std::array<int, 3>& count, const Vec3& step) {
    return object({{"count", Json::list({count[0], count[1], count[2]})}, {"step", step}});
}

inline Json boxZone(const std::string& name, const Vec3& low, const Vec3& high, const Json& friction) {
    return object({{"name", name}, {"min", low}, {"max", high}, {"friction", friction}});
}

/// Friction scopes.
inline Json scale(double factor) {
    return object({{"scale", factor}});
}

inline Json anisotropy(const Vec3& axis, double across, const char* frame = "world") {
    return object({{"anisotropy", object({{"axis", axis}, {"across", across}, {"frame", frame}})}});
}

inline std::string numbered(const std::string& stem, int number) {
    return stem + std::to_string(number);
}

/// The i-th point of a unit grid that is `nx` by `nz` wide and grows upwards.
inline Vec3 gridPoint(int i, int nx, int nz) {
    const int row = i / nx;
    const int storey = row / nz;
    return {static_cast<double>(i % nx), static_cast<double>(storey), static_cast<double>(row % nz)};
}

inline Quat turn(const Vec3& axis, double radians) {
    const Vec3 v = normalized(axis) * std::sin(radians / 2);
    return {v.x, v.y, v.z, std::cos(radians / 2)};
}

/// Gravity that makes the flat ground a slope falling towards +x.
inline Vec3 slope(double radians) {
    return {g * std::sin(radians), -g * std::cos(radians), 0};
}

/// A level vector, at an angle from x towards z.
inline Vec3 heading(double radians, double length = 1) {
    return {length * std::cos(radians), 0, length * std::sin(radians)};
}

inline Vec3 boxInertia(double mass, const Vec3& size) {
    const Vec3 squares = scaled(size, size) * (mass / 12);
    return {squares.y + squares.z, squares.x + squares.z, squares.x + squares.y};
}

} // namespace ferretsim::testing
