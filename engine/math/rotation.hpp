#pragma once

#include "math/matrix.hpp"

namespace ferretsim {

/// A rotation, as a unit quaternion.
template <class T>
struct Quaternion {
    T x{}, y{}, z{}, w{1.0};

    [[nodiscard]] constexpr Vector3<T> vector() const { return {x, y, z}; }

    /// q first, then this.
    constexpr Quaternion operator*(const Quaternion& q) const {
        return {w * q.x + x * q.w + (y * q.z - z * q.y), w * q.y + y * q.w + (z * q.x - x * q.z),
                w * q.z + z * q.w + (x * q.y - y * q.x), w * q.w - dot(vector(), q.vector())};
    }
};

using Quat = Quaternion<double>;

template <class T>
constexpr Quaternion<T> inverse(const Quaternion<T>& q) {
    return {-q.x, -q.y, -q.z, q.w};
}

template <class T>
inline Quaternion<T> normalized(const Quaternion<T>& q) {
    const T k = 1.0 / sqrt(lengthSquared(q.vector()) + q.w * q.w);
    return {q.x * k, q.y * k, q.z * k, q.w * k};
}

template <class T>
constexpr Vector3<T> rotate(const Quaternion<T>& q, const Vector3<T>& v) {
    const Vector3<T> t = cross(q.vector(), v) * 2.0;
    return v + t * q.w + cross(q.vector(), t);
}

template <class T>
constexpr Vector3<T> unrotate(const Quaternion<T>& q, const Vector3<T>& v) {
    return rotate(inverse(q), v);
}

template <class T>
constexpr Matrix3<T> axesOf(const Quaternion<T>& q) {
    const Vector3<T> d = q.vector() * 2.0;
    const Vector3<T> squares = scaled(q.vector(), d);
    const Vector3<T> products{q.y * d.z, q.x * d.z, q.x * d.y};
    const Vector3<T> skew = d * q.w;
    return {{1.0 - (squares.y + squares.z), products.z + skew.z, products.y - skew.y},
            {products.z - skew.z, 1.0 - (squares.x + squares.z), products.x + skew.x},
            {products.y + skew.y, products.x - skew.x, 1.0 - (squares.x + squares.y)}};
}

/// Where a frame is: it takes points from that frame to its parent's.
struct Pose {
    Vec3 position;
    Quat rotation;

    constexpr Vec3 operator*(const Vec3& point) const { return position + rotate(rotation, point); }
    constexpr Pose operator*(const Pose& child) const {
        return {*this * child.position, rotation * child.rotation};
    }
};

constexpr Pose inverse(const Pose& pose) {
    return {-unrotate(pose.rotation, pose.position), inverse(pose.rotation)};
}

} // namespace ferretsim
