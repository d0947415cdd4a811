#pragma once

#include "level/check/joint_ends.hpp"
#include "model/model.hpp"

namespace ferretsim {

/// Fills the joints, their designs, their order and their settings, in a model that has its bodies.
void compileJoints(const Level& level, const JointEnds& ends, Model& model);

} // namespace ferretsim
