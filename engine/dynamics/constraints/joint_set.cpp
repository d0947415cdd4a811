#include "dynamics/constraints/joint_set.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

/// How many times less inertia than the heaviest a body must have, for looking past it to be worth the time.
constexpr double gimbalRatio = 1e4;
constexpr int mostGimbals = 5; ///< in a row: six joints give all the freedom there is

/// A stored force has the sign of its row, which for a twist follows the quaternion's.
double storedSign(const JointLink& link, int coordinate) {
    return coordinate == static_cast<int>(Coordinate::Twist) ? link.trial.twistSign() : 1;
}

/// A rotor may be thousands of times as hard to turn as the link that it drives.
double withRotor(double mobility, const JointLink& link) {
    return mobility / (1 + mobility * link.setup.armature);
}

} // namespace

void JointSet::load(const Island& island, NodeSet& nodes, Articulations& trees) {
    island_ = &island;
    links.clear();
    freedoms.clear();
    trees.joints.clear();
    trees.faintestMass = infinity;
    trees.widestError = 0;
    mayBreak_ = hasLoop_ = false;
    lockRows_ = 0;
    if (island.joints.empty()) {
        gears.load(island, {}, {});
        return;
    }
    const double mass = massOf(island);
    for (const Index joint : island.joints)
        add(joint, nodes, mass);
    trees_.find(island, links, nodes, trees);
    findGimbals(nodes);
    if (trees.joints.size() < links.size())
        findLoops(nodes);
    place(nodes, 0);
    gears.load(island, links, freedoms);
    lockRows_ = gears.size();
    for (JointLink& link : links) {
        constexpr int twist = static_cast<int>(Coordinate::Twist);
        link.locks.force.set(twist, link.locks.force[twist] * storedSign(link, twist));
        lockRows_ += link.isInTree() ? 0 : link.locks.count;
    }
}

void JointSet::add(Index joint, const NodeSet& nodes, double islandMass) {
    const Model& model = *island_->model;
    const JointState& state = island_->state->joints[joint];
    const JointRows rows = rowsOf(model, *island_->state, joint);
    JointLink& link = links.emplace_back();
    link.joint = joint;
    link.nodeA = nodes.nodeOf(model.joints[joint].bodyA);
    link.nodeB = nodes.nodeOf(model.joints[joint].bodyB);
    link.setup = setupOf(*island_, joint, rows, islandMass);
    link.leversA = distancesFromAxes(link.setup.frameA.position);
    link.leversB = distancesFromAxes(link.setup.frameB.position);
    link.twist = state.twist;
    link.lastForce = link.tension = state.tension;
    link.held = carriedBefore(*island_, joint);
    link.rotorLags = state.wasStruck;
    mayBreak_ = mayBreak_ || link.mayBreak();

    link.firstFreedom = countOf(freedoms);
    for (const JointRow& row : std::span(rows.rows).first(rows.count)) {
        const double force = state.forces[row.kind.forceIndex()];
        // Where the axis may swing, a twist is about none of frame B's axes. The swings' rows come first.
        const bool isAxial = row.kind.coordinate != Coordinate::Twist ||
                             link.locks.mask[static_cast<int>(Coordinate::SwingY)] != 0;
        if (row.kind.role == Role::Lock && isAxial) {
            link.locks.mask.set(static_cast<int>(row.kind.coordinate), 1);
            link.locks.force.set(static_cast<int>(row.kind.coordinate), force);
            ++link.locks.count;
        } else {
            addFreedoms(row, force);
            freedoms.back().rotorRate = state.rotorRate;
        }
    }
    link.endFreedom = countOf(freedoms);
}

void JointSet::addFreedoms(const JointRow& row, double force) {
    const auto addSide = [&](int side) {
        JointFreedom& freedom = freedoms.emplace_back();
        freedom.row = row;
        freedom.side = side;
        freedom.force = side * force >= 0 ? force : 0;
    };
    const bool hasEnds = row.kind.role == Role::Limit && row.low < row.high;
    if (!hasEnds)
        addSide(0);
    if (hasEnds && row.low > -infinity)
        addSide(1);
    if (hasEnds && row.high < infinity)
        addSide(-1);
}

// No joint of a forest can repeat or contradict another. All that does not give way counts as one node.
void JointSet::findLoops(const NodeSet& nodes) {
    const Index scenery = nodes.dynamicCount();
    sets_.reset(scenery + 1);
    for (JointLink& link : links) {
        if (link.locks.count == 0 && std::ranges::none_of(freedomsOf(link), [](const JointFreedom& each) {
                return each.row.kind.role == Role::Lock;
            }))
            continue;
        link.closesLoop = !sets_.join(std::min(link.nodeA, scenery), std::min(link.nodeB, scenery));
        hasLoop_ = hasLoop_ || link.closesLoop;
    }
}

void JointSet::store(double seconds) {
    gears.store(*island_->state);
    for (const JointLink& link : links) {
        JointState& state = island_->state->joints[link.joint];
        for (int coordinate = 0; coordinate < 6; ++coordinate)
            if (link.locks.mask[coordinate] != 0)
                state.forces[lockForceIndex(coordinate)] =
                    link.locks.force[coordinate] * storedSign(link, coordinate);
        double expected = link.twist;
        for (const JointFreedom& freedom : freedomsOf(link)) {
            state.forces[freedom.row.kind.forceIndex()] = 0;
            expected = freedom.row.expectedTwist(expected);
        }
        for (const JointFreedom& freedom : freedomsOf(link))
            state.forces[freedom.row.kind.forceIndex()] += freedom.force;
        state.load = link.held * (1 / (secondsIntoStep(*island_) + seconds));
        state.wasStruck = false;
        state.tension = link.tension;
        state.twist = link.trial.twist(expected);
    }
}

// All but the values of its freedoms.
FERRETSIM_INLINE void JointSet::follow(JointLink& link, const NodeSet& nodes, double tau) {
    const JointGeometry<double>& geometry = link.trial;
    link.arms = geometry.arms();
    link.axes = geometry.axes();
    link.locks.gaps = link.gapsAt(geometry);
    const Vec3 turning = nodes[link.nodeA].velocity.angular - nodes[link.nodeB].velocity.angular;
    link.twist += dot(geometry.twistAxis(), turning) * tau;
    moveTarget(link.setup, tau);
    for (JointFreedom& freedom : freedomsOf(link))
        freedom.direction = freedom.side < 0 && freedom.row.low > -infinity
                                ? (&freedom - 1)->direction
                                : geometry.direction(freedom.row.kind, freedom.row.expectedTwist(link.twist));
}

void JointSet::place(const NodeSet& nodes, double tau) {
    for (JointLink& link : links) {
        link.trial = link.geometry(nodes, &Node::pose);
        follow(link, nodes, tau);
        SharedValues values(link.trial);
        for (JointFreedom& freedom : freedomsOf(link))
            freedom.value = values.of(freedom.row, link.twist);
    }
}

void JointSet::arrive(const NodeSet& nodes, double tau) {
    for (JointLink& link : links) {
        follow(link, nodes, tau);
        for (JointFreedom& freedom : freedomsOf(link))
            freedom.value = freedom.row.kind.isWholeTurn() ? link.trial.value(freedom.row.kind, 0)
                                                           : freedom.value + freedom.meanRate * tau;
    }
}

void JointSet::begin(Problem& problem, NodeSet& nodes) {
    trees_.place(links, nodes, problem.trees);
    nodes.describeTo(problem);
    problem.clear();
    for (JointLink& link : links) {
        if (link.isInTree())
            addTreeRows(link, problem, nodes);
        else
            addRows(link, problem, nodes);
    }
    gears.addRows(problem, nodes);
}

void JointSet::findGimbals(const NodeSet& nodes) {
    gimbals_.assign(nodes.dynamicCount(), {});
    const auto lightness = [&](Index node) {
        return nodes.isDynamic(node) ? largest(nodes[node].response->inverseInertia) : 0;
    };
    for (Index index = 0; index < countOf(links); ++index) {
        for (const Index node : {links[index].nodeA, links[index].nodeB}) {
            if (!nodes.isDynamic(node))
                continue;
            Gimbal& gimbal = gimbals_[node];
            gimbal.links.at(gimbal.joints++ % 2) = index;
        }
    }
    double heaviest = infinity;
    for (Index node = 0; node < nodes.dynamicCount(); ++node)
        heaviest = min(heaviest, lightness(node));
    for (Index node = 0; node < nodes.dynamicCount(); ++node)
        gimbals_[node].isOne = gimbals_[node].joints == 2 && lightness(node) > heaviest * gimbalRatio;
}

// About the axes that its other joint locks, a gimbal turns only with what lies beyond.
double JointSet::turningMobility(const JointLink& from, Index node, const Vec3& direction,
                                 const NodeSet& nodes) const {
    double least = dot(direction, nodes[node].mass.angular * direction);
    double slack = 0;
    const JointLink* link = &from;
    for (int hops = 0; hops < mostGimbals && nodes.isDynamic(node) && gimbals_[node].isOne; ++hops) {
        const auto [first, second] = gimbals_[node].links;
        link = &links[&links[first] == link ? second : first];
        for (int axis = 0; axis < 3; ++axis)
            if (const Vec3& free = link->axes[axis]; link->locks.mask[3 + axis] == 0)
                slack += square(dot(direction, free)) *
                         withRotor(dot(free, nodes[node].mass.angular * free), *link);
        node = link->nodeA == node ? link->nodeB : link->nodeA;
        least = min(least, slack + dot(direction, nodes[node].mass.angular * direction));
    }
    return least;
}

void JointSet::addTreeRows(JointLink& link, Problem& problem, const NodeSet& nodes) {
    const std::span<JointFreedom> own = freedomsOf(link);
    if (own.empty())
        return;
    link.constraint = problem.beginConstraint(std::array{problem.nodeOfTreeJoint(link.treeJoint)},
                                              static_cast<int>(own.size()));
    const Node& a = nodes[link.nodeA];
    const Node& b = nodes[link.nodeB];
    const auto rotor =
        std::ranges::find(own, Role::Armature, [](const JointFreedom& each) { return each.row.kind.role; });
    double free = 0; // most of a joint's rows lie along one direction
    for (JointFreedom& freedom : own) {
        const Vec3& d = freedom.direction;
        const auto sliding = [&] {
            const auto [onA, onB] = link.unitWrenches(d, false);
            return a.mobilityFor(onA) + b.mobilityFor(onB);
        };
        freedom.at = countOf(problem.rows);
        if (&freedom == own.data() || d != (&freedom - 1)->direction ||
            freedom.row.kind.isAngular() != (&freedom - 1)->row.kind.isAngular())
            free = freedom.row.kind.isAngular() ? turningMobility(link, link.nodeA, d, nodes) +
                                                      turningMobility(link, link.nodeB, d, nodes)
                                                : sliding();
        const bool turnsRotor =
            rotor != own.end() && rotor->row.kind.coordinate == freedom.row.kind.coordinate;
        problem.addRow(RowTerm{trees_.jacobianOf(link, freedom), turnsRotor ? withRotor(free, link) : free});
    }
}

void JointSet::addRows(JointLink& link, Problem& problem, const NodeSet& nodes) {
    const int count = link.locks.count + static_cast<int>(freedomsOf(link).size());
    if (count == 0)
        return;
    const bool movesA = nodes.isDynamic(link.nodeA);
    const std::array ends{link.nodeA, link.nodeB};
    const std::span moving =
        std::span(ends).subspan(movesA ? 0 : 1, movesA && nodes.isDynamic(link.nodeB) ? 2 : 1);
    link.constraint = problem.beginConstraint(moving, count);
    const auto addRow = [&](const Vec3& direction, bool turns) {
        const std::array<Wrench<double>, 2> units = link.unitWrenches(direction, turns);
        const RowTerm first = nodes[moving.front()].termOf(units[movesA ? 0 : 1]);
        if (moving.size() == 2)
            problem.addRow(first, nodes[link.nodeB].termOf(units[1]));
        else
            problem.addRow(first);
    };
    for (int coordinate = 0; coordinate < 6; ++coordinate)
        if (link.locks.mask[coordinate] != 0)
            addRow(link.axes[coordinate % 3], coordinate >= 3);
    for (JointFreedom& freedom : freedomsOf(link)) {
        freedom.at = countOf(problem.rows);
        addRow(freedom.direction, freedom.row.kind.isAngular());
    }
}

void JointSet::beforeSolve(Problem& problem) {
    trees_.giveErrors(links, problem.trees);
    if (!hasLockRows())
        return;
    for (JointLink& link : links) {
        forLockRows(link, problem,
                    [&](Row& row, int coordinate) { row.error += link.locks.error[coordinate]; });
        if (!link.isInTree())
            link.locks.error = Spatial{};
    }
}

void JointSet::afterSolve(Problem& problem) {
    trees_.takeImpulses(links, problem.trees);
    if (!hasLockRows())
        return;
    gears.shareImpulses(problem);
    for (JointLink& link : links)
        forLockRows(link, problem,
                    [&](const Row& row, int coordinate) { link.locks.impulse.set(coordinate, row.impulse); });
}

// What the impulses of its locks and its other rows add up to on a, about its anchor.
template <class ImpulseOf>
FERRETSIM_INLINE Wrench<double> JointSet::resultant(const JointLink& link, const Spatial& ofLocks,
                                                    const ImpulseOf& impulseOf) const {
    Wrench<double> sum = link.inWorld(ofLocks);
    for (const JointFreedom& freedom : freedomsOf(link)) {
        const double impulse = impulseOf(freedom);
        if (impulse != 0 && freedom.row.kind.isAngular())
            sum.angular += freedom.direction * impulse;
        else if (impulse != 0)
            sum.linear += freedom.direction * impulse;
    }
    return sum;
}

Wrench<double> JointSet::impulseOf(const JointLink& link, const Problem& problem) const {
    return resultant(link, link.locks.impulse,
                     [&](const JointFreedom& each) { return problem.rows[each.at].impulse; });
}

void JointSet::react(NodeSet& nodes) const {
    for (const JointLink& link : links) {
        const auto [force, torque] =
            resultant(link, link.locks.force, [](const JointFreedom& each) { return each.force; });
        Node& a = nodes[link.nodeA];
        Node& b = nodes[link.nodeB];
        a.reaction += a.mass * Wrench<double>{force, torque + cross(link.arms.a, force)};
        b.reaction += b.mass * Wrench<double>{-force, cross(force, link.arms.b) - torque};
    }
}

// Returns the size of its linear impulse.
FERRETSIM_INLINE double JointSet::account(JointLink& link, const Problem& problem) const {
    const Wrench<double> impulse = impulseOf(link, problem);
    if (const JointFreedom* motor = motorOf(link))
        link.held.motor += problem.rows[motor->at].impulse;
    return link.held.add(impulse.linear, impulse.angular);
}

void JointSet::account(const Problem& problem) {
    for (JointLink& link : links)
        account(link, problem);
}

void JointSet::keepForces(const Problem& problem, double seconds) {
    const double perSecond = 1 / seconds;
    for (JointLink& link : links) {
        const double rate = link.broken ? 0 : perSecond;
        const double pull = account(link, problem) * rate;
        link.locks.force = link.locks.impulse * rate;
        for (JointFreedom& freedom : freedomsOf(link))
            freedom.force = problem.rows[freedom.at].impulse * rate;
        link.tension = min(pull, std::exchange(link.lastForce, pull));
    }
    gears.keepForces(problem, perSecond);
}

bool JointSet::breakWeakest(Problem& problem, double elapsed) {
    if (!mayBreak_)
        return false;
    JointLink* weakest = nullptr;
    double least = 1;
    for (JointLink& link : links) {
        const Wrench<double> added = impulseOf(link, problem);
        const double share =
            min(shareWithinCap(link.held.force, length(added.linear), link.setup.breakImpulse),
                shareWithinCap(link.held.torque, length(added.angular), link.setup.breakMoment));
        if (!link.broken && share < least) {
            weakest = &link;
            least = share;
        }
    }
    if (weakest == nullptr)
        return false;
    weakest->broken = true;
    const Wrench<double> added = impulseOf(*weakest, problem);
    const double force = weakest->held.force + length(added.linear);
    noteBreak(*island_, weakest->joint, elapsed,
              force > weakest->setup.breakImpulse ? force : weakest->held.torque + length(added.angular));
    for (Row& row : problem.rowsOf(problem.constraints[weakest->constraint]))
        row.setBounds(row.impulse * least, row.impulse * least);
    return true;
}

double JointSet::widestGap() const {
    double widest = 0;
    for (const JointLink& link : links)
        if (!link.broken)
            widest = max(widest, largest(abs(link.locks.gaps.linear())));
    return widest;
}

} // namespace ferretsim
