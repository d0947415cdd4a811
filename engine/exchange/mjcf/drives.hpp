// How a joint is given the force of its actuators. Feedback goes through the solver's own springs and
// dampers, which are stable at any gain, as a force that is held through each step would not be.
#pragma once

#include "exchange/mjcf/joint_plan.hpp"

namespace ferretsim::mjcf {

/// At the joint, it gives gain × control + bias − stiffness × position − damping × velocity, within `force`.
struct Servo {
    std::string control; ///< an expression
    double gain = 1;
    double bias = 0;
    double stiffness = 0;
    double damping = 0;
    Interval force{};
};

/// The expression, kept within the range.
std::string clampedText(const std::string& expression, const Interval& range);

/// `total` bounds the sum of their forces. Adds to the level's `controls`.
void driveJoint(std::vector<Servo> servos, const Interval& total, JointPlan& plan, Written& controls);

} // namespace ferretsim::mjcf
