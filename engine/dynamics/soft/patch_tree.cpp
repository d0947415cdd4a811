#include "dynamics/soft/patch_tree.hpp"

#include "dynamics/settings.hpp"
#include "math/lane.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

/// Over a block of the grid.
template <class Visit>
FERRETSIM_INLINE void forEachParticle(const SoftGrid& grid, const std::array<Index, 3>& low,
                                      const std::array<Index, 3>& high, const Visit& visit) {
    const std::array<Index, 3> strides = stridesOf(grid);
    for (Index z = low[2]; z <= high[2]; ++z) {
        for (Index y = low[1]; y <= high[1]; ++y) {
            const Index row = y * strides[1] + z * strides[2];
            for (Index i = row + low[0]; i <= row + high[0]; ++i)
                visit(i);
        }
    }
}

/// Of the vectors that valueAt(particle) gives there. x and y go side by side.
template <class ValueAt>
Bounds boundsOver(const SoftGrid& grid, const std::array<Index, 3>& low, const std::array<Index, 3>& high,
                  const ValueAt& valueAt) {
    using Both = Lane<double, 2>;
    Both least = infinity;
    Both most = -infinity;
    double leastZ = infinity;
    double mostZ = -infinity;
    forEachParticle(grid, low, high, [&](Index i) {
        const Vec3 value = valueAt(i);
        const Both xy = Both::of(Both::Vector{value.x, value.y});
        least = min(least, xy);
        most = max(most, xy);
        leastZ = min(leastZ, value.z);
        mostZ = max(mostZ, value.z);
    });
    return {{least[0], least[1], leastZ}, {most[0], most[1], mostZ}};
}

bool adjoin(const SoftPatch& a, const SoftPatch& b) {
    for (std::size_t axis = 0; axis < 3; ++axis)
        if (a.low[axis] > b.high[axis] || b.low[axis] > a.high[axis])
            return false;
    return true;
}

} // namespace

PatchTree::PatchTree(const SoftBody& soft, std::span<const Particle> particles)
    : soft_(&soft), particles_(particles), extents_(soft.surface.patches.size()) {}

PatchTree::Extent PatchTree::extentOf(const SoftPatch& leaf) const {
    const SoftGrid& grid = soft_->mesh.grid;
    Extent extent{boundsOver(grid, leaf.low, leaf.high, [&](Index i) { return particles_[i].position; }), {}};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (!soft_->selfCollides || grid.counts[axis] == 1)
            continue;
        const Index stride = stridesOf(grid)[axis];
        std::array<Index, 3> high = leaf.high;
        --high[axis];
        extent.edges[axis] = boundsOver(grid, leaf.low, high, [&](Index i) {
            return particles_[i + stride].position - particles_[i].position;
        });
    }
    return extent;
}

void PatchTree::fit() {
    for (Index index = countOf(extents_); index-- > 0;) {
        const SoftPatch& patch = soft_->surface.patches[index];
        if (patch.isLeaf()) {
            extents_[index] = extentOf(patch);
            continue;
        }
        const Extent& first = extents_[patch.halves[0]];
        const Extent& second = extents_[patch.halves[1]];
        extents_[index].places = merged(first.places, second.places);
        for (std::size_t axis = 0; axis < 3; ++axis)
            extents_[index].edges[axis] = merged(first.edges[axis], second.edges[axis]);
    }
}

Bounds PatchTree::velocitiesOf(Index patch) const {
    const SoftPatch& block = soft_->surface.patches[patch];
    return boundsOver(soft_->mesh.grid, block.low, block.high,
                      [&](Index i) { return particles_[i].velocity; });
}

void PatchTree::mark(Index patch, std::vector<Vec3>& places) const {
    const SoftPatch& block = soft_->surface.patches[patch];
    places.clear();
    forEachParticle(soft_->mesh.grid, block.low, block.high,
                    [&](Index i) { places.push_back(particles_[i].position); });
}

Bounds PatchTree::shiftsOf(Index patch, std::span<const Vec3> places) const {
    const SoftPatch& block = soft_->surface.patches[patch];
    auto place = places.begin();
    return boundsOver(soft_->mesh.grid, block.low, block.high,
                      [&](Index i) { return particles_[i].position - *place++; });
}

// While all the edges along each axis lie in a cone, no line of the grid can turn back on itself.
bool PatchTree::areSmoothTogether(Index a, Index b) const {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const Bounds edges = merged(extents_[a].edges[axis], extents_[b].edges[axis]);
        if (lengthSquared(edges.high - edges.low) >
            square(solverSettings.meetings.smoothSine) * lengthSquared(edges.high + edges.low))
            return false;
    }
    return true;
}

void PatchTree::descend(const PatchTree& other, Index a, Index b, double reach,
                        std::vector<PatchPair>& pairs) const {
    const SoftPatch& first = soft_->surface.patches[a];
    const SoftPatch& second = other.soft_->surface.patches[b];
    const bool isSelf = &other == this;
    if (first.firstFacet == first.endFacet || second.firstFacet == second.endFacet ||
        !overlap(grown(extents_[a].places, reach), other.extents_[b].places) ||
        (isSelf && adjoin(first, second) && areSmoothTogether(a, b)))
        return;
    if (first.isLeaf() && second.isLeaf()) {
        pairs.push_back({a, b});
    } else if (isSelf && a == b) {
        descend(other, first.halves[0], first.halves[0], reach, pairs);
        descend(other, first.halves[0], first.halves[1], reach, pairs);
        descend(other, first.halves[1], first.halves[1], reach, pairs);
    } else if (second.isLeaf() || (!first.isLeaf() && first.endFacet - first.firstFacet >=
                                                          second.endFacet - second.firstFacet)) {
        for (const Index half : first.halves)
            descend(other, half, b, reach, pairs);
    } else {
        for (const Index half : second.halves)
            descend(other, a, half, reach, pairs);
    }
}

std::vector<PatchPair> PatchTree::pairsWith(const PatchTree& other, double reach) const {
    std::vector<PatchPair> pairs;
    descend(other, 0, 0, reach, pairs);
    std::ranges::sort(pairs);
    return pairs;
}

} // namespace ferretsim
