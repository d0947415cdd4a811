// The runners share no code with the engine that they are compared with.
#pragma once

#include <cmath>
#include <numbers>

namespace peers {

constexpr double pi = std::numbers::pi, degree = pi / 180;

struct Vec3 {
    double x = 0, y = 0, z = 0;
    double& operator[](int i) { return i == 0 ? x : i == 1 ? y : z; }
    double operator[](int i) const { return i == 0 ? x : i == 1 ? y : z; }
};

inline Vec3 operator+(Vec3 a, Vec3 b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

inline Vec3 operator-(Vec3 a, Vec3 b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

inline Vec3 operator*(Vec3 a, double s) {
    return {a.x * s, a.y * s, a.z * s};
}

inline double dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

inline Vec3 cross(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline double length(Vec3 a) {
    return std::sqrt(dot(a, a));
}

inline Vec3 normalized(Vec3 a) {
    return a * (1 / length(a));
}

struct Quat {
    double x = 0, y = 0, z = 0, w = 1;
    Vec3 vector() const { return {x, y, z}; }
};

inline Quat operator*(Quat a, Quat b) {
    const Vec3 v = b.vector() * a.w + a.vector() * b.w + cross(a.vector(), b.vector());
    return {v.x, v.y, v.z, a.w * b.w - dot(a.vector(), b.vector())};
}

inline Vec3 operator*(Quat q, Vec3 v) {
    return v + cross(q.vector(), cross(q.vector(), v) + v * q.w) * 2;
}

inline Quat inverse(Quat q) {
    return {-q.x, -q.y, -q.z, q.w};
}

inline Quat normalized(Quat q) {
    const double n = std::sqrt(dot(q.vector(), q.vector()) + q.w * q.w);
    return {q.x / n, q.y / n, q.z / n, q.w / n};
}

inline Quat axisAngle(Vec3 axis, double angle) {
    const Vec3 v = normalized(axis) * std::sin(angle / 2);
    return {v.x, v.y, v.z, std::cos(angle / 2)};
}
/// The shortest rotation that takes +z to the unit vector d.
inline Quat zTo(Vec3 d) {
    return d.z < -1 + 1e-12 ? Quat{1, 0, 0, 0} : normalized(Quat{-d.y, d.x, 0, 1 + d.z});
}
constexpr Quat xToZ{0, -std::numbers::sqrt2 / 2, 0, std::numbers::sqrt2 / 2};

struct Pose {
    Vec3 p;
    Quat q;
};

inline Vec3 operator*(Pose a, Vec3 v) {
    return a.p + a.q * v;
}

inline Pose operator*(Pose a, Pose b) {
    return {a * b.p, a.q * b.q};
}

inline Pose inverse(Pose a) {
    return {inverse(a.q) * (a.p * -1), inverse(a.q)};
}

} // namespace peers
