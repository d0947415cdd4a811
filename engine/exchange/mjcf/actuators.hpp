// Actuators, as parameters that the level's controls read.
#pragma once

#include "exchange/mjcf/joint_plan.hpp"

namespace ferretsim::mjcf {

struct Actuation {
    Written parameters = Written::object();
    Written controls = Written::object();
};

/// Gives the plans their motors.
Actuation planActuators(const Tree& tree, const Links& links, JointPlans& plans);

} // namespace ferretsim::mjcf
