#include "state/closed_form.hpp"

#include <bit>
#include <cmath>
#include <cstdint>

namespace ferretsim {

Bounds closedFormBounds(const Bounds& needed, const Vec3& sweep, double size) {
    constexpr std::uint64_t exponentBits = 0x7ffULL << 52U;
    Bounds bounds;
    for (int axis = 0; axis < 3; ++axis) {
        // A power of two, so that the grid seldom changes with the speed.
        const double widest = max(closedFormLooseness * abs(sweep[axis]), size / 4);
        const auto cell = std::bit_cast<double>(std::bit_cast<std::uint64_t>(widest) & exponentBits);
        bounds.low[axis] = std::floor(needed.low[axis] / cell) * cell;
        bounds.high[axis] = std::ceil(needed.high[axis] / cell) * cell;
    }
    return bounds;
}

} // namespace ferretsim
