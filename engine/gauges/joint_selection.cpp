#include "gauges/joint_selection.hpp"

#include "level/types/list_types.hpp"

#include <numeric>

namespace ferretsim {

std::vector<Index> allJoints(const Level& level) {
    std::vector<Index> ranks(level.joints.size());
    std::iota(ranks.begin(), ranks.end(), 0);
    return ranks;
}

std::vector<Index> jointsNamed(const Level& level, const PathStep& name) {
    try {
        if (name.kind == PathStep::Kind::Number)
            return {positionIn(level.joints.size(), name)};
        return selectByName(level.joints, name);
    } catch (const PathMismatch& mismatch) {
        throw InputError(mismatch.what());
    }
}

std::vector<Index> jointsMatching(const Level& level, const PathStep& name) {
    std::vector<Index> ranks = allJoints(level);
    std::erase_if(ranks, [&](Index rank) { return !name.matches(level.joints[rank].name); });
    return ranks;
}

} // namespace ferretsim
