#pragma once

#include "level/spec/materials.hpp"
#include "support/index.hpp"

#include <unordered_map>
#include <vector>

namespace ferretsim {

/// What two materials do to each other, before any friction scope.
struct PairCoefficients {
    double staticFriction = 0;
    double kineticFriction = 0;
    double restitution = 0;
    double rollingFriction = 0;
    double pivotFriction = 0;
    double softness = 1;
    double stiffness = infinity; ///< N/m; finite if the contact gives
    double damping = 0;          ///< N·s/m
};

/// With few materials every pair is stored. With many, only the pairs that the level lists are, and the
/// rest are combined when they are asked for; the bits are the same either way.
class PairTable {
public:
    /// Starts afresh, with every pair combined from its two materials.
    void assign(const std::vector<Material>& materials, const CombineRules& rules);

    /// Replaces those of a pair's coefficients that the entry sets.
    void replace(Index materialA, Index materialB, const PairSpec& entry);

    /// The first material is a dynamic body's.
    [[nodiscard]] PairCoefficients between(Index materialA, Index materialB, bool bothDynamic) const {
        PairCoefficients pair = everyPair_.empty() ? listedOrCombined(materialA, materialB, bothDynamic)
                                                   : everyPair_[slotOf(materialA, materialB, bothDynamic)];
        if (pair.staticFriction < pair.kineticFriction)
            pair.staticFriction = pair.kineticFriction;
        return pair;
    }

    /// False if every pair is rigid.
    [[nodiscard]] bool mayGive() const { return mayGive_; }

    [[nodiscard]] const Material& material(Index index) const { return materials_[index]; }

private:
    [[nodiscard]] std::size_t slotOf(Index a, Index b, bool bothDynamic) const {
        return (a * materials_.size() + b) * 2 + (bothDynamic ? 1 : 0);
    }
    [[nodiscard]] PairCoefficients combined(Index a, Index b, bool bothDynamic) const;
    [[nodiscard]] PairCoefficients listedOrCombined(Index a, Index b, bool bothDynamic) const;
    PairCoefficients& stored(Index a, Index b, bool bothDynamic);

    std::vector<Material> materials_;
    CombineRules rules_;
    bool mayGive_ = false;
    std::vector<PairCoefficients> everyPair_;
    std::unordered_map<std::size_t, PairCoefficients> listedPairs_;
};

} // namespace ferretsim
