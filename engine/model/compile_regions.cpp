#include "model/compile_regions.hpp"

#include "level/check/joint_ends.hpp"

#include <algorithm>
#include <set>

namespace ferretsim {

void findRegions(const Level& level, Model& model) {
    if (level.softBodies.empty() || level.joints.empty())
        return;
    const BodyNames bodies(level);
    Diagnostics reported; // by checkLevel
    const std::vector<MarkerMount> mounts = resolveMarkers(level, bodies, reported);
    const JointEnds ends(level, bodies, mounts);

    std::set<std::pair<Index, std::vector<Index>>> regions;
    for (const JointSpec& joint : level.joints) {
        const ResolvedJoint resolved = ends.resolve(joint);
        if (resolved.heldA)
            regions.emplace(resolved.bodyA - bodies.rankOfSoft(0), resolved.heldA->numbers);
        if (resolved.heldB)
            regions.emplace(resolved.bodyB - bodies.rankOfSoft(0), resolved.heldB->numbers);
    }
    for (const auto& [soft, particles] : regions)
        model.softBodies[soft].regions.emplace_back().particles = particles;
}

SoftRegion& regionHolding(const std::vector<Index>& particles, SoftBody& soft) {
    return *std::ranges::lower_bound(soft.regions, particles, {}, &SoftRegion::particles);
}

} // namespace ferretsim
