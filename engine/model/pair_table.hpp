#pragma once

#include "support/index.hpp"

namespace ferretsim {

/// What two materials do to each other, before any friction scope.
struct PairCoefficients {
    double staticFriction = 0;
    double kineticFriction = 0;
    double restitution = 0;
    double rollingFriction = 0;
    double pivotFriction = 0;
    double softness = 1;
};

class PairTable {
public:
    /// The first material is a dynamic body's.
    [[nodiscard]] PairCoefficients between(Index materialA, Index materialB, bool bothDynamic) const;
};

} // namespace ferretsim
