#include "simulation/joint_placing.hpp"

#include "collision/disturb.hpp"
#include "dynamics/constraints/joint_reading.hpp"
#include "dynamics/constraints/joint_rows.hpp"
#include "math/elementary.hpp"
#include "simulation/adjust.hpp"
#include "support/disjoint_sets.hpp"
#include "support/text.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

/// How the bodies on one side of a joint move when its position grows by one.
struct JointSide {
    std::vector<Index> bodies; ///< none if the joint is in a loop
    Index base = noIndex;      ///< the end that stays
    Vec3 anchor;
    Vec3 slide;
    Vec3 turn; ///< about the anchor

    [[nodiscard]] Vec3 rateAt(const Vec3& point) const { return slide + cross(turn, point - anchor); }
};

BodyState jointEndOf(const State& state, Index body) {
    return body == noIndex ? BodyState{} : state.bodies[body];
}

/// A Spring fixes nothing, so it closes no loop. All that is not dynamic counts as the ground.
JointSide freeSideOf(const Model& model, const State& state, Index joint) {
    const Index ground = model.dynamicCount;
    DisjointSets linked;
    linked.reset(ground + 1);
    for (Index other = 0; other < countOf(model.joints); ++other)
        if (const Joint& link = model.joints[other];
            other != joint && state.joints[other].built && link.kind != JointKind::Spring)
            linked.join(std::min(link.bodyA, ground), std::min(link.bodyB, ground));

    const Joint& ends = model.joints[joint];
    const Index rootA = linked.rootOf(std::min(ends.bodyA, ground));
    const Index rootB = linked.rootOf(std::min(ends.bodyB, ground));
    const bool movesA = rootA != linked.rootOf(ground);
    JointSide side;
    side.base = movesA ? ends.bodyB : ends.bodyA;
    for (Index body = 0; body < ground && rootA != rootB; ++body)
        if (linked.rootOf(body) == (movesA ? rootA : rootB))
            side.bodies.push_back(body);

    const JointRows rows = rowsOf(model, state, joint);
    const Pose a = poseOf(jointEndOf(state, ends.bodyA)) * rows.frameA;
    const Pose b = poseOf(jointEndOf(state, ends.bodyB)) * rows.frameB;
    const double sign = movesA ? 1 : -1;
    const Vec3 offset = a.position - b.position;
    side.anchor = a.position;
    if (rows.position == Coordinate::Twist) // about a's own axis, which leaves the swing as it is
        side.turn = axesOf(a.rotation).x * sign;
    else if (rows.position < Coordinate::Twist)
        side.slide = axesOf(b.rotation)[static_cast<int>(rows.position)] * sign;
    else
        side.slide = (length(offset) > 0 ? offset / length(offset) : axesOf(b.rotation).x) * sign;
    return side;
}

bool breaksLock(const JointSide& side, const Body& body, const BodyState& now) {
    constexpr double rounding = 1e-9;
    const Vec3 rate = side.rateAt(now.position);
    for (int axis = 0; axis < 3; ++axis)
        if ((body.response.inverseMass[axis] == 0 && abs(rate[axis]) > rounding) ||
            (body.response.freeRotation[axis] == 0 && abs(side.turn[axis]) > rounding))
            return true;
    return false;
}

const char* obstacleTo(const Model& model, const State& state, Index joint) {
    if (!state.joints[joint].built)
        return "is broken, disabled or not built";
    if (model.joints[joint].kind == JointKind::Fixed)
        return "is Fixed, and so has no position";
    if (const Coordinate position = rowsOf(model, state, joint).position;
        position == Coordinate::SwingY || position == Coordinate::SwingZ)
        return "has a swing as its position; set its body's rotation";
    const JointSide side = freeSideOf(model, state, joint);
    if (side.bodies.empty())
        return "is in a loop of joints, so it cannot move alone; set the poses of its bodies";
    for (const Index body : side.bodies) {
        if (model.bodies[body].soft != noIndex)
            return "carries a soft body";
        if (breaksLock(side, model.bodies[body], state.bodies[body]))
            return "would move a body along an axis that is locked";
    }
    return nullptr;
}

/// The joint and those that are in mesh with it, each with how far it goes while that one goes by 1.
std::vector<std::pair<Index, double>> gearTrainOf(const Model& model, const State& state, Index joint) {
    std::vector<std::pair<Index, double>> train{{joint, 1}};
    for (std::size_t next = 0; next < train.size(); ++next) {
        const auto [from, share] = train[next];
        for (const Gear& gear : model.gears) {
            const Index other = gear.leader == from ? gear.follower : gear.leader;
            if ((gear.leader == from || gear.follower == from) && gear.ratio != 0 &&
                state.joints[other].built &&
                std::ranges::count(train, other, &std::pair<Index, double>::first) == 0)
                train.emplace_back(other, gear.leader == from ? share * gear.ratio : share / gear.ratio);
        }
    }
    return train;
}

/// The base's motion goes on under the moved bodies, and their motion relative to it turns with them.
void shiftJoint(const Model& model, State& state, Index joint, double change) {
    const JointSide side = freeSideOf(model, state, joint);
    const BodyState base = jointEndOf(state, side.base);
    const bool turns = side.turn != Vec3{};
    const Vec3 sine = side.turn * portable::sin(change / 2);
    const Quat turn = turns ? Quat{sine.x, sine.y, sine.z, portable::cos(change / 2)} : Quat{};
    for (const Index body : side.bodies) {
        BodyState& now = state.bodies[body];
        const Vec3 relative = now.velocity - velocityAt(base, now.position - base.position);
        now.position = turns ? side.anchor + rotate(turn, now.position - side.anchor)
                             : now.position + side.slide * change;
        now.rotation = normalized(turn * now.rotation);
        now.velocity = velocityAt(base, now.position - base.position) + rotate(turn, relative);
        now.angularVelocity = base.angularVelocity + rotate(turn, now.angularVelocity - base.angularVelocity);
    }
    state.joints[joint].twist += turns ? change : 0;
    disturb(model, state, side.bodies);
}

void speedUpJoint(const Model& model, State& state, Index joint, double change) {
    const JointSide side = freeSideOf(model, state, joint);
    for (const Index body : side.bodies) {
        BodyState& now = state.bodies[body];
        now.velocity += side.rateAt(now.position) * change;
        now.angularVelocity += side.turn * change;
        state.activity[body].wake();
    }
    state.joints[joint].rotorRate += change;
}

} // namespace

std::string explainUnplaceable(const Model& model, const State& state, Index joint, double value,
                               JointQuantity quantity) {
    if (model.joints[joint].kind == JointKind::Spring && quantity == JointQuantity::Position && value < 0)
        return "a Spring's length cannot be negative";
    for (const auto& [member, share] : gearTrainOf(model, state, joint))
        if (const char* obstacle = obstacleTo(model, state, member))
            return "the joint " + inQuotes(model.jointDesigns[member].name) + ' ' + obstacle;
    return "";
}

void placeJoint(const Model& model, State& state, Index joint, double value, JointQuantity quantity) {
    const JointReading now = readJoint(model, state, joint);
    const double change = value - (quantity == JointQuantity::Position ? now.position : now.velocity);
    if (change == 0)
        return;
    for (const auto& [member, share] : gearTrainOf(model, state, joint)) {
        (quantity == JointQuantity::Position ? shiftJoint : speedUpJoint)(model, state, member,
                                                                          change * share);
        wakeEndsOf(member, model, state);
    }
}

} // namespace ferretsim
