#pragma once

#include "model/soft_body.hpp"

namespace ferretsim {

/// Calls visit(corners) with the four particles of each cell of a cloth, or of a box's surface. They go round
/// anticlockwise as seen from outside the box.
template <class Visit>
void forEachFace(const SoftGrid& grid, const Visit& visit) {
    const std::array<Index, 3>& counts = grid.counts;
    const std::array<Index, 3> strides = stridesOf(grid);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const std::size_t u = (axis + 1) % 3;
        const std::size_t v = (axis + 2) % 3;
        for (Index i = 0; i + 1 < counts[u]; ++i) {
            for (Index j = 0; j + 1 < counts[v]; ++j) {
                const Index near = i * strides[u] + j * strides[v];
                const Index far = near + (counts[axis] - 1) * strides[axis];
                visit(std::array{far, far + strides[u], far + strides[u] + strides[v], far + strides[v]});
                if (far != near)
                    visit(std::array{near, near + strides[v], near + strides[u] + strides[v],
                                     near + strides[u]});
            }
        }
    }
}

} // namespace ferretsim
