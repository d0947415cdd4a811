#pragma once

#include "math/vector.hpp"

namespace ferretsim {

/// A 3×3 matrix, by columns. For a rotation these are the turned axes.
template <class T>
struct Matrix3 {
    Vector3<T> x, y, z;

    constexpr const Vector3<T>& operator[](int column) const { return column == 0 ? x : column == 1 ? y : z; }
    constexpr Vector3<T> operator*(const Vector3<T>& v) const { return x * v.x + y * v.y + z * v.z; }
};

using Mat3 = Matrix3<double>;

template <class T>
constexpr Vector3<T> transposeTimes(const Matrix3<T>& m, const Vector3<T>& v) {
    return {dot(m.x, v), dot(m.y, v), dot(m.z, v)};
}

/// A symmetric 3×3 matrix.
template <class T>
struct Symmetric3 {
    T xx{}, yy{}, zz{}, xy{}, xz{}, yz{};

    constexpr Vector3<T> operator*(const Vector3<T>& v) const {
        return {xx * v.x + xy * v.y + xz * v.z, xy * v.x + yy * v.y + yz * v.z,
                xz * v.x + yz * v.y + zz * v.z};
    }
    constexpr Symmetric3 operator*(const T& k) const {
        return {xx * k, yy * k, zz * k, xy * k, xz * k, yz * k};
    }
    constexpr Symmetric3 operator+(const Symmetric3& m) const {
        return {xx + m.xx, yy + m.yy, zz + m.zz, xy + m.xy, xz + m.xz, yz + m.yz};
    }
};

using Sym3 = Symmetric3<double>;

/// axes · diag(values) · axesᵀ
template <class T>
constexpr Symmetric3<T> fromPrincipal(const Matrix3<T>& axes, const Vector3<T>& values) {
    const Matrix3<T> weighted{axes.x * values.x, axes.y * values.y, axes.z * values.z};
    const auto entry = [&](int i, int j) {
        return weighted.x[i] * axes.x[j] + weighted.y[i] * axes.y[j] + weighted.z[i] * axes.z[j];
    };
    return {entry(0, 0), entry(1, 1), entry(2, 2), entry(0, 1), entry(0, 2), entry(1, 2)};
}

/// diag(k) · m · diag(k)
template <class T>
constexpr Symmetric3<T> scaled(const Symmetric3<T>& m, const Vector3<T>& k) {
    return {m.xx * k.x * k.x, m.yy * k.y * k.y, m.zz * k.z * k.z,
            m.xy * k.x * k.y, m.xz * k.x * k.z, m.yz * k.y * k.z};
}

/// Inverts a positive semidefinite matrix by L·D·Lᵀ. A row whose pivot is under `cutoff` times its
/// diagonal entry repeats earlier rows, or is empty, and is left out.
template <class T>
inline Symmetric3<T> semidefiniteInverse(const Symmetric3<T>& m, double cutoff) {
    const auto invert = [&](const T& pivot, const T& diagonal) {
        const auto usable = pivot > diagonal * cutoff;
        return select(usable, 1.0 / select(usable, pivot, 1.0), 0.0);
    };
    const T dx = invert(m.xx, m.xx);
    const T yx = m.xy * dx;
    const T zx = m.xz * dx;
    const T dy = invert(m.yy - yx * m.xy, m.yy);
    const T reduced = m.yz - zx * m.xy;
    const T zy = reduced * dy;
    const T dz = invert(m.zz - zx * m.xz - zy * reduced, m.zz);
    const T corner = yx * zy - zx;
    return {dx + yx * yx * dy + corner * corner * dz,
            dy + zy * zy * dz,
            dz,
            -(yx * dy + corner * zy * dz),
            corner * dz,
            -(zy * dz)};
}

} // namespace ferretsim
