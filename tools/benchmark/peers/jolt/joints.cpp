#include "jolt/world.hpp"

#include <Jolt/Physics/Constraints/DistanceConstraint.h>
#include <Jolt/Physics/Constraints/FixedConstraint.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>
#include <Jolt/Physics/Constraints/SliderConstraint.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>

namespace peers {

namespace {

JPH::SpringSettings spring(const Joint& j) {
    // Jolt takes zero stiffness to mean rigid.
    return {JPH::ESpringMode::StiffnessAndDamping, float(std::max(j.stiffness, 1e-6)), float(j.damping)};
}

/// An anchor, the joint's axis and a direction across it, in world space.
std::tuple<JPH::Vec3, JPH::Vec3, JPH::Vec3> frame(Pose f) {
    return {toJolt(f.p), toJolt(f.q * Vec3{0, 0, 1}), toJolt(f.q * Vec3{1, 0, 0})};
}

JPH::EMotorState motorState(const Joint& j) {
    if (j.drive == Drive::None)
        return JPH::EMotorState::Off;
    return j.drive == Drive::Velocity ? JPH::EMotorState::Velocity : JPH::EMotorState::Position;
}

} // namespace

template <class Settings>
void JoltWorld::setLimitsAndMotor(Settings& s, const Joint& j) const {
    if (j.limits) {
        s.mLimitsMin = float((*j.limits)[0]);
        s.mLimitsMax = float((*j.limits)[1]);
        if (s.mLimitsMin > 0 || s.mLimitsMax < 0)
            unsupported("joint limits that exclude zero");
    }
    s.mMotorSettings.SetForceLimit(float(j.maxForce.value_or(unlimited)));
    s.mMotorSettings.SetTorqueLimit(float(j.maxForce.value_or(unlimited)));
    const JPH::SpringSettings firm(JPH::ESpringMode::FrequencyAndDamping,
                                   float(level_.rate * collisionSteps_ / 2), 1);
    s.mMotorSettings.mSpringSettings = j.drive == Drive::Spring ? spring(j) : firm;
}

template <class Constraint>
Constraint* JoltWorld::attach(const JPH::TwoBodyConstraintSettings& settings, LiveJoint& live) {
    const Joint& j = *live.joint;
    auto* constraint = settings.Create(j.a < 0 ? JPH::Body::sFixedToWorld : *bodies_[j.a], *bodies_[j.b]);
    system_.AddConstraint(constraint);
    live.constraints.push_back(constraint);
    return static_cast<Constraint*>(constraint);
}

void JoltWorld::addFixed(LiveJoint& live, Pose a, Pose b) {
    JPH::FixedConstraintSettings s;
    std::tie(s.mPoint1, s.mAxisX1, s.mAxisY1) = frame(a);
    std::tie(s.mPoint2, s.mAxisX2, s.mAxisY2) = frame(b);
    auto* c = attach<JPH::FixedConstraint>(s, live);
    live.impulse = [c] {
        return Impulse(c->GetTotalLambdaPosition().Length(), c->GetTotalLambdaRotation().Length());
    };
}

void JoltWorld::addHinge(LiveJoint& live, Pose a, Pose b) {
    const Joint& j = *live.joint;
    JPH::HingeConstraintSettings s;
    std::tie(s.mPoint1, s.mHingeAxis1, s.mNormalAxis1) = frame(a);
    std::tie(s.mPoint2, s.mHingeAxis2, s.mNormalAxis2) = frame(b);
    setLimitsAndMotor(s, j);
    auto* c = attach<JPH::HingeConstraint>(s, live);
    c->SetMotorState(motorState(j));
    c->SetTargetAngularVelocity(float(j.target));
    c->SetTargetAngle(float(j.target));
    live.impulse = [c] {
        return Impulse(c->GetTotalLambdaPosition().Length(),
                       std::hypot(c->GetTotalLambdaRotation()[0], c->GetTotalLambdaRotation()[1],
                                  c->GetTotalLambdaRotationLimits() + c->GetTotalLambdaMotor()));
    };
}

void JoltWorld::addPrismatic(LiveJoint& live, Pose a, Pose b) {
    const Joint& j = *live.joint;
    JPH::SliderConstraintSettings s;
    std::tie(s.mPoint1, s.mSliderAxis1, s.mNormalAxis1) = frame(a);
    std::tie(s.mPoint2, s.mSliderAxis2, s.mNormalAxis2) = frame(b);
    setLimitsAndMotor(s, j);
    auto* c = attach<JPH::SliderConstraint>(s, live);
    c->SetMotorState(motorState(j));
    c->SetTargetVelocity(float(j.target));
    c->SetTargetPosition(float(j.target));
    live.impulse = [c] {
        return Impulse(std::hypot(c->GetTotalLambdaPosition()[0], c->GetTotalLambdaPosition()[1],
                                  c->GetTotalLambdaPositionLimits() + c->GetTotalLambdaMotor()),
                       c->GetTotalLambdaRotation().Length());
    };
}

void JoltWorld::addLimitedBall(LiveJoint& live, Pose a, Pose b) {
    const Joint& j = *live.joint;
    JPH::SwingTwistConstraintSettings s;
    std::tie(s.mPosition1, s.mTwistAxis1, s.mPlaneAxis1) = frame(a);
    std::tie(s.mPosition2, s.mTwistAxis2, s.mPlaneAxis2) = frame(b);
    s.mNormalHalfConeAngle = s.mPlaneHalfConeAngle = float(j.swingLimit.value_or(pi));
    s.mTwistMinAngle = float(j.limits ? (*j.limits)[0] : -pi);
    s.mTwistMaxAngle = float(j.limits ? (*j.limits)[1] : pi);
    auto* c = attach<JPH::SwingTwistConstraint>(s, live);
    live.impulse = [c] {
        return Impulse(
            c->GetTotalLambdaPosition().Length(),
            std::hypot(c->GetTotalLambdaTwist(), c->GetTotalLambdaSwingY(), c->GetTotalLambdaSwingZ()));
    };
}

void JoltWorld::addBall(LiveJoint& live, Pose a, Pose b) {
    JPH::PointConstraintSettings s;
    s.mPoint1 = toJolt(a.p);
    s.mPoint2 = toJolt(b.p);
    auto* c = attach<JPH::PointConstraint>(s, live);
    live.impulse = [c] { return Impulse(c->GetTotalLambdaPosition().Length(), 0); };
}

/// A soft distance constraint for the spring and a hard one for its limits.
void JoltWorld::addSpring(LiveJoint& live, Pose a, Pose b) {
    const Joint& j = *live.joint;
    const auto distance = [&](double low, double high, JPH::SpringSettings softness) {
        JPH::DistanceConstraintSettings s;
        s.mPoint1 = toJolt(a.p);
        s.mPoint2 = toJolt(b.p);
        s.mMinDistance = float(low);
        s.mMaxDistance = float(high);
        s.mLimitsSpringSettings = softness;
        return attach<JPH::DistanceConstraint>(s, live);
    };
    auto* soft = j.drive == Drive::Spring ? distance(j.target, j.target, spring(j)) : nullptr;
    auto* hard = j.limits ? distance((*j.limits)[0], (*j.limits)[1], {}) : nullptr;
    live.impulse = [=] {
        return Impulse(std::abs((soft ? soft->GetTotalLambdaPosition() : 0) +
                                (hard ? hard->GetTotalLambdaPosition() : 0)),
                       0);
    };
}

void JoltWorld::addJoint(const Joint& j) {
    const Pose a = level_.startPose(j.a) * j.frameA;
    const Pose b = level_.startPose(j.b) * j.frameB;
    LiveJoint live{&j, {}, {}};
    if (j.type == JointType::Fixed)
        addFixed(live, a, b);
    else if (j.type == JointType::Hinge)
        addHinge(live, a, b);
    else if (j.type == JointType::Prismatic)
        addPrismatic(live, a, b);
    else if (j.type == JointType::Spring)
        addSpring(live, a, b);
    else if (j.limits || j.swingLimit)
        addLimitedBall(live, a, b);
    else
        addBall(live, a, b);
    if (!j.collide)
        filter_->jointed.insert(std::minmax(j.a, j.b));
    if (j.breakable())
        breakable_.push_back(std::move(live));
}

} // namespace peers
