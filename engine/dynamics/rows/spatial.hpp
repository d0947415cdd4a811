// Six numbers that belong to one node, and the 6×6 blocks between two nodes. They are worked on two at a
// time, which every processor can do, and sums have one fixed order.
#pragma once

#include "math/lane.hpp"
#include "math/vector.hpp"

#include <array>
#include <utility>

namespace ferretsim {

struct Spatial { // NOLINT(*-member-init): arrays of these are scratch space in the hottest loops
    using Two = Native<double, 2>;

    Two first, second, third;

    FERRETSIM_INLINE static Spatial of(const Vec3& linear, const Vec3& angular) {
        return {Two{linear.x, linear.y}, Two{linear.z, angular.x}, Two{angular.y, angular.z}};
    }

    [[nodiscard]] FERRETSIM_INLINE Vec3 linear() const { return {first[0], first[1], second[0]}; }
    [[nodiscard]] FERRETSIM_INLINE Vec3 angular() const { return {second[1], third[0], third[1]}; }

    FERRETSIM_INLINE double operator[](int i) const {
        return (i < 2 ? first : i < 4 ? second : third)[i % 2];
    }
    FERRETSIM_INLINE void set(int i, double value) {
        (i < 2 ? first : i < 4 ? second : third)[i % 2] = value;
    }

    FERRETSIM_INLINE Spatial operator+(const Spatial& v) const {
        return {first + v.first, second + v.second, third + v.third};
    }
    FERRETSIM_INLINE Spatial operator-(const Spatial& v) const {
        return {first - v.first, second - v.second, third - v.third};
    }
    FERRETSIM_INLINE Spatial operator*(double k) const { return {first * k, second * k, third * k}; }
    FERRETSIM_INLINE Spatial& operator+=(const Spatial& v) { return *this = *this + v; }
    FERRETSIM_INLINE Spatial& operator-=(const Spatial& v) { return *this = *this - v; }
};

/// The product number by number.
FERRETSIM_INLINE Spatial scaled(const Spatial& a, const Spatial& b) {
    return {a.first * b.first, a.second * b.second, a.third * b.third};
}

FERRETSIM_INLINE double sumOf(const Spatial& v) {
    const Spatial::Two sums = v.first + v.second + v.third;
    return sums[0] + sums[1];
}

FERRETSIM_INLINE double dot(const Spatial& a, const Spatial& b) {
    return sumOf(scaled(a, b));
}

/// The largest magnitude among its numbers.
FERRETSIM_INLINE double largestMagnitude(const Spatial& v) {
    using Two = Lane<double, 2>;
    return largest(max(max(abs(Two::of(v.first)), abs(Two::of(v.second))), abs(Two::of(v.third))));
}

/// By rows.
using Block = std::array<Spatial, 6>;

inline constexpr Block identityBlock{Spatial{{1, 0}, {}, {}}, Spatial{{0, 1}, {}, {}},
                                     Spatial{{}, {1, 0}, {}}, Spatial{{}, {0, 1}, {}},
                                     Spatial{{}, {}, {1, 0}}, Spatial{{}, {}, {0, 1}}};

/// These two go row by row, since for a whole block the compiler would call the C library.
FERRETSIM_INLINE void copy(const Block& from, Block& to) {
#pragma GCC unroll 6
    for (int row = 0; row < 6; ++row)
        to[row] = from[row];
}

FERRETSIM_INLINE void clear(Block& block) {
#pragma GCC unroll 6
    for (int row = 0; row < 6; ++row)
        block[row] = Spatial{};
}

FERRETSIM_INLINE Block& operator+=(Block& sum, const Block& block) {
#pragma GCC unroll 6
    for (int row = 0; row < 6; ++row)
        sum[row] += block[row];
    return sum;
}

FERRETSIM_INLINE Spatial operator*(const Spatial& v, const Block& block) {
    return (block[0] * v[0] + block[1] * v[1] + block[2] * v[2]) +
           (block[3] * v[3] + block[4] * v[4] + block[5] * v[5]);
}

FERRETSIM_INLINE Spatial operator*(const Block& block, const Spatial& v) {
    const auto twoRows = [&](int row) __attribute__((always_inline)) {
        const Spatial a = scaled(block[row], v);
        const Spatial b = scaled(block[row + 1], v);
        const Spatial::Two sumsA = a.first + a.second + a.third;
        const Spatial::Two sumsB = b.first + b.second + b.third;
        return Spatial::Two{sumsA[0], sumsB[0]} + Spatial::Two{sumsA[1], sumsB[1]};
    };
    return {twoRows(0), twoRows(2), twoRows(4)};
}

FERRETSIM_INLINE Block transposed(const Block& b) {
    const auto column = [&](int j) __attribute__((always_inline)) {
        return Spatial::of({b[0][j], b[1][j], b[2][j]}, {b[3][j], b[4][j], b[5][j]});
    };
    return {column(0), column(1), column(2), column(3), column(4), column(5)};
}

/// Adds to three rows of the block, or with `Sign` −1 takes from them, the outer products left[r]·right[r]ᵀ
/// for each r under `count`. That many fit in the registers.
template <int Sign, int FirstRow>
FERRETSIM_INLINE void addToHalf(Block& block, const Spatial* left, const Spatial* right, int count) {
    Spatial top = block[FirstRow];
    Spatial middle = block[FirstRow + 1];
    Spatial bottom = block[FirstRow + 2];
    for (int r = 0; r < count; ++r) {
        const auto add = [&](Spatial& sum, double k) {
            sum = Sign > 0 ? sum + right[r] * k : sum - right[r] * k;
        };
        add(top, left[r][FirstRow]);
        add(middle, left[r][FirstRow + 1]);
        add(bottom, left[r][FirstRow + 2]);
    }
    block[FirstRow] = top;
    block[FirstRow + 1] = middle;
    block[FirstRow + 2] = bottom;
}

template <int Sign = 1>
FERRETSIM_INLINE void addOuterProducts(Block& block, const Spatial* left, const Spatial* right, int count) {
    addToHalf<Sign, 0>(block, left, right, count);
    addToHalf<Sign, 3>(block, left, right, count);
}

} // namespace ferretsim
