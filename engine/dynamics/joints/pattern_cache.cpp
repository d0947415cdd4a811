#include "dynamics/joints/pattern_cache.hpp"

namespace ferretsim {
namespace {

const std::array<std::uint8_t, JointRows::capacity>& rowCodesOf(const Model& model, State& state,
                                                                Index joint) {
    auto& codes = state.joints[joint].rowCodes;
    if (codes.front() == 0) {
        const JointRows rows = rowsOf(model, state, joint);
        for (int row = 0; row < rows.count; ++row)
            codes[row] = rows.rows[row].kind.code();
    }
    return codes;
}

} // namespace

void PatternCache::nextStep() {
    constexpr std::uint64_t stepsKept = 8;
    ++step_;
    std::erase_if(patterns_, [&](const auto& entry) { return entry.second.lastUse + stepsKept < step_; });
}

const JointPattern* PatternCache::patternOf(const Island& island) {
    if (island.joints.empty())
        return nullptr;
    nodes_.build(island);
    shapes_.clear();
    for (const Index index : island.joints) {
        const Joint& joint = island.model->joints[index];
        JointShape& shape =
            shapes_.emplace_back(JointShape{nodes_.nodeOf(joint.bodyA), nodes_.nodeOf(joint.bodyB)});
        for (const std::uint8_t code : rowCodesOf(*island.model, *island.state, index))
            if (code != 0)
                shape.rows[shape.rowCount++] = RowKind::ofCode(code);
    }
    // The numbers of nodes go last, as a shape without rows.
    shapes_.push_back({countOf(island.bodies), nodes_.count()});

    static_assert(std::has_unique_object_representations_v<JointShape>);
    key_.assign(reinterpret_cast<const char*>(shapes_.data()), shapes_.size() * sizeof(JointShape));
    auto found = patterns_.find(key_);
    if (found == patterns_.end()) {
        shapes_.pop_back();
        found =
            patterns_.emplace(key_, Cached{JointPattern::of(shapes_, countOf(island.bodies), nodes_.count())})
                .first;
    }
    found->second.lastUse = step_;
    return found->second.pattern ? &*found->second.pattern : nullptr;
}

} // namespace ferretsim
