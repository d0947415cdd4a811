// The joints that hold the tree together.
#pragma once

#include "exchange/mjcf/bodies.hpp"
#include "exchange/mjcf/joint_plan.hpp"

namespace ferretsim::mjcf {

/// `other` is empty for the world.
Written jointBetween(const std::string& name, const char* type, const std::string& self,
                     const std::string& other, Place place);

/// A list of the tree's own joints, and of those that fix the pieces of a link to each other.
Written writeJoints(const Tree& tree, const Links& links, const Contacts& contacts, JointPlans& plans,
                    Bodies& bodies);

} // namespace ferretsim::mjcf
