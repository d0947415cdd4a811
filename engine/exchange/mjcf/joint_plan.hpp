// What a joint of the tree is to be in the level. Equalities and actuators have their say before it is
// written.
#pragma once

#include "exchange/mjcf/links.hpp"

namespace ferretsim::mjcf {

struct JointPlan {
    std::string name;
    Interval range;
    double stiffness = 0;
    double damping = 0;
    double restPosition = 0;

    const char* motorMode = nullptr;
    std::optional<double> maxForce;
    double separateDamping = 0; ///< of a second joint, where a bounded motor has taken `damping`

    Index leader = noIndex; ///< the joint that it follows
    double ratio = 1;
    double offset = 0;
};

struct JointPlans {
    JointPlans(const Tree& tree, const Links& links);

    std::vector<JointPlan> all; ///< in the order of the tree's joints
    UniqueNames names;          ///< of all the level's joints
};

} // namespace ferretsim::mjcf
