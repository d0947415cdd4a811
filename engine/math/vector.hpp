#pragma once

#include "math/scalar.hpp"

namespace ferretsim {

/// T is a number or a Lane of numbers.
template <class T>
struct Vector3 {
    T x{}, y{}, z{};

    constexpr T& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
    constexpr const T& operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }

    constexpr Vector3 operator-() const { return {-x, -y, -z}; }
    constexpr Vector3 operator+(const Vector3& v) const { return {x + v.x, y + v.y, z + v.z}; }
    constexpr Vector3 operator-(const Vector3& v) const { return {x - v.x, y - v.y, z - v.z}; }
    constexpr Vector3 operator*(const T& k) const { return {x * k, y * k, z * k}; }
    constexpr Vector3 operator/(const T& k) const { return {x / k, y / k, z / k}; }
    constexpr Vector3& operator+=(const Vector3& v) { return *this = *this + v; }
    constexpr Vector3& operator-=(const Vector3& v) { return *this = *this - v; }
    constexpr Vector3& operator*=(const T& k) { return *this = *this * k; }
};

using Vec3 = Vector3<double>;

constexpr bool operator==(const Vec3& a, const Vec3& b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

template <class T>
constexpr T dot(const Vector3<T>& a, const Vector3<T>& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class T>
constexpr Vector3<T> cross(const Vector3<T>& a, const Vector3<T>& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// The product axis by axis.
template <class T>
constexpr Vector3<T> scaled(const Vector3<T>& a, const Vector3<T>& b) {
    return {a.x * b.x, a.y * b.y, a.z * b.z};
}

template <class T>
constexpr T lengthSquared(const Vector3<T>& v) {
    return dot(v, v);
}

template <class T>
inline T length(const Vector3<T>& v) {
    return sqrt(dot(v, v));
}

template <class T>
inline Vector3<T> normalized(const Vector3<T>& v) {
    return v / length(v);
}

template <class T>
inline Vector3<T> abs(const Vector3<T>& v) {
    return {abs(v.x), abs(v.y), abs(v.z)};
}

template <class T>
constexpr Vector3<T> min(const Vector3<T>& a, const Vector3<T>& b) {
    return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)};
}

template <class T>
constexpr Vector3<T> max(const Vector3<T>& a, const Vector3<T>& b) {
    return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)};
}

template <class T>
constexpr T smallest(const Vector3<T>& v) {
    return min(min(v.x, v.y), v.z);
}

template <class T>
constexpr T largest(const Vector3<T>& v) {
    return max(max(v.x, v.y), v.z);
}

/// The part of v across the unit vector `axis`.
template <class T>
constexpr Vector3<T> across(const Vector3<T>& v, const Vector3<T>& axis) {
    return v - axis * dot(v, axis);
}

/// Some unit vector at right angles to the unit vector n.
template <class T>
inline Vector3<T> perpendicular(const Vector3<T>& n) {
    const auto nearX = abs(n.x) > 0.7;
    const Vector3<T> v{select(nearX, -n.y, T{}), select(nearX, n.x, -n.z), select(nearX, T{}, n.y)};
    return v * (1.0 / length(v));
}

inline bool isFinite(const Vec3& v) {
    return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z);
}

} // namespace ferretsim
