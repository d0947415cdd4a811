#include "dynamics/advance/island_system.hpp"

#include <algorithm>

namespace ferretsim {

void IslandSystem::load(const Island& island, double substep, double mostIterations) {
    island_ = &island;
    substep_ = substep;
    accuracy = {};
    hasProblem_ = false;
    nodes.load(island);
    contacts.load(island, nodes);
    joints.load(island, nodes, problem_.trees);
    solver_.restart(mostIterations);
    const std::size_t rows = island.pairs.size() * (contactPoints + 3) + joints.rowCount();
    problem_.reserve(island.pairs.size() + island.joints.size(), rows, 2 * rows);
    problem_.masses.clear();
    for (Index node = 0; node < nodes.dynamicCount(); ++node)
        problem_.masses.push_back(nodes.massOf(node));
    for (const Pad& pad : contacts.pads)
        problem_.masses.push_back(problem_.masses[pad.node]);
    problem_.weigh();
    double squared = 0;
    for (const Node& node : nodes.dynamic())
        squared = max(squared, lengthSquared(node.load.acceleration));
    loadSpeed_ = sqrt(squared) * substep;
    const SolverSettings::Accuracy& settings = solverSettings.accuracy;
    harmless_ = std::clamp(loadSpeed_ * settings.harmlessShare, settings.negligible, settings.leastEnough);
    leastEnergy_ = leastEnergyOf(massOf(island), loadSpeed_);
}

void IslandSystem::build() {
    hasProblem_ = true;
    joints.begin(problem_, nodes);
}

void IslandSystem::outdateProblem() {
    hasProblem_ = false;
    for (ContactRows& rows : contacts.near)
        rows.constraint = noIndex;
}

// Shapes that are deeper in each other than a part may sink them have started so. They may be gripped from
// all sides, and then no force would meet every goal.
double IslandSystem::giveOf(const ContactRows& rows) const {
    const bool startedDeep = rows.oldDepth > solverSettings.exact.foreseenSink * rows.size();
    return startedDeep && !rows.gives() ? solverSettings.overlap.give : give_;
}

void IslandSystem::aim(ContactRows& rows, double seconds, double give) {
    give_ = give;
    if (!rows.hasRows() && (normalForceOf(*rows.contact) > 0 || rows.gives()))
        rows.addTo(problem(), nodes);
    if (rows.hasRows())
        rows.aim(problem_, nodes, seconds, giveOf(rows));
}

void IslandSystem::admit(ContactRows& rows) {
    rows.addTo(problem(), nodes);
    rows.aim(problem_, nodes, 0, giveOf(rows));
}

void IslandSystem::expectLoad(ContactRows& rows, int point) {
    if (!rows.hasRows())
        admit(rows);
    rows.expectLoad(problem_, point);
}

// Mending one contact changes its neighbours' speeds by about as much. Admitted `widely`, those come in with
// it, and not one solve after another.
bool IslandSystem::admitStrained(double harmless, bool widely) {
    double worst = 0;
    for (ContactRows& rows : contacts.near) {
        if (const double shortfall =
                rows.hasRows() || !rows.asksAnything() ? -infinity : rows.shortfall(nodes);
            shortfall > harmless) {
            worst = max(worst, shortfall);
            admit(rows);
        }
    }
    if (worst > 0 && widely)
        admitStrained(-worst, false);
    return worst > 0;
}

double IslandSystem::residual() {
    admitStrained(harmless_, false);
    return hasProblem_ ? residualOf(problem_).largest : 0;
}

void IslandSystem::predict() {
    for (Node& node : nodes.dynamic()) {
        node.reaction = {};
        node.supported = false;
    }
    joints.react(nodes);
    for (const ContactRows& rows : contacts.near)
        rows.react(nodes);
    joints.gimbals.holdBack(nodes);
    if (contacts.near.empty())
        return;
    for (Index index = 0; index < nodes.dynamicCount(); ++index)
        nodes[index].acceleration = nodes.loadAcceleration(index, substep_ / 2) + nodes[index].reaction;
    for (ContactRows& rows : contacts.near) {
        rows.velocity = rows.relative(nodes, &Node::velocity);
        rows.acceleration = rows.relative(nodes, &Node::acceleration);
    }
}

Tolerance IslandSystem::toleranceFor(double seconds) const {
    const SolverSettings::Accuracy& settings = solverSettings.accuracy;
    const SolverSettings::Newton& newton = solverSettings.newton;
    const double enough =
        max(min(settings.radiiInPart * nodes.leastSize() / seconds, settings.shareOfLoad * loadSpeed_),
            settings.leastEnough);
    return {.negligible = settings.negligible,
            // A pad is so soft that its first residual would dwarf those of the other rows.
            .reduction = contacts.pads.empty() ? settings.reduction : 0,
            .enough = enough,
            .settled = min(enough, settings.shareOfTurning * nodes.fastestTurning()),
            .isJumble =
                contacts.near.size() > newton.jumbleContacts && nodes.fastestSpin() > newton.jumbleSpin};
}

Convergence IslandSystem::solve(Tolerance tolerance) {
    const double harmless = min(harmless_, tolerance.enough);
    admitStrained(max(harmless, tolerance.settled), false);
    if (!hasProblem_)
        return {};
    Convergence convergence = solveRows(tolerance);
    tolerance.settled = convergence.enough;
    while (convergence.first > tolerance.negligible && !isSpent() &&
           admitStrained(max(max(harmless, tolerance.settled), 2 * convergence.last), true))
        convergence.amend(solveRows(tolerance));
    return convergence;
}

Convergence IslandSystem::solveRows(const Tolerance& tolerance) {
    if (!joints.empty())
        joints.beforeSolve(problem_, nodes);
    const Convergence convergence = solver_.solve(problem_, tolerance);
    if (convergence.first <= tolerance.negligible)
        return convergence;
    nodes.takeChanges(problem_);
    if (!joints.empty())
        joints.afterSolve(problem_);
    return convergence;
}

Convergence IslandSystem::solveAndBreak(const Tolerance& tolerance, double elapsed) {
    Convergence convergence = solve(tolerance);
    while (joints.breakWeakest(problem_, elapsed))
        convergence = solve(tolerance);
    return convergence;
}

void IslandSystem::record(const Convergence& convergence, double elapsed) {
    if (isSpent())
        return;
    accuracy.residual = max(accuracy.residual, convergence.last);
    if (accuracy.shortfall || convergence.worst == noIndex ||
        convergence.last * substep_ <= solverSettings.accuracy.shortfallRadii * nodes.leastSize() ||
        convergence.last <= convergence.first * solverSettings.accuracy.reduction)
        return;
    const std::span<const Index> ends = problem_.nodesOf(problem_.constraints[convergence.worst]);
    const Index first = problem_.bodyAt(ends.front());
    accuracy.shortfall = {island_->state->time + island_->start + elapsed, convergence.last,
                          island_->bodies[first],
                          ends.size() > 1 && nodes.isDynamic(ends[1]) ? island_->bodies[ends[1]] : noIndex};
}

void IslandSystem::noteImpact(const ContactRows& rows, double elapsed, double speed) const {
    ferretsim::noteImpact(*rows.contact, island_->state->time, island_->start + elapsed, speed);
}

} // namespace ferretsim
