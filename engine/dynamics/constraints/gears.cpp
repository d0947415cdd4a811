#include "dynamics/constraints/gears.hpp"

#include <algorithm>

namespace ferretsim {

void GearSet::load(const Island& island, std::span<const JointLink> links, std::span<JointFreedom> freedoms,
                   std::span<JointLaw> laws) {
    const Model& model = *island.model;
    gears_.clear();
    if (model.gears.empty())
        return;
    const auto endAt = [&](const JointLink& link, double factor) {
        const auto own = freedoms.subspan(link.firstFreedom, link.endFreedom - link.firstFreedom);
        JointFreedom& freedom = *std::ranges::find_if(own, &JointFreedom::isGeared);
        return End{&link, &freedom,
                   &*std::ranges::find(laws.subspan(freedom.firstLaw), Role::Gear, &JointLaw::role), factor};
    };
    for (const JointLink& link : links) {
        const auto gear = std::ranges::lower_bound(model.gears, link.joint, {}, &Gear::follower);
        if (gear == model.gears.end() || gear->follower != link.joint)
            continue;
        const auto leader = std::ranges::lower_bound(links, gear->leader, {}, &JointLink::joint);
        if (leader == links.end() || leader->joint != gear->leader)
            continue;
        Mesh& mesh = gears_.emplace_back();
        mesh.gear = static_cast<Index>(gear - model.gears.begin());
        mesh.ends = {endAt(link, 1), endAt(*leader, -gear->ratio)};
        GearState& kept = island.state->gears[mesh.gear];
        const Index builds =
            island.state->joints[gear->follower].builds + island.state->joints[gear->leader].builds;
        if (kept.builds != builds)
            kept = {builds,
                    gear->offset.value_or(mesh.sum([](const End& end) { return end.freedom->value; })), 0};
        mesh.offset = kept.offset;
        mesh.force = kept.force;
    }
    shareForces();
}

void GearSet::store(State& state) const {
    for (const Mesh& mesh : gears_)
        state.gears[mesh.gear].force = mesh.force;
}

void GearSet::addRows(Problem& problem, const NodeSet& nodes) {
    for (Mesh& mesh : gears_) {
        std::array<Index, 4> moving{};
        std::array<Wrench<double>, 4> wrenches{};
        std::size_t count = 0;
        for (const End& end : mesh.ends) {
            const std::array units =
                end.link->unitWrenches(end.freedom->direction, end.freedom->row.kind.isAngular());
            for (const auto& [node, unit] :
                 {std::pair(end.link->nodeA, units[0]), {end.link->nodeB, units[1]}}) {
                if (!nodes.isDynamic(node))
                    continue;
                const auto at = static_cast<std::size_t>(
                    std::find(moving.begin(), moving.begin() + count, node) - moving.begin());
                count = std::max(count, at + 1);
                moving[at] = node;
                wrenches[at] += unit * end.factor;
            }
        }
        std::array<RowTerm, 4> terms{};
        for (std::size_t i = 0; i < count; ++i)
            terms[i] = nodes[moving[i]].termOf(wrenches[i]);
        problem.beginConstraint(std::span(moving).first(count), 1);
        mesh.row = countOf(problem.rows);
        problem.addRowOf(std::span(terms).first(count));
    }
}

void GearSet::aim(Problem& problem, const NodeSet& nodes, double seconds, double closingRate, double give) {
    for (Mesh& mesh : gears_) {
        const double gap = mesh.sum([](const End& end) { return end.freedom->value; }) - mesh.offset;
        Row& row = problem.rows[mesh.row];
        row.error = mesh.sum([&](const End& end) {
            return end.freedom->rate(end.link->relative(nodes, &Node::velocity));
        }) + drawingRate(gap * closingRate);
        row.impulse = mesh.force * seconds;
        row.compliance = give * row.mobility;
        row.setBounds(mesh.isBroken() ? 0 : -infinity, mesh.isBroken() ? 0 : infinity);
        mesh.allowed = 0;
    }
}

void GearSet::allowForBends(Problem& problem) {
    for (Mesh& mesh : gears_) {
        const double allowed = mesh.sum([](const End& end) { return end.freedom->bend.allowed; });
        problem.rows[mesh.row].error += allowed - std::exchange(mesh.allowed, allowed);
    }
}

void GearSet::shareImpulses(const Problem& problem) const {
    for (const Mesh& mesh : gears_)
        for (const End& end : mesh.ends)
            end.law->fixed = 0;
    for (const Mesh& mesh : gears_)
        for (const End& end : mesh.ends)
            end.law->fixed += problem.rows[mesh.row].impulse * end.factor;
}

void GearSet::keepForces(const Problem& problem, double perSecond) {
    for (Mesh& mesh : gears_)
        mesh.force = mesh.isBroken() ? 0 : problem.rows[mesh.row].impulse * perSecond;
    shareForces();
}

void GearSet::shareForces() {
    for (const Mesh& mesh : gears_)
        for (const End& end : mesh.ends)
            end.freedom->force -= std::exchange(end.law->force, 0);
    for (const Mesh& mesh : gears_) {
        for (const End& end : mesh.ends) {
            end.law->force += mesh.force * end.factor;
            end.freedom->force += mesh.force * end.factor;
        }
    }
}

} // namespace ferretsim
