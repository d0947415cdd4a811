#include "dynamics/constraints/contact_rows.hpp"

#include "collision/tolerances.hpp"

namespace ferretsim {

bool ContactRows::isClosed(int point) const {
    return gap(point) <= size() * tolerance::exactSlop;
}

double ContactRows::shortfall(const NodeSet& nodes) const {
    const ContactVector<double> now = relative(nodes, &Node::velocity);
    double worst = -infinity;
    for (int i = 0; i < pointCount(); ++i)
        worst = max(worst, goal.least[i] - speed(i, now));
    return worst;
}

void ContactRows::place() {
    placeContact(geometry, contact->patch, contact->surface, contact->load.gaps, tolerance::exactSlop);
    followPressure(geometry, contact->load.normalForces);
    if (frictionRows() == 0) { // it may have had friction until now
        contact->load.friction = {};
        contact->load.twist = 0;
    }
}

int ContactRows::frictionRows() const {
    return contact->surface.staticFriction == 0 ? 0 : geometry.patchRadius > 0 ? 3 : 2;
}

// Rolling and pivoting are scaled by the contact's size, so that every row is in m/s.
void ContactRows::addTo(Problem& problem, const NodeSet& nodes) {
    if (gives() || nodes.hasBaths()) [[unlikely]]
        addRowsTo<false>(problem, nodes);
    else
        addRowsTo<true>(problem, nodes);
}

template <bool IsPlain>
void ContactRows::addRowsTo(Problem& problem, const NodeSet& nodes) {
    const bool hasPad = !IsPlain && gives();
    std::array ends{nodeA, nodeB, noIndex};
    const std::size_t count = nodes.isDynamic(nodeB) ? 2 : 1;
    if (hasPad)
        ends[count] = nodes.dynamicCount() + pad;
    const int friction = frictionRows();
    constraint = problem.beginConstraint(std::span(ends).first(count + (hasPad ? 1 : 0)),
                                         pointCount() + friction + (geometry.resists ? 3 : 0));
    const ContactFrame<double> frame = geometry.frame;
    const Node& a = nodes[nodeA];
    const Node& b = nodes[nodeB];
    const auto addRow = [&](const Vec3& force, const Vec3& torque, double onPad = 0)
        __attribute__((always_inline)) {
        const RowTerm ofA = a.termOf<IsPlain>({force, torque + cross(frame.armA, force)});
        const Wrench<double> onB{-force, cross(force, frame.armB) - torque};
        if (hasPad) {
            std::array<RowTerm, 3> terms{ofA, count == 2 ? b.termOf(onB) : ofA, ofA};
            terms[count] = {Spatial::of({onPad, 0, 0}, {}), 0};
            problem.addRowOf(std::span(terms).first(count + 1));
        } else if (count == 2) {
            problem.addRow(ofA, b.termOf<IsPlain>(onB));
        } else {
            problem.addRow(ofA);
        }
    };
    for (const ContactPoint<double>& point : std::span(geometry.points).first(pointCount()))
        addRow(frame.n, frame.t1 * point.lever1 + frame.t2 * point.lever2, padRoot);
    if (friction > 0) {
        addRow(frame.t1, frame.n * geometry.shift1);
        addRow(frame.t2 * geometry.across, frame.n * (geometry.shift2 * geometry.across));
        if (friction == 3)
            addRow({}, frame.n * geometry.patchRadius);
        problem.closeCone(friction);
    }
    if (geometry.resists) {
        addRow({}, frame.t1 * size());
        addRow({}, frame.t2 * size());
        problem.closeCone(2);
        addRow({}, frame.n * size());
        problem.closeCone(1);
    }
}

void ContactRows::react(NodeSet& nodes) const {
    if (normalForceOf(*contact) == 0)
        return;
    const Both<Wrench<double>> wrenches =
        geometry.frame.wrenches(resultant(geometry, forcesOf(geometry, contact->load)));
    for (const auto& [index, wrench] : {std::pair(nodeA, &wrenches.a), std::pair(nodeB, &wrenches.b)}) {
        nodes[index].reaction += nodes[index].mass * *wrench;
        nodes[index].supported = true;
    }
}

void ContactRows::aim(Problem& problem, const NodeSet& nodes, double seconds, double give) const {
    const ContactVector<double> now = relative(nodes, &Node::velocity);
    const bool loaded = seconds > 0 && normalForceOf(*contact) > 0;
    const ContactImpulse<double> forces =
        loaded ? forcesOf(geometry, contact->load) : ContactImpulse<double>{};
    Row* row = problem.rowsOf(problem.constraints[constraint]).data();
    Cone* cone = problem.conesOf(problem.constraints[constraint]).data();
    const auto set = [&](double error, double force) {
        row->error = error;
        row->compliance = 0;
        (row++)->impulse = force * seconds;
    };
    for (int i = 0; i < pointCount(); ++i) {
        const bool isLeftOut = goal.least[i] == unconstrained;
        set(isLeftOut ? 0 : speed(i, now) - goal.least[i], forces.points[i]);
        if (give > 0)
            row[-1].compliance = row[-1].mobility * give / problem.constraints[constraint].massRatio;
        row[-1].setBounds(0, isLeftOut ? 0 : infinity);
    }
    const auto limit = [&](double coefficient, bool sticks) {
        cone->coefficient = coefficient;
        (cone++)->sticks = sticks;
    };
    if (const int friction = frictionRows(); friction > 0) {
        const Vec3 slip =
            geometry.inFrictionUnits(geometry.atPressure(now.tangent) - Vec3{goal.slip1, goal.slip2, 0});
        for (int i = 0; i < friction; ++i)
            set(slip[i], forces.friction[i]);
        limit(goal.friction, loaded && contact->load.saturated == 0);
    }
    if (geometry.resists) {
        const double perSize = 1 / size();
        const double most = forces.normal() * 0.99;
        set(now.normal.y * size(), forces.rolling1 * perSize);
        set(now.normal.z * size(), forces.rolling2 * perSize);
        limit(geometry.rollingLever * perSize,
              square(forces.rolling1) + square(forces.rolling2) < square(geometry.rollingLever * most));
        set(now.tangent.z * size(), forces.pivot * perSize);
        limit(geometry.pivotLever * perSize, abs(forces.pivot) < geometry.pivotLever * most);
    }
}

void ContactRows::expectLoad(Problem& problem, int point) const {
    const Constraint& own = problem.constraints[constraint];
    problem.rowsOf(own)[point].holds = true;
    if (frictionRows() > 0 && !slides(slipOf(geometry, goal, velocity), true))
        problem.conesOf(own).front().sticks = true;
}

ContactImpulse<double> ContactRows::impulseIn(Problem& problem) const {
    ContactImpulse<double> impulse;
    if (!hasRows())
        return impulse;
    const Row* row = problem.rowsOf(problem.constraints[constraint]).data();
    for (int i = 0; i < pointCount(); ++i, ++row)
        impulse.points[i] = row->holds ? max(row->impulse, 0) : 0;
    if (impulse.normal() == 0)
        return impulse;
    for (int i = 0, count = frictionRows(); i < count; ++i)
        impulse.friction[i] = (row++)->impulse;
    if (geometry.resists) {
        impulse.rolling1 = row[0].impulse * size();
        impulse.rolling2 = row[1].impulse * size();
        impulse.pivot = row[2].impulse * size();
    }
    return impulse;
}

} // namespace ferretsim
