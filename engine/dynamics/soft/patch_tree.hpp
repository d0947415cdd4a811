// The broad phase among soft surfaces.
#pragma once

#include "geometry/bounds.hpp"
#include "model/soft_body.hpp"
#include "state/particle.hpp"

namespace ferretsim {

/// Leaves of two soft surfaces, or of one.
using PatchPair = std::array<Index, 2>;

/// A soft body's patches, with bounds on where they are and on how they are bent.
class PatchTree {
public:
    PatchTree(const SoftBody& soft, std::span<const Particle> particles);

    /// Brings the bounds up to the particles.
    void fit();

    /// The leaves whose particles may be within `reach` of the other's, in order. Within one body, those that
    /// are too smooth to touch are left out, and the first of a pair is not after the second.
    [[nodiscard]] std::vector<PatchPair> pairsWith(const PatchTree& other, double reach) const;

    /// Of the velocities of a patch's particles.
    [[nodiscard]] Bounds velocitiesOf(Index patch) const;

    /// Copies where a patch's particles are, and bounds how far they have moved since.
    void mark(Index patch, std::vector<Vec3>& places) const;
    [[nodiscard]] Bounds shiftsOf(Index patch, std::span<const Vec3> places) const;

private:
    struct Extent {
        Bounds places;
        std::array<Bounds, 3> edges; ///< of the steps from particle to particle along each axis of the grid
    };

    [[nodiscard]] Extent extentOf(const SoftPatch& leaf) const;
    [[nodiscard]] bool areSmoothTogether(Index a, Index b) const;
    void descend(const PatchTree& other, Index a, Index b, double reach, std::vector<PatchPair>& pairs) const;

    const SoftBody* soft_;
    std::span<const Particle> particles_;
    std::vector<Extent> extents_;
};

/// The most by which a vector within one of the bounds differs from one within the other.
inline double widestDifferenceOf(const Bounds& a, const Bounds& b) {
    return length(max(a.high - b.low, b.high - a.low));
}

} // namespace ferretsim
