#pragma once

#include "state/state.hpp"

namespace ferretsim {

struct JointReading {
    double position = 0; ///< m or radians
    double velocity = 0;
    double energy = 0;      ///< J in its springs
    double rotorEnergy = 0; ///< J in its armature
};

/// Of a joint that has been built, even if it has since let go.
JointReading readJoint(const Model& model, const State& state, Index joint);

} // namespace ferretsim
