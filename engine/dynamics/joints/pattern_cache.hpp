#pragma once

#include "dynamics/exact/island_nodes.hpp"
#include "dynamics/joints/joint_pattern.hpp"

#include <string>
#include <unordered_map>

namespace ferretsim {

/// The joint patterns in use. Islands with the same joints between the same nodes get the same one.
class PatternCache {
public:
    /// Forgets the patterns that have not been asked for lately.
    void nextStep();

    /// Null if the island has no joints, or if they are too entangled to factor.
    const JointPattern* patternOf(const Island& island);

private:
    struct Cached {
        std::optional<JointPattern> pattern;
        std::uint64_t lastUse = 0;
    };

    std::unordered_map<std::string, Cached> patterns_; ///< by the bytes of their shapes
    std::uint64_t step_ = 0;
    IslandNodes nodes_;
    std::vector<JointShape> shapes_;
    std::string key_;
};

} // namespace ferretsim
