#include "dynamics/linkage/linkage.hpp"

#include "dynamics/constraints/joint_setup.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

Index linkageNodeOf(const Island& island, Index body) {
    return body < island.model->dynamicCount ? island.places[body] : countOf(island.bodies);
}

/// All that lanes must have in common, of one joint.
struct JointPattern {
    Index nodeA = 0;
    Index nodeB = 0;
    RowCodes rows{};

    auto operator<=>(const JointPattern&) const = default;
};

JointPattern patternOf(const Island& island, Index joint) {
    const Joint& ends = island.model->joints[joint];
    return {linkageNodeOf(island, ends.bodyA), linkageNodeOf(island, ends.bodyB),
            rowCodesOf(*island.model, *island.state, joint)};
}

bool onlyLocks(const Island& island, Index joint) {
    const Model& model = *island.model;
    const JointSettings& settings = island.state->settings.joints[joint];
    const RowCodes& codes = rowCodesOf(model, *island.state, joint);
    const Index last = lastBodyOf(model.joints[joint]);
    const auto locks = [&](Coordinate coordinate) {
        return std::ranges::find(codes, RowKind{coordinate, Role::Lock}.code()) != codes.end();
    };
    // Where the axis may swing, a twist is about none of frame B's axes.
    return codes.front() != 0 && (locks(Coordinate::SwingY) || !locks(Coordinate::Twist)) &&
           std::ranges::all_of(codes,
                               [](auto code) { return code == 0 || RowKind::of(code).role == Role::Lock; }) &&
           min(settings.breakForce, settings.breakTorque) == infinity &&
           (last < model.dynamicCount || isFixedEnd(model, last));
}

bool movesFreely(const Island& island, Index body) {
    const MassAndDrag<double>& response = island.model->bodies[body].response;
    return smallest(response.inverseMass) > 0 && smallest(response.freeRotation) > 0 &&
           !isInFlow(island, body);
}

} // namespace

// An island is connected, so it is a tree if it has no joint to spare.
bool isLinkage(const Island& island) {
    if (!island.pairs.empty() || island.hasSoftBodies || island.joints.empty() ||
        island.joints.size() > island.bodies.size())
        return false;
    const auto isInner = [&](Index joint) {
        return lastBodyOf(island.model->joints[joint]) < island.model->dynamicCount;
    };
    return std::ranges::count_if(island.joints, isInner) + 1 == std::ssize(island.bodies) &&
           std::ranges::all_of(island.joints, [&](Index joint) { return onlyLocks(island, joint); }) &&
           std::ranges::all_of(island.bodies, [&](Index body) { return movesFreely(island, body); });
}

std::strong_ordering comparePatterns(const Island& a, const Island& b) {
    std::strong_ordering order = a.joints.size() <=> b.joints.size();
    if (std::is_eq(order))
        order = a.bodies.size() <=> b.bodies.size();
    for (std::size_t i = 0; std::is_eq(order) && i < a.joints.size(); ++i)
        order = patternOf(a, a.joints[i]) <=> patternOf(b, b.joints[i]);
    return order;
}

std::span<const Branch> Tree::branchesOf(const Island& island) {
    edges_.clear();
    for (const Index joint : island.joints) {
        const JointPattern pattern = patternOf(island, joint);
        edges_.push_back({pattern.nodeA, pattern.nodeB});
    }
    branches_.clear();
    for (const auto [place, leaf, stem] : peeling_.peel(countOf(island.bodies), edges_)) {
        const JointPattern pattern = patternOf(island, island.joints[place]);
        Branch branch{place, pattern.nodeA, pattern.nodeB, leaf == pattern.nodeA};
        for (int row = 0; pattern.rows[row] != 0; ++row)
            branch.free[static_cast<int>(RowKind::of(pattern.rows[row]).coordinate)] = false;
        branches_.push_back(branch);
    }
    return branches_;
}

LinkageBody<double> loadLinkageBody(const Island& island, Index node) {
    const Index index = island.bodies[node];
    const Body& body = island.model->bodies[index];
    const State& state = *island.state;
    return {.pose = asFrame(poseOf(state.bodies[index])),
            .velocity = velocityOf(state.bodies[index]),
            .pathLength = state.activity[index].pathLength,
            .turned = state.activity[index].turned,
            .response = body.response,
            .load = steadyLoadOn(*island.model, state.settings, index),
            .mass = body.mass,
            .inertia = body.inertia,
            .turningRadius = body.turningRadius,
            .leash = leashOf(island, index)};
}

LinkageJoint<double> loadLinkageJoint(const Island& island, const Branch& branch) {
    const Index index = island.joints[branch.place];
    const JointState& state = island.state->joints[index];
    const JointRows rows = rowsOf(*island.model, *island.state, index);
    JointSetup<double> setup = setupOf(island, index, rows, 0);
    easeMisalignment(setup, island, index, rows);
    return {setup.frameA, setup.frameB, state.twist, state.tension, carriedBefore(island, index), {}};
}

void recordLinkageJoint(const Island& island, const Branch& branch, const Wrench<double>& load) {
    noteJointLoad(island.state->loads.joints[island.joints[branch.place]], load.linear, load.angular, 0, 0);
}

void recordLinkageBody(const Island& island, Index node, const Frame<double>& pose,
                       const Twist<double>& before, const Twist<double>& after, double seconds) {
    noteAcceleration(*island.model, *island.state, island.bodies[node],
                     {{}, {}, before.linear, before.angular},
                     {{}, pose.rotation, after.linear, after.angular}, seconds);
}

void storeLinkageBody(const Island& island, Index node, const LinkageBody<double>& body) {
    const Index index = island.bodies[node];
    island.state->bodies[index] = {body.pose.position, body.pose.rotation, body.velocity.linear,
                                   body.velocity.angular};
    Activity& activity = island.state->activity[index];
    activity.pathLength = body.pathLength;
    activity.turned = body.turned;
    activity.steady = activity.balanced = activity.inPile = false;
}

void storeLinkageJoint(const Island& island, const Branch& branch, const LinkageJoint<double>& joint) {
    JointState& state = island.state->joints[island.joints[branch.place]];
    for (int coordinate = 0; coordinate < 6; ++coordinate)
        if (!branch.free[coordinate])
            state.forces[lockForceIndex(coordinate)] =
                (coordinate < 3 ? joint.forces.linear : joint.forces.angular)[coordinate % 3];
    state.load = joint.held * (1 / (secondsIntoStep(island) + island.seconds));
    state.tension = joint.tension;
    state.twist = joint.twist;
}

} // namespace ferretsim
