// Equality constraints, which become gears and joints that close loops.
#pragma once

#include "exchange/mjcf/joints.hpp"

namespace ferretsim::mjcf {

/// The <joint> equalities. It also warns of the kinds that are not carried over.
void planGears(const Tree& tree, JointPlans& plans);

/// The <connect> and <weld> equalities.
void addLoopJoints(const Tree& tree, const Links& links, JointPlans& plans, Bodies& bodies, Written& joints);

} // namespace ferretsim::mjcf
