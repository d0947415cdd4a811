#include "dynamics/nodes/node_set.hpp"

#include "dynamics/nodes/free_rotation.hpp"
#include "dynamics/nodes/spatial_inertia.hpp"
#include "dynamics/settings.hpp"

#include <algorithm>

namespace ferretsim {

// By Cholesky's method. A locked axis leaves a pivot of rounding error, and so an empty column.
MassRoot MassRoot::of(const InverseMass<double>& mass) {
    constexpr double roundingShare = 1e-14;
    const auto rootOf = [](double pivot, double diagonal) {
        return pivot > diagonal * roundingShare ? sqrt(pivot) : 0;
    };
    const Sym3& k = mass.angular;
    MassRoot root;
    const bool even = mass.linear.x == mass.linear.y && mass.linear.x == mass.linear.z;
    root.linear.x = sqrt(mass.linear.x);
    root.linear.y = even ? root.linear.x : sqrt(mass.linear.y);
    root.linear.z = even ? root.linear.x : sqrt(mass.linear.z);
    const double perX = inverseOrZero(k.xx);
    const double yy = k.yy - k.xy * k.xy * perX;
    const double yz = k.yz - k.xy * k.xz * perX;
    const double perY = yy > k.yy * roundingShare ? 1 / yy : 0;
    root.xx = sqrt(k.xx);
    root.yx = k.xy * perX * root.xx;
    root.zx = k.xz * perX * root.xx;
    root.yy = rootOf(yy, k.yy);
    root.zy = yz * perY * root.yy;
    root.zz = rootOf(k.zz - k.xz * k.xz * perX - yz * yz * perY, k.zz);
    return root;
}

Twist<double> NodeMass::wetResponse(const Wrench<double>& wrench) const {
    return unstacked(wet->bath.mobility() * stacked(wrench));
}

void NodeSet::load(const Island& island) {
    island_ = &island;
    dynamicCount_ = countOf(island.bodies);
    nodes_.clear();
    nodes_.reserve(island.bodies.size() + 1);
    kinematicBodies_.clear();
    leastSize_ = infinity;
    fastestSpin_ = fastestTurning_ = 0;
    for (const Index body : island.bodies)
        add(body);
    nodes_.emplace_back();
    const auto include = [&](Index body) {
        if (body != noIndex && body >= island.model->dynamicCount &&
            island.model->bodies[body].motion == Motion::Kinematic && isAtRest(nodeOf(body))) {
            kinematicBodies_.push_back(body);
            add(body);
        }
    };
    for (const Index joint : island.joints) {
        include(island.model->joints[joint].bodyA);
        include(island.model->joints[joint].bodyB);
    }
    for (const Index pair : island.softPairs)
        include(island.state->pairs[pair].bodyB);
    for (const Index pair : island.pairs)
        include(island.state->pairs[pair].bodyB);
    hasBaths_ = !island.model->fluids.empty();
    if (!hasBaths_)
        return;
    baths_.resize(std::max<std::size_t>(baths_.size(), dynamicCount()));
    for (Index index = 0; index < dynamicCount(); ++index)
        baths_[index].bath.hold(*island.model, island.state->settings, island.bodies[index]);
    bathe(false);
}

void NodeSet::bathe(bool afterDrift) {
    for (Index index = 0; index < dynamicCount(); ++index) {
        const Index body = island_->bodies[index];
        if (island_->model->bodies[body].soft != noIndex)
            continue;
        Node& node = nodes_[index];
        Bath& bath = baths_[index].bath;
        if (afterDrift)
            node.velocity += unstacked(bath.moveTo(node.kinematics()));
        else
            bath.place(node.kinematics());
        if (bath.isWet()) {
            node.mass = {diagonalOf(bath.mobility().linear), bath.mobility().angular, &baths_[index]};
            node.load.acceleration = linearPart(bath.restingAcceleration());
        } else {
            node.takeOwnMass();
            node.load = steadyLoadOn(*island_->model, island_->state->settings, body);
        }
    }
}

Twist<double> NodeSet::wetAcceleration(const Node& node, double seconds) const {
    return unstacked(node.mass.wet->bath.meanAcceleration(stacked(node.velocity), stacked(node.reaction),
                                                          island_->state->time, seconds)) -
           node.reaction;
}

double NodeSet::massOf(Index index) const {
    const double own = island_->model->bodies[island_->bodies[index]].mass;
    const WetMass* wet = nodes_[index].mass.wet;
    return wet != nullptr ? own + smallest(diagonalOf(wet->bath.addedMass().linear)) : own;
}

// A solve does not know of drag. Where that stops a body in much less than a part, the forces of its contacts
// and joints would take many parts to catch up.
double NodeSet::longestInFluids(double substep) const {
    constexpr double longestSwing = 0.25; // radians, with which a period is right within 0.3%
    constexpr double longestDecay = 2;    // time constants
    // Of a substep. Only swings need more, since the rest is stable at any length.
    constexpr double mostParts = 32;
    const bool isHeld = !island_->pairs.empty() || !island_->joints.empty();
    double longest = infinity;
    for (Index index = 0; hasBaths_ && index < dynamicCount(); ++index) {
        const Bath& bath = baths_[index].bath;
        const Vec6 velocity = stacked(nodes_[index].velocity);
        const double swing = longestSwing / sqrt(bath.swingSquared(velocity));
        const double decay = isHeld ? longestDecay / bath.dragRate(velocity) : infinity;
        longest = min(longest, min(max(swing, substep / solverSettings.exact.mostParts),
                                   max(min(bath.secondsToCross(), decay), substep / mostParts)));
    }
    return longest;
}

void NodeSet::add(Index index) {
    const Model& model = *island_->model;
    const Body& body = model.bodies[index];
    const State& state = *island_->state;
    Node& node = nodes_.emplace_back();
    node.pose = poseOf(state.bodies[index]);
    node.velocity = velocityOf(state.bodies[index]);
    node.response = &body.response;
    node.takeOwnMass();
    node.isIsotropic = smallest(body.response.inverseInertia) == largest(body.response.inverseInertia);
    node.turningRadius = min(body.turningRadius, absentGap);
    node.pathLength = state.activity[index].pathLength;
    node.turned = state.activity[index].turned;
    if (body.motion != Motion::Dynamic) {
        const auto [linear, angular] = drivenAccelerationOf(state, index);
        node.acceleration = {linear, angular};
        return;
    }
    node.tumbles = !node.isIsotropic && !turnsExactly(body.response);
    node.ownAxis = body.axisOfRevolution;
    node.axis = rotate(node.pose.rotation, node.ownAxis);
    node.leash = leashOf(*island_, index);
    node.size = sizeOf(model, index);
    leastSize_ = min(leastSize_, node.size);
    noteTurning(node, length(node.velocity.angular));
    // A soft body's particles feel the loads, so the nodes that stand for them must not.
    if (body.soft != noIndex)
        return;
    node.isDamped = body.response.linearDamping + body.response.angularDamping > 0;
    node.load = steadyLoadOn(model, state.settings, index);
    node.inWind = isInWind(*island_, index);
}

void NodeSet::store() const {
    for (Index index = 0; index < dynamicCount(); ++index) {
        const Index body = island_->bodies[index];
        island_->state->bodies[body] = nodes_[index].kinematics();
        island_->state->activity[body].pathLength = nodes_[index].pathLength;
        island_->state->activity[body].turned = nodes_[index].turned;
    }
}

Index NodeSet::nodeOf(Index body) const {
    if (body < island_->model->dynamicCount)
        return island_->places[body];
    const auto found = std::ranges::find(kinematicBodies_, body);
    return dynamicCount() +
           (found == kinematicBodies_.end() ? 0 : 1 + static_cast<Index>(found - kinematicBodies_.begin()));
}

Twist<double> NodeSet::draggedAcceleration(Index index, const Twist<double>& steady, double seconds) const {
    const Node& node = nodes_[index];
    if (node.inWind)
        return blownAcceleration(*island_, island_->bodies[index], node.kinematics(),
                                 {node.mass.linear, node.mass.angular}, steady + node.reaction, seconds) -
               node.reaction;
    return dampedAcceleration(steady, node.velocity, node.response->linearDamping,
                              node.response->angularDamping, seconds);
}

double NodeSet::kineticEnergy(Index index, const Twist<double>& velocity) const {
    const Body& body = island_->model->bodies[island_->bodies[index]];
    if (const WetMass* wet = nodes_[index].mass.wet)
        return kineticEnergyOf(body.mass, body.inertia, nodes_[index].pose.rotation, velocity) +
               dot(velocity, unstacked(wet->bath.addedMass() * stacked(velocity))) / 2;
    if (nodes_[index].isIsotropic)
        return (body.mass * lengthSquared(velocity.linear) +
                body.inertia.x * lengthSquared(velocity.angular)) /
               2;
    return kineticEnergyOf(body.mass, body.inertia, nodes_[index].pose.rotation, velocity);
}

double NodeSet::kineticEnergy() const {
    double energy = 0;
    for (Index index = 0; index < dynamicCount(); ++index)
        energy += kineticEnergy(index, nodes_[index].velocity);
    return energy;
}

void NodeSet::findWobbles() {
    for (Node& node : dynamic()) {
        const Vec3& k = node.response->inverseInertia;
        if (node.isIsotropic || smallest(k) == 0)
            continue;
        const Vec3& spin = node.velocity.angular;
        const Vec3 own = unrotate(node.pose.rotation, spin);
        const Vec3 momentum = rotate(node.pose.rotation, Vec3{own.x / k.x, own.y / k.y, own.z / k.z});
        // A drift turns it by its own inertia alone.
        node.wobble = (node.mass.wet != nullptr ? inverseMassOf(*node.response, node.pose.rotation).angular
                                                : node.mass.angular) *
                      cross(momentum, spin);
    }
}

void NodeSet::describeTo(Problem& problem) {
    problem.trees.nodes.resize(problem.trees.empty() ? 0 : problem.bodyCount());
    for (std::size_t pad = dynamicCount(); pad < problem.trees.nodes.size(); ++pad)
        problem.trees.nodes[pad].leastInertia = 0;
    for (Index index = 0; index < dynamicCount(); ++index) {
        Node& node = nodes_[index];
        if (!node.inTree) {
            if (node.mass.wet != nullptr)
                baths_[index].findRoots();
            else
                node.root = MassRoot::of({node.mass.linear, node.mass.angular});
            if (!problem.trees.empty())
                problem.trees.nodes[index].leastInertia = 0;
            continue;
        }
        const Body& body = island_->model->bodies[island_->bodies[index]];
        const Vec3& moments = body.inertia;
        const Sym3 own = node.isIsotropic ? Sym3{moments.x, moments.y, moments.z}
                                          : fromPrincipal(axesOf(node.pose.rotation), moments);
        SpatialInertia<double> inertia = SpatialInertia<double>::of(body.mass, own, -node.offset);
        if (node.mass.wet != nullptr) {
            const AddedMass& added = node.mass.wet->bath.addedMass();
            inertia +=
                SpatialInertia<double>{added.linear, added.coupling, added.angular}.seenFrom(node.offset);
        }
        const auto& [a, b, c] = inertia;
        problem.trees.nodes[index] = {
            {Spatial::of({a.xx, a.xy, a.xz}, {b.x.x, b.y.x, b.z.x}),
             Spatial::of({a.xy, a.yy, a.yz}, {b.x.y, b.y.y, b.z.y}),
             Spatial::of({a.xz, a.yz, a.zz}, {b.x.z, b.y.z, b.z.z}), Spatial::of(b.x, {c.xx, c.xy, c.xz}),
             Spatial::of(b.y, {c.xy, c.yy, c.yz}), Spatial::of(b.z, {c.xz, c.yz, c.zz})},
            min(body.mass, smallest(body.inertia))};
    }
}

// In a tree only the root, which is at the origin, has an imbalance left. With that, momentum is kept
// whatever the rounding of the solve.
void NodeSet::takeChanges(Problem& problem) {
    for (Index index = 0; index < dynamicCount(); ++index) {
        Node& node = nodes_[index];
        const Spatial change = std::exchange(problem.changes[index], Spatial{});
        const Spatial imbalance = std::exchange(problem.imbalances[index], Spatial{});
        if (!node.inTree) {
            node.velocity += node.mass.wet != nullptr ? node.mass.wet->velocity(change + imbalance)
                                                      : node.root.velocity(change + imbalance);
            continue;
        }
        node.velocity += {change.linear() + cross(change.angular(), node.offset), change.angular()};
        if (node.offset == Vec3{})
            node.velocity += node.mass * Wrench<double>{imbalance.linear(), imbalance.angular()};
    }
    std::fill(problem.imbalances.begin() + dynamicCount(), problem.imbalances.end(), Spatial{});
}

void NodeSet::kick(double seconds) {
    for (Index index = 0; index < dynamicCount(); ++index)
        nodes_[index].velocity += (loadAcceleration(index, seconds) + nodes_[index].reaction) * seconds;
    for (Node& node : std::span(nodes_).subspan(dynamicCount() + 1))
        node.velocity += node.acceleration * seconds;
}

template <class Visit>
void NodeSet::forMoving(const Visit& visit) {
    for (Index index = 0; index < countOf(nodes_); ++index)
        if (!isAtRest(index))
            visit(nodes_[index]);
}

// A tumble is a long chain of dependent steps, so two are quicker together than one after the other.
void NodeSet::lookAhead(double seconds) {
    constexpr double longestTurn = solverSettings.exact.longestTumble;
    const auto spinOf = [](const Node& node) {
        return Spin<double>{node.pose.rotation, node.velocity.angular};
    };
    const auto arrive = [](Node& node, const Spin<double>& spin) {
        node.next.rotation = spin.rotation;
        node.nextSpin = spin.angularVelocity;
    };
    Node* waiting = nullptr;
    forMoving([&](Node& node) {
        node.next.position = node.pose.position + node.velocity.linear * seconds;
        if (node.isIsotropic) {
            arrive(node, turnSteadily(spinOf(node), seconds));
        } else if (waiting == nullptr) {
            waiting = &node;
        } else {
            using Two = Lane<double, 2>;
            const std::array starts{spinOf(*waiting), spinOf(node)};
            const Spin<Two> ends = rotateFreely(gather<Two>(std::array{starts.data(), starts.data() + 1}),
                                                gather<Two>(std::array{waiting->response, node.response}),
                                                Two(seconds), longestTurn);
            arrive(*std::exchange(waiting, nullptr), laneOf(ends, 0));
            arrive(node, laneOf(ends, 1));
        }
    });
    if (waiting != nullptr)
        arrive(*waiting, rotateFreely(spinOf(*waiting), *waiting->response, seconds, longestTurn));
}

void NodeSet::noteTurning(const Node& node, double spin) {
    fastestSpin_ = max(fastestSpin_, spin);
    if (node.size < infinity)
        fastestTurning_ = max(fastestTurning_, spin * node.size);
}

void NodeSet::drift(double seconds) {
    fastestSpin_ = fastestTurning_ = 0;
    forMoving([&](Node& node) {
        const double spin = length(node.velocity.angular);
        noteTurning(node, spin);
        const double turned = node.turningSpeed() * seconds;
        node.pathLength += length(node.velocity.linear) * seconds + turned;
        node.turned += turned;
        node.pose = node.next;
        node.velocity.angular = node.nextSpin;
        if (spin > 0)
            node.followRotation();
    });
    if (hasBaths_)
        bathe(true);
}

void NodeSet::displace(double share) {
    forMoving([&](Node& node) {
        const Twist<double> displacement = std::exchange(node.velocity, node.saved) * share;
        const double turned = length(displacement.angular) * node.turningRadius;
        node.pathLength += length(displacement.linear) + turned;
        node.turned += turned;
        node.pose.position += displacement.linear;
        if (displacement.angular == Vec3{})
            return;
        // It keeps its kinetic energy.
        const Quat turn = turnBy(displacement.angular);
        node.pose.rotation = normalized(turn * node.pose.rotation);
        if (node.response->freeRotation == Vec3{1, 1, 1})
            node.velocity.angular = rotate(turn, node.velocity.angular);
        node.followRotation();
    });
    if (hasBaths_)
        bathe(false);
}

void NodeSet::saveVelocities() {
    for (Node& node : nodes_)
        node.saved = node.velocity;
}

void NodeSet::stop() {
    for (Node& node : nodes_)
        node.velocity = {};
}

void NodeSet::restoreVelocities() {
    for (Node& node : nodes_)
        node.velocity = node.saved;
}

} // namespace ferretsim
