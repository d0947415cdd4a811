#pragma once

#include "math/matrix.hpp"

#include <array>

namespace ferretsim {

/// A linear and an angular vector, one after the other.
using Vec6 = std::array<double, 6>;

/// By columns.
using Mat6 = std::array<Vec6, 6>;

constexpr Vec6 stacked(const Vec3& linear, const Vec3& angular) {
    return {linear.x, linear.y, linear.z, angular.x, angular.y, angular.z};
}

constexpr Vec3 linearPart(const Vec6& v) {
    return {v[0], v[1], v[2]};
}

constexpr Vec3 angularPart(const Vec6& v) {
    return {v[3], v[4], v[5]};
}

/// a + k·b
constexpr Vec6 plusTimes(Vec6 a, const Vec6& b, double k) {
    for (std::size_t i = 0; i < a.size(); ++i)
        a[i] += b[i] * k;
    return a;
}

constexpr Vec3 diagonalOf(const Sym3& m) {
    return {m.xx, m.yy, m.zz};
}

} // namespace ferretsim
