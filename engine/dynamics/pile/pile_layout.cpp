#include "dynamics/pile/pile_layout.hpp"

#include "collision/tolerances.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace ferretsim {

namespace {

constexpr Index nodesInTile = 256;

} // namespace

PileLayout::PileLayout() = default;
PileLayout::~PileLayout() = default;

void PileLayout::build(const Island& island, Index packWidth, bool locksAreSwept) {
    kinematicBodies_.clear();
    links_.clear();
    for (const Index index : island.pairs) {
        const Pair& pair = island.state->pairs[index];
        if (pair.points == 0)
            continue;
        const bool isClear = pair.separation > tolerance::recycling * pair.size;
        const int sort = isClear ? (pair.points == 1 ? 2 : 3) : (pair.points == 1 ? 1 : 0);
        links_.push_back({{pair.contact, island.places[pair.bodyA], nodeOf(island, pair.bodyB)},
                          static_cast<std::uint8_t>(sort)});
    }
    pack(links_, countOf(island.bodies), 1, packWidth, contacts_);

    links_.clear();
    anchorLinks_.clear();
    kinds_.clear();
    swingStiffness_.assign(island.joints.empty() ? 0 : island.bodies.size(), 0);
    for (Index place = 0; place < countOf(island.joints); ++place)
        addJoint(island, place, locksAreSwept);
    pack(anchorLinks_, countOf(island.bodies), 1, packWidth, anchors_);
    pack(links_, countOf(island.bodies), countOf(kinds_), packWidth, otherJoints_);
}

void PileLayout::addJoint(const Island& island, Index place, bool locksAreSwept) {
    const Index index = island.joints[place];
    const Joint& joint = island.model->joints[index];
    const JointState& state = island.state->joints[index];
    const RowCodes& rows = rowCodesOf(*island.model, *island.state, index);
    const Slot slot{index, nodeOf(island, joint.bodyA), nodeOf(island, joint.bodyB), place};
    if (locksAreSwept && joint.kind == JointKind::Ball && rows[3] == 0)
        anchorLinks_.push_back({slot});
    else
        links_.push_back({.slot = slot, .kind = kindOf(rows)});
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

// Greedily, in canonical order. That also keeps neighbours together, so a tile is a range of nodes.
void PileLayout::colour(std::vector<Link>& links, Index dynamicNodes) {
    const Index tiles = dynamicNodes > 2 * nodesInTile ? (dynamicNodes - 1) / nodesInTile + 1 : 0;
    inTiles_.reset(tiles == 0 ? 0 : dynamicNodes);
    betweenTiles_.reset(dynamicNodes);
    firstColours_.assign(tiles + 2, 0);
    for (Link& link : links) {
        const auto [low, high] = std::minmax(link.slot.nodeA, link.slot.nodeB);
        const bool inTile = tiles > 0 && (high >= dynamicNodes || low / nodesInTile == high / nodesInTile);
        link.tile = inTile ? low / nodesInTile : tiles;
        link.colour = (inTile ? inTiles_ : betweenTiles_).take(low, high);
        firstColours_[link.tile + 1] = std::max(firstColours_[link.tile + 1], link.colour + 1);
    }
    std::partial_sum(firstColours_.begin(), firstColours_.end(), firstColours_.begin());
}

void PileLayout::pack(std::vector<Link>& links, Index dynamicNodes, Index kinds, Index packWidth,
                      Packing& packing) {
    colour(links, links.empty() ? 0 : dynamicNodes);
    const auto groupOf = [&](const Link& link) {
        return (firstColours_[link.tile] + link.colour) * kinds + link.kind;
    };
    nextSlots_.assign(std::size_t{firstColours_.back()} * kinds + 1, 0);
    for (const Link& link : links)
        ++nextSlots_[groupOf(link)];
    Index packs = 0;
    for (Index& next : nextSlots_)
        packs += (std::exchange(next, packs * packWidth) + packWidth - 1) / packWidth;

    const auto firstPackOf = [&](Index colour) {
        return nextSlots_[std::size_t{colour} * kinds] / packWidth;
    };
    const Index tiles = countOf(firstColours_) - 2;
    packing.tileStarts.clear();
    for (Index tile = 0; tile <= tiles; ++tile)
        packing.tileStarts.push_back(firstPackOf(firstColours_[tile]));
    packing.colourStarts.clear();
    for (Index colour = firstColours_[tiles]; colour <= firstColours_.back(); ++colour)
        packing.colourStarts.push_back(firstPackOf(colour));

    packing.slots.assign(std::size_t{packs} * packWidth, {noIndex, dynamicNodes, dynamicNodes});
    for (int sort = 0; sort < 4; ++sort)
        for (const Link& link : links)
            if (link.sort == sort)
                packing.slots[nextSlots_[groupOf(link)]++] = link.slot;
}

} // namespace ferretsim
