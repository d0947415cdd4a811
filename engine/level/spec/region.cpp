#include "level/spec/region.hpp"

#include "level/spec/soft_bodies.hpp"

namespace ferretsim {
namespace {

using GridPoint = std::array<Index, 3>;

/// A soft body's particles at the start, without a list of them.
class ParticleGrid {
public:
    explicit ParticleGrid(const SoftBodySpec& body) : counts_(particleCountsOf(body)) {
        const Vec3 extent = extentOf(body);
        for (int axis = 0; axis < 3; ++axis)
            spacing_[axis] = counts_[axis] > 1 ? extent[axis] / (counts_[axis] - 1) : 0;
    }

    [[nodiscard]] Index numberOf(const GridPoint& at) const {
        return at[0] + counts_[0] * (at[1] + counts_[1] * at[2]);
    }

    [[nodiscard]] Vec3 placeOf(const GridPoint& at) const {
        Vec3 place;
        for (int axis = 0; axis < 3; ++axis)
            place[axis] = (at[axis] - middle(axis)) * spacing_[axis];
        return place;
    }

    /// Its mass, in proportion: one at an end stands for half a cell.
    [[nodiscard]] double weightOf(const GridPoint& at) const {
        double weight = 1;
        for (int axis = 0; axis < 3; ++axis)
            weight *= at[axis] == 0 || at[axis] == counts_[axis] - 1 ? 0.5 : 1;
        return weight;
    }

    /// Of two that are equally near, the first.
    [[nodiscard]] GridPoint nearest(const Vec3& place) const {
        GridPoint at{};
        for (int axis = 0; axis < 3; ++axis) {
            const double cell =
                spacing_[axis] > 0 ? std::ceil(place[axis] / spacing_[axis] + middle(axis) - 0.5) : 0;
            at[axis] = cell > 0 ? static_cast<Index>(min(cell, counts_[axis] - 1.0)) : 0;
        }
        return at;
    }

private:
    [[nodiscard]] double middle(int axis) const { return 0.5 * (counts_[axis] - 1); }

    GridPoint counts_;
    Vec3 spacing_;
};

bool canBeMeshed(const SoftBodySpec& body) {
    const bool hasRotation =
        body.rotation.vector != Vec3{} ||
        (body.rotation.form == RotationSpec::Form::Quaternion && body.rotation.scalar != 0);
    return body.type && (body.size || body.length) && hasRotation && particleCount(body) <= mostParticles;
}

/// The box is in the axes in which the body has this pose. A particle on a face is inside, despite rounding.
HeldParticles particlesInBox(const SoftBodySpec& body, const Pose& pose, Vec3 low, Vec3 high) {
    constexpr Vec3 ones{1, 1, 1};
    const double reach = length(extentOf(body));
    const double slack = 1e-9 * reach + 1e-14 * largest(abs(pose.position));
    low = max(low - pose.position - ones * slack, ones * -reach);
    high = min(high - pose.position + ones * slack, ones * reach);

    // Only the particles within the box's bounds along the body's own axes need be tried.
    const Vec3 centre = unrotate(pose.rotation, (low + high) / 2);
    Vec3 half;
    for (int axis = 0; axis < 3; ++axis) {
        Vec3 edge;
        edge[axis] = (high[axis] - low[axis]) / 2;
        half += abs(unrotate(pose.rotation, edge));
    }
    const ParticleGrid grid(body);
    const GridPoint first = grid.nearest(centre - half);
    const GridPoint last = grid.nearest(centre + half);

    HeldParticles held;
    double weight = 0;
    for (GridPoint at = first; at[2] <= last[2]; ++at[2]) {
        for (at[1] = first[1]; at[1] <= last[1]; ++at[1]) {
            for (at[0] = first[0]; at[0] <= last[0]; ++at[0]) {
                const Vec3 place = rotate(pose.rotation, grid.placeOf(at));
                if (largest(max(low - place, place - high)) > 0)
                    continue;
                held.numbers.push_back(grid.numberOf(at));
                held.centre += grid.placeOf(at) * grid.weightOf(at);
                weight += grid.weightOf(at);
            }
        }
    }
    if (weight > 0)
        held.centre = held.centre / weight;
    return held;
}

} // namespace

std::optional<HeldParticles> particlesIn(const RegionSpec& region, const SoftBodySpec& body) {
    if (!canBeMeshed(body))
        return std::nullopt;
    const Pose pose = region.world ? Pose{body.position, rotationOf(body.rotation)} : Pose{};
    if (region.kind == RegionKind::Box && region.min && region.max && largest(*region.min - *region.max) <= 0)
        return particlesInBox(body, pose, *region.min, *region.max);
    if (region.kind != RegionKind::Nearest || !region.point)
        return std::nullopt;
    const ParticleGrid grid(body);
    const GridPoint at = grid.nearest(unrotate(pose.rotation, *region.point - pose.position));
    return HeldParticles{{grid.numberOf(at)}, grid.placeOf(at)};
}

} // namespace ferretsim
