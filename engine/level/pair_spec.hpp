#pragma once

#include "level/source.hpp"

#include <array>
#include <optional>
#include <string>

namespace ferretsim {

/// Kinetic over static friction, where only the static is given.
inline constexpr double kineticShare = 0.8;

/// An entry of `materialPairs`, or a line of the material file.
struct PairSpec {
    Source source;
    std::array<std::string, 2> between;
    std::optional<double> friction;
    std::optional<double> kineticFriction; ///< as written; see kineticFrictionOf
    std::optional<double> restitution;
    std::optional<double> rollingFriction;
    std::optional<double> pivotFriction;
    std::optional<double> softness; ///< a material file's may be above 1, which acts as 1
    std::optional<double> contactStiffness;
    std::optional<double> contactDamping;
};

/// The kinetic friction that the entry sets, by that key or through `friction`.
inline std::optional<double> kineticFrictionOf(const PairSpec& pair) {
    return pair.kineticFriction || !pair.friction ? pair.kineticFriction : kineticShare * *pair.friction;
}

} // namespace ferretsim
