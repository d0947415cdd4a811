#include "dynamics/joints/pattern_cache.hpp"

namespace ferretsim {
namespace {

/// The most work, in pairs of joints, that a factorisation may take: some for each joint, and a good deal
/// in any case. Beyond that sweeps are hundreds of times quicker, but they cannot hold a soft body.
std::size_t workBudgetFor(const Island& island) {
    return (island.hasSoftBodies ? 3'000'000 : 400'000) + 100 * island.joints.size();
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
    // What else the pattern depends on goes last, as one more shape.
    shapes_.push_back({countOf(island.bodies), nodes_.count(), island.hasSoftBodies});

    static_assert(std::has_unique_object_representations_v<JointShape>);
    key_.assign(reinterpret_cast<const char*>(shapes_.data()), shapes_.size() * sizeof(JointShape));
    auto found = patterns_.find(key_);
    if (found == patterns_.end()) {
        shapes_.pop_back();
        Cached made{JointPattern::of(shapes_, countOf(island.bodies), nodes_.count(), workBudgetFor(island))};
        found = patterns_.emplace(key_, std::move(made)).first;
    }
    found->second.lastUse = step_;
    return found->second.pattern ? &*found->second.pattern : nullptr;
}

} // namespace ferretsim
