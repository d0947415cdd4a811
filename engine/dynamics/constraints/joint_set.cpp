#include "dynamics/constraints/joint_set.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

/// A stored force has the sign of its row, which for a twist follows the quaternion's.
double storedSign(const JointLink& link, int coordinate) {
    return coordinate == static_cast<int>(Coordinate::Twist) ? link.trial.twistSign() : 1;
}

} // namespace

void JointSet::load(const Island& island, NodeSet& nodes, Articulations& trees) {
    island_ = &island;
    links.clear();
    freedoms.clear();
    laws.clear();
    trees.joints.clear();
    trees.faintestMass = infinity;
    trees.widestError = 0;
    mayBreak_ = hasLoop_ = hasOverrun_ = false;
    lockRows_ = 0;
    if (island.joints.empty()) {
        gears.load(island, {}, {}, {});
        gimbals = {};
        return;
    }
    const double mass = massOf(island);
    for (const Index joint : island.joints)
        add(joint, nodes, mass);
    // A part cannot be tried again once particles have moved, or a joint has broken.
    reachesAllLimits_ = island.hasSoftBodies || mayBreak_;
    trees_.find(island, links, nodes, trees);
    gimbals.find(links, nodes);
    if (trees.joints.size() < links.size())
        findLoops(nodes);
    place(nodes, 0);
    gears.load(island, links, freedoms, laws);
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
    easeMisalignment(link.setup, *island_, joint, rows);
    link.leversA = distancesFromAxes(link.setup.frameA.position);
    link.leversB = distancesFromAxes(link.setup.frameB.position);
    link.twist = state.twist;
    link.lastForce = link.tension = state.tension;
    link.held = carriedBefore(*island_, joint);
    link.rotorLags = state.wasStruck;
    mayBreak_ = mayBreak_ || link.mayBreak();

    // Sorted so that the rows on one coordinate follow each other.
    std::array<JointRow, JointRows::capacity> others; // NOLINT(*-member-init): filled as far as `end`
    JointRow* end = others.data();
    for (const JointRow& row : std::span(rows.rows).first(rows.count)) {
        // Where the axis may swing, a twist is about none of frame B's axes. The swings' rows come first.
        const bool isAxial = row.kind.coordinate != Coordinate::Twist ||
                             link.locks.mask[static_cast<int>(Coordinate::SwingY)] != 0;
        if (row.kind.role == Role::Lock && isAxial) {
            link.locks.mask.set(static_cast<int>(row.kind.coordinate), 1);
            link.locks.force.set(static_cast<int>(row.kind.coordinate), state.forces[row.kind.forceIndex()]);
            ++link.locks.count;
            continue;
        }
        JointRow* at = end++;
        for (; at != others.data() && at[-1].kind.coordinate > row.kind.coordinate; --at)
            *at = at[-1];
        *at = row;
    }
    link.firstFreedom = countOf(freedoms);
    for (const JointRow* first = others.data(); first != end;) {
        // A lock measures its coordinate in a way of its own.
        const JointRow* last = first + 1;
        while (last != end && last->kind.coordinate == first->kind.coordinate &&
               first->kind.role != Role::Lock)
            ++last;
        addFreedom(link, {std::exchange(first, last), last}, state);
    }
    link.endFreedom = countOf(freedoms);
}

void JointSet::addFreedom(JointLink& link, std::span<const JointRow> rows, const JointState& state) {
    JointFreedom& freedom = freedoms.emplace_back();
    freedom.row = rows.front();
    freedom.firstLaw = countOf(laws);
    freedom.rotorRate = state.rotorRate;
    for (const JointRow& row : rows) {
        const Role role = row.kind.role;
        const double force = role == Role::Gear ? 0 : state.forces[row.kind.forceIndex()];
        const auto addLaw = [&](int side, double place) {
            laws.push_back({.role = role,
                            .side = side,
                            .isLinear = role == Role::Spring || role == Role::Armature ||
                                        (role == Role::Motor && link.setup.motorForce == 0),
                            .place = place,
                            .force = side * force >= 0 ? force : 0});
            freedom.force += laws.back().force;
        };
        const bool hasEnds = role == Role::Limit && row.low < row.high;
        if (!hasEnds)
            addLaw(0, row.low);
        if (hasEnds && row.low > -infinity)
            addLaw(1, row.low);
        if (hasEnds && row.high < infinity)
            addLaw(-1, row.high);
        freedom.isOnlyLimited = hasEnds;
        freedom.hasLinearLaws = freedom.hasLinearLaws || laws.back().isLinear;
        freedom.hasRotor = freedom.hasRotor || role == Role::Armature;
        freedom.isGeared = freedom.isGeared || role == Role::Gear;
        if (role == Role::Motor)
            link.driven = countOf(freedoms) - 1;
    }
    freedom.endLaw = countOf(laws);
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
            expected = freedom.row.expectedTwist(expected);
            for (const JointLaw& law : lawsOf(freedom)) {
                double& force = state.forces[RowKind{freedom.row.kind.coordinate, law.role}.forceIndex()];
                const bool isSecondEnd = law.side < 0 && freedom.row.low > -infinity;
                force = isSecondEnd ? force + law.force : law.force;
            }
        }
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
    link.halfTwist = geometry.halfTwist();
    link.locks.gaps = link.gapsAt(geometry);
    const Vec3 turning = nodes[link.nodeA].velocity.angular - nodes[link.nodeB].velocity.angular;
    link.twist += dot(geometry.twistAxis(), turning) * tau;
    moveTarget(link.setup, tau);
    for (JointFreedom& freedom : freedomsOf(link))
        freedom.direction = geometry.direction(freedom.row.kind, freedom.row.expectedTwist(link.twist));
}

void JointSet::place(const NodeSet& nodes, double tau) {
    for (JointLink& link : links) {
        link.trial = link.geometry(nodes, &Node::pose);
        follow(link, nodes, tau);
        for (JointFreedom& freedom : freedomsOf(link))
            freedom.value = freedom.valueAt(link.trial, link.twist);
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
    hasOverrun_ = false;
    for (JointLink& link : links) {
        link.constraint = noIndex;
        if (link.isInTree())
            addTreeRows(link, problem, nodes);
        else
            addRows(link, problem, nodes);
    }
    gears.addRows(problem, nodes);
}

// Returns where its rows end. Few parts turn a joint farther than any one body may turn.
FERRETSIM_INLINE Index JointSet::numberRows(JointFreedom& freedom, Index first, bool inTree) {
    const RowKind kind = freedom.row.kind;
    const double reach = kind.isAngular() && kind.coordinate != Coordinate::BoundedTwist && !reachesAllLimits_
                             ? solverSettings.joints.longestTurn
                             : infinity;
    freedom.firstRow = freedom.endRow = first;
    freedom.leeway = {};
    const Index linear = freedom.hasLinearLaws && !inTree ? freedom.endRow++ : noIndex;
    for (JointLaw& law : lawsOf(freedom)) {
        law.at = law.isLinear ? linear : noIndex;
        if (law.isLinear || law.role == Role::Gear)
            continue;
        if (law.room(freedom.value) > reach && law.force == 0)
            (law.side > 0 ? freedom.leeway.low : freedom.leeway.high) = law.place - freedom.value;
        else
            law.at = freedom.endRow++;
    }
    return freedom.endRow;
}

void JointSet::addTreeRows(JointLink& link, Problem& problem, const NodeSet& nodes) {
    for (JointFreedom& freedom : freedomsOf(link)) {
        const Index count = numberRows(freedom, countOf(problem.rows), true) - freedom.firstRow;
        if (count == 0 && !freedom.hasLinearLaws)
            continue;
        const Vec3& d = freedom.direction;
        const auto sliding = [&] {
            const auto [onA, onB] = link.unitWrenches(d, false);
            return nodes[link.nodeA].mobilityFor(onA) + nodes[link.nodeB].mobilityFor(onB);
        };
        const auto turning = [&](Index node) { return gimbals.turningMobility(links, link, node, d, nodes); };
        const double free =
            freedom.row.kind.isAngular() ? turning(link.nodeA) + turning(link.nodeB) : sliding();
        freedom.jacobian = trees_.jacobianOf(link, freedom);
        freedom.mobility = freedom.hasRotor ? withRotor(free, link) : free;
        if (count > 0)
            link.constraint = problem.beginConstraint(std::array{problem.nodeOfTreeJoint(link.treeJoint)},
                                                      static_cast<int>(count));
        for (Index row = 0; row < count; ++row)
            problem.addRow(RowTerm{freedom.jacobian, freedom.mobility});
    }
}

void JointSet::addRows(JointLink& link, Problem& problem, const NodeSet& nodes) {
    Index end = countOf(problem.rows) + link.locks.count;
    for (JointFreedom& freedom : freedomsOf(link))
        end = numberRows(freedom, end, false);
    const auto count = static_cast<int>(end - countOf(problem.rows));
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
        for (Index row = freedom.firstRow; row < freedom.endRow; ++row) {
            addRow(freedom.direction, freedom.row.kind.isAngular());
            freedom.mobility = problem.rows.back().mobility;
        }
    }
}

void JointSet::beforeSolve(Problem& problem, const NodeSet& nodes) {
    trees_.giveErrors(links, problem.trees);
    double widest = max(problem.trees.widestError, gimbals.release(problem, nodes));
    for (const JointLink& link : links) {
        for (JointFreedom& freedom : freedomsOf(link)) {
            if (freedom.lack == 0)
                continue;
            widest =
                max(widest, abs(freedom.lack) * freedom.mobility / (1 + freedom.mobility * freedom.inertia));
            problem.imbalances[problem.nodeOfTreeJoint(link.treeJoint)] +=
                freedom.jacobian * std::exchange(freedom.lack, 0);
        }
    }
    problem.trees.widestError = widest;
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
    for (const JointLink& link : links) {
        if (!link.isInTree())
            continue;
        const Spatial change =
            std::exchange(problem.changes[problem.nodeOfTreeJoint(link.treeJoint)], Spatial{});
        for (const JointFreedom& freedom : freedomsOf(link))
            if (freedom.inertia > 0)
                yield(freedom, dot(freedom.jacobian, change));
    }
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
    return resultant(link, link.locks.impulse, [&](const JointFreedom& freedom) {
        double impulse = 0;
        for (const JointLaw& law : lawsOf(freedom))
            impulse += law.impulseIn(problem);
        return impulse;
    });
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
    if (const JointLaw* motor = motorOf(link))
        link.held.motor += motor->impulseIn(problem);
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
        for (JointFreedom& freedom : freedomsOf(link)) {
            freedom.force = 0;
            for (JointLaw& law : lawsOf(freedom))
                freedom.force += law.force = law.impulseIn(problem) * rate;
        }
        link.locks.force = link.locks.impulse * rate;
        const double pull = account(link, problem) * rate;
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
    if (weakest->constraint != noIndex)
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
