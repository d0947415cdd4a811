#include "dynamics/pile/pile_layout.hpp"

#include <algorithm>
#include <utility>

namespace ferretsim {

PileLayout::PileLayout() = default;
PileLayout::~PileLayout() = default;

void PileLayout::build(const Island& island, Index packWidth) {
    kinematicBodies_.clear();
    links_.clear();
    for (const Index index : island.pairs)
        if (const Pair& pair = island.state->pairs[index]; pair.points > 0)
            links_.push_back({{pair.contact, island.places[pair.bodyA], nodeOf(island, pair.bodyB)}});
    pack(links_, countOf(island.bodies), 1, packWidth, contacts_);

    links_.clear();
    anchorLinks_.clear();
    kinds_.clear();
    swingStiffness_.assign(island.joints.empty() ? 0 : island.bodies.size(), 0);
    for (const Index joint : island.joints)
        addJoint(island, joint);
    pack(anchorLinks_, countOf(island.bodies), 1, packWidth, anchors_);
    pack(links_, countOf(island.bodies), countOf(kinds_), packWidth, otherJoints_);
}

void PileLayout::addJoint(const Island& island, Index index) {
    const Joint& joint = island.model->joints[index];
    const JointState& state = island.state->joints[index];
    const RowCodes& rows = rowCodesOf(*island.model, *island.state, index);
    const Slot slot{index, nodeOf(island, joint.bodyA), nodeOf(island, joint.bodyB)};
    if (joint.kind == JointKind::Ball && rows[3] == 0)
        anchorLinks_.push_back({slot});
    else
        links_.push_back({slot, kindOf(rows)});
    if (slot.nodeA < swingStiffness_.size())
        swingStiffness_[slot.nodeA] += state.tension * length(state.frameA.position);
    if (slot.nodeB < swingStiffness_.size())
        swingStiffness_[slot.nodeB] += state.tension * length(state.frameB.position);
}

// A kinematic body is only read, so it does no harm that it may get several nodes.
inline Index PileLayout::nodeOf(const Island& island, Index body) {
    if (body < island.model->dynamicCount)
        return island.places[body];
    if (body == noIndex || island.model->bodies[body].motion != Motion::Kinematic)
        return countOf(island.bodies);
    if (kinematicBodies_.empty() || kinematicBodies_.back() != body)
        kinematicBodies_.push_back(body);
    return countOf(island.bodies) + countOf(kinematicBodies_);
}

Index PileLayout::kindOf(const RowCodes& rows) {
    const auto kind = static_cast<Index>(std::ranges::find(kinds_, rows) - kinds_.begin());
    if (kind == countOf(kinds_))
        kinds_.push_back(rows);
    return kind;
}

// The colouring is greedy, in canonical order.
void PileLayout::pack(std::vector<Link>& links, Index dynamicNodes, Index kinds, Index packWidth,
                      Packing& packing) {
    colouring_.reset(links.empty() ? 0 : dynamicNodes);
    nextSlots_.clear();
    for (Link& link : links) {
        link.colour = colouring_.take(link.slot.nodeA, link.slot.nodeB);
        if (link.colour * kinds >= nextSlots_.size())
            nextSlots_.resize(std::size_t{link.colour + 1} * kinds);
        ++nextSlots_[link.colour * kinds + link.kind];
    }

    packing.colourStarts.assign(1, 0);
    Index packs = 0;
    for (Index group = 0; group < countOf(nextSlots_); ++group) {
        packs += (std::exchange(nextSlots_[group], packs * packWidth) + packWidth - 1) / packWidth;
        if ((group + 1) % kinds == 0)
            packing.colourStarts.push_back(packs);
    }
    packing.slots.assign(std::size_t{packs} * packWidth, {noIndex, dynamicNodes, dynamicNodes});
    for (const Link& link : links)
        packing.slots[nextSlots_[link.colour * kinds + link.kind]++] = link.slot;
}

} // namespace ferretsim
