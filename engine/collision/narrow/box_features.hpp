// The faces, edges and corners of a box, and their numbers.
#pragma once

#include "math/matrix.hpp"

#include <array>
#include <cstdint>

namespace ferretsim {

constexpr int nextAxis(int axis) {
    return axis == 2 ? 0 : axis + 1;
}

constexpr int largestAxis(const Vec3& v) {
    const int better = v.y > v.x ? 1 : 0;
    return v.z > v[better] ? 2 : better;
}

constexpr double signOf(double x) {
    return x < 0 ? -1.0 : 1.0;
}

/// Bit k of a corner's number is set if it is on the positive side of axis k.
constexpr std::uint32_t cornerToward(const Vec3& direction) {
    return (direction.x < 0 ? 0U : 1U) | (direction.y < 0 ? 0U : 2U) | (direction.z < 0 ? 0U : 4U);
}

/// The number, under 32, of the edge between two corners: its direction's bit, then its lower corner.
constexpr std::uint32_t edgeBetween(std::uint32_t from, std::uint32_t to) {
    return ((from ^ to) >> 1) << 3 | (from & to);
}

struct BoxCorner {
    Vec3 position;
    std::uint32_t number = 0;
};

/// The corners, in order round the face, of the face that looks most along `direction`, which is in the
/// box's own frame. They include the farthest corner.
inline std::array<BoxCorner, 4> faceToward(const Vec3& direction, const Vec3& centre, const Mat3& axes,
                                           const Vec3& halfSize) {
    // A box balanced on an edge keeps to the earlier axis rather than flicker.
    constexpr double preference = 1.001;
    const Vec3 along = abs(direction);
    const int better = along.y > along.x * preference ? 1 : 0;
    const int axis = along.z > along[better] * preference ? 2 : better;
    const int uAxis = nextAxis(axis);
    const int vAxis = nextAxis(uAxis);

    const Vec3 middle = centre + axes[axis] * (signOf(direction[axis]) * halfSize[axis]);
    const Vec3 u = axes[uAxis] * halfSize[uAxis];
    const Vec3 v = axes[vAxis] * halfSize[vAxis];
    const std::uint32_t first = direction[axis] < 0 ? 0U : 1U << axis;
    const std::uint32_t uBit = 1U << uAxis;
    const std::uint32_t vBit = 1U << vAxis;
    return {{{middle - u - v, first},
             {middle + u - v, first | uBit},
             {middle + u + v, first | uBit | vBit},
             {middle - u + v, first | vBit}}};
}

} // namespace ferretsim
