#include "model/pair_table.hpp"

#include "math/scalar.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

/// Every pair of this many takes 32 kB, which stays in the nearest cache.
constexpr Index mostTabulatedMaterials = 16;

void applyEntry(const PairSpec& entry, PairCoefficients& pair) {
    pair.staticFriction = entry.friction.value_or(pair.staticFriction);
    pair.kineticFriction = kineticFrictionOf(entry).value_or(pair.kineticFriction);
    pair.restitution = entry.restitution.value_or(pair.restitution);
    pair.rollingFriction = entry.rollingFriction.value_or(pair.rollingFriction);
    pair.pivotFriction = entry.pivotFriction.value_or(pair.pivotFriction);
    pair.softness = min(entry.softness.value_or(pair.softness), 1.0);
    pair.stiffness = entry.contactStiffness.value_or(pair.stiffness);
    pair.damping = entry.contactDamping.value_or(pair.damping);
}

/// Stiffness and damping. In series each takes a share of the depth, and damps with the square of that share.
std::pair<double, double> inSeries(const Material& a, const Material& b) {
    if (max(a.contactStiffness, b.contactStiffness) == infinity) {
        const Material& softer = a.contactStiffness < b.contactStiffness ? a : b;
        return {softer.contactStiffness, softer.contactStiffness < infinity ? softer.contactDamping : 0};
    }
    const double stiffness = 1 / (1 / a.contactStiffness + 1 / b.contactStiffness);
    return {stiffness, a.contactDamping * square(stiffness / a.contactStiffness) +
                           b.contactDamping * square(stiffness / b.contactStiffness)};
}

} // namespace

void PairTable::assign(const std::vector<Material>& materials, const CombineRules& rules) {
    materials_ = materials;
    rules_ = rules;
    mayGive_ =
        std::ranges::any_of(materials, [](const Material& each) { return each.contactStiffness < infinity; });
    everyPair_.clear();
    listedPairs_.clear();
    const Index count = countOf(materials_);
    if (count > mostTabulatedMaterials)
        return;
    for (Index a = 0; a < count; ++a) {
        for (Index b = 0; b < count; ++b) {
            everyPair_.push_back(combined(a, b, false));
            everyPair_.push_back(combined(a, b, true));
        }
    }
}

void PairTable::replace(Index materialA, Index materialB, const PairSpec& entry) {
    mayGive_ = mayGive_ || entry.contactStiffness.has_value();
    for (const bool bothDynamic : {false, true}) {
        applyEntry(entry, stored(materialA, materialB, bothDynamic));
        applyEntry(entry, stored(materialB, materialA, bothDynamic));
    }
}

PairCoefficients PairTable::combined(Index a, Index b, bool bothDynamic) const {
    const Material& own = materials_[a];
    const Material& other = materials_[b];
    const auto combine = [&](CombineRule rule, double Material::*value, double Material::*weight) {
        return rule == CombineRule::Body && !bothDynamic
                   ? own.*value
                   : combineValues(rule, own.*value, own.*weight, other.*value, other.*weight);
    };
    const auto [stiffness, damping] = inSeries(own, other);
    return {combine(rules_.friction, &Material::staticFriction, &Material::frictionWeight),
            combine(rules_.friction, &Material::kineticFriction, &Material::frictionWeight),
            combine(rules_.restitution, &Material::restitution, &Material::restitutionWeight),
            max(own.rollingFriction, other.rollingFriction),
            max(own.pivotFriction, other.pivotFriction),
            min(own.softness, other.softness),
            stiffness,
            damping};
}

PairCoefficients PairTable::listedOrCombined(Index a, Index b, bool bothDynamic) const {
    const auto listed = listedPairs_.find(slotOf(a, b, bothDynamic));
    return listed != listedPairs_.end() ? listed->second : combined(a, b, bothDynamic);
}

PairCoefficients& PairTable::stored(Index a, Index b, bool bothDynamic) {
    const std::size_t slot = slotOf(a, b, bothDynamic);
    return everyPair_.empty() ? listedPairs_.try_emplace(slot, combined(a, b, bothDynamic)).first->second
                              : everyPair_[slot];
}

} // namespace ferretsim
