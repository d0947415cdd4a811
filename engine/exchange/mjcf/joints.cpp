#include "exchange/mjcf/joints.hpp"

#include "exchange/mjcf/tidy.hpp"

#include <numbers>

namespace ferretsim::mjcf {
namespace {

void setUnlessZero(Written& object, const char* key, double value) {
    if (value != 0)
        object.set(key, tidy(value));
}

/// In the unit that the source wrote them in. A level has no open end, so that becomes a far one.
void setLimits(Written& written, const TreeJoint& joint, const Interval& range) {
    constexpr double far = 1e9;
    const bool inDegrees = joint.attributes.type != JointType::Slide && joint.source->compiler.usesDegrees;
    const double unit = inDegrees ? 180 / std::numbers::pi : 1;
    const double high = tidy(min(range.high * unit, far));
    const bool isBall = joint.attributes.type == JointType::Ball;
    if (isBall)
        written.set(inDegrees ? "swingLimitDegrees" : "swingLimit", high);
    written.set(inDegrees ? "limitsDegrees" : "limits",
                Written::listOf(std::array{isBall ? -high : tidy(max(range.low * unit, -far)), high}));
}

/// A ball's range is split into a swing and a twist. A limb swings its centre of mass, so that is the axis.
Vec3 axisOfBall(const TreeJoint& joint, const Link& link) {
    const Vec3 arm = tidy(link.mass.centre - joint.attributes.position);
    return arm == Vec3{} ? joint.attributes.axis : normalized(arm);
}

void setRotorAndFriction(Written& written, const TreeJoint& joint, const Options& options) {
    const JointAttributes& own = joint.attributes;
    const double friction = options.frictionLoss ? own.frictionLoss : 0;
    if (own.type >= JointType::Slide) {
        setUnlessZero(written, "armature", max(own.armature, 0.0));
        setUnlessZero(written, "friction", max(friction, 0.0));
    } else if (own.armature > 0 || friction > 0) {
        joint.element.warn("armature and frictionloss are carried over only on a hinge or a slide");
    }
}

void setJointKeys(Written& written, const Tree& tree, const Links& links, const JointPlans& plans,
                  Index index) {
    const TreeJoint& joint = tree.joints[index];
    const JointAttributes& own = joint.attributes;
    const JointPlan& plan = plans.all[index];
    if (tidy(own.position) != Vec3{})
        written.set("anchorSelf", tidy(own.position));
    if (own.type >= JointType::Slide) {
        written.set("axis", tidy(own.axis));
        setUnlessZero(written, "startPosition", own.reference);
    } else if (plan.range.isBounded()) {
        written.set("axis", tidy(axisOfBall(joint, links.holding(joint.body))));
    }
    if (plan.range.isBounded())
        setLimits(written, joint, plan.range);
    setUnlessZero(written, "stiffness", plan.stiffness);
    setUnlessZero(written, "restPosition", plan.stiffness > 0 ? plan.restPosition : 0);
    setUnlessZero(written, "damping", plan.damping);
    setRotorAndFriction(written, joint, tree.options);
    if (plan.motorMode != nullptr)
        written.set("motorMode", plan.motorMode);
    if (plan.maxForce)
        written.set("maxForce", tidy(*plan.maxForce));
    if (plan.leader != noIndex)
        written.set("follows", Written::object()
                                   .set("joint", plans.all[plan.leader].name)
                                   .set("ratio", tidy(plan.ratio))
                                   .set("offset", tidy(plan.offset, 1)));
}

/// It locks nothing, and so damps just what the joint beside it leaves free.
Written damperBeside(const TreeJoint& joint, const JointPlan& plan, const std::string& name,
                     const std::string& self, const std::string& other) {
    Written damper = jointBetween(name, "Generic", self, other, joint.element.place());
    if (tidy(joint.attributes.position) != Vec3{})
        damper.set("anchorSelf", tidy(joint.attributes.position));
    damper.set("damping", tidy(plan.separateDamping)).set("collide", true);
    return damper;
}

} // namespace

Written jointBetween(const std::string& name, const char* type, const std::string& self,
                     const std::string& other, Place place) {
    Written joint = Written::object(place);
    joint.set("name", name).set("jointType", type).set("entityId", self);
    if (!other.empty())
        joint.set("connectedEntityId", other);
    return joint;
}

Written writeJoints(const Tree& tree, const Links& links, const Contacts& contacts, JointPlans& plans,
                    Bodies& bodies) {
    constexpr std::array types{"Generic", "Ball", "Prismatic", "Hinge"};
    Written joints = Written::list();
    for (Index index = 1; index < countOf(links.all); ++index) {
        const Link& link = links.all[index];
        const TreeBody& body = tree.bodies[link.body];
        std::string above = bodies.nameOfLink(link.parent);
        for (const Index each : body.joints) {
            const TreeJoint& joint = tree.joints[each];
            const JointPlan& plan = plans.all[each];
            const std::string self =
                each == body.joints.back() ? bodies.nameOfLink(index) : bodies.addGimbal(joint, plan.name);
            Written written = jointBetween(plan.name, types[static_cast<std::size_t>(joint.attributes.type)],
                                           self, above, joint.element.place());
            setJointKeys(written, tree, links, plans, each);
            if (!above.empty() && !(tree.options.filtersParents && links.all[link.parent].isDynamic()))
                written.set("collide", true);
            if (joint.attributes.type != JointType::Free || plan.stiffness > 0 || plan.damping > 0)
                joints.add(std::move(written));
            if (plan.separateDamping > 0)
                joints.add(damperBeside(joint, plan, plans.names.claim(plan.name + "_damper"), self, above));
            above = self;
        }
        const std::vector<Index>& pieces = contacts.piecesOfLinks[index];
        for (std::size_t i = 1; i < pieces.size() && link.isDynamic(); ++i) {
            const std::string& name = bodies.nameOfPiece(pieces[i]);
            joints.add(
                jointBetween(plans.names.claim(name + "_weld"), "Fixed", name, above, body.element.place()));
        }
    }
    return joints;
}

} // namespace ferretsim::mjcf
