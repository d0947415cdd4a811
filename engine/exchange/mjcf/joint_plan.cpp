#include "exchange/mjcf/joint_plan.hpp"

#include "exchange/mjcf/bodies.hpp"

namespace ferretsim::mjcf {
namespace {

/// Gives the joint alone that time constant and that damping ratio.
void tuneSpring(const Tree& tree, const Links& links, const TreeJoint& joint, JointPlan& plan) {
    const auto [seconds, ratio] = joint.attributes.springDamper;
    if (seconds <= 0 || ratio <= 0)
        return;
    const double inertia = links.inertiaAt(joint);
    plan.stiffness = inertia / (seconds * seconds * ratio * ratio);
    plan.damping = 2 * inertia / seconds;
    const Link& link = links.holding(joint.body);
    if (link.carriesOthers || links.all[link.parent].isDynamic() ||
        tree.bodies[joint.body].joints.size() > 1 || joint.attributes.type < JointType::Slide)
        joint.element.warn("springdamper is worked out as if the other joints were held, so it is stiffer "
                           "than in MuJoCo; give stiffness and damping instead");
}

} // namespace

JointPlans::JointPlans(const Tree& tree, const Links& links) {
    for (const TreeJoint& joint : tree.joints) {
        JointPlan& plan = all.emplace_back();
        plan.name = joint.name.empty() ? "" : names.claim(nameInLevel(joint.name));
        plan.range = tree.options.limits ? joint.range : Interval{};
        plan.stiffness = joint.attributes.stiffness;
        plan.damping = joint.attributes.damping;
        tuneSpring(tree, links, joint, plan);
        plan.stiffness = tree.options.springs ? plan.stiffness : 0;
        plan.damping = tree.options.dampers ? plan.damping : 0;
        plan.restPosition = joint.attributes.type >= JointType::Slide ? joint.attributes.springReference : 0;
    }
    for (std::size_t joint = 0; joint < all.size(); ++joint)
        if (all[joint].name.empty())
            all[joint].name = names.claim("joint" + std::to_string(joint));
}

} // namespace ferretsim::mjcf
