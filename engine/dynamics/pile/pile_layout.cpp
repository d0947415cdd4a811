#include "dynamics/pile/pile_layout.hpp"

#include <algorithm>
#include <bit>

namespace ferretsim {
namespace {

constexpr Index maskedColours = 64;

} // namespace

PileLayout::PileLayout() = default;
PileLayout::~PileLayout() = default;

void PileLayout::build(const Island& island, Index packWidth) {
    const Model& model = *island.model;
    const Index dynamicNodes = countOf(island.bodies);
    coloursInUse_.assign(dynamicNodes, 0);
    nextSpareColour_.assign(dynamicNodes, maskedColours);
    kinematicBodies_.clear();
    coloured_.clear();
    nextSlots_.clear();

    for (const Index index : island.pairs) {
        const Pair& pair = island.state->pairs[index];
        if (pair.points == 0)
            continue;
        Slot slot{pair.contact, island.places[pair.bodyA], noIndex};
        if (pair.bodyB < model.dynamicCount)
            slot.nodeB = island.places[pair.bodyB];
        const Index colour = takeColour(slot.nodeA, slot.nodeB);
        if (pair.bodyB >= model.dynamicCount && model.bodies[pair.bodyB].motion == Motion::Kinematic) {
            if (kinematicBodies_.empty() || kinematicBodies_.back() != pair.bodyB)
                kinematicBodies_.push_back(pair.bodyB);
            slot.nodeB = dynamicNodes + countOf(kinematicBodies_) - 1;
        }
        coloured_.push_back({slot, colour});
        if (colour >= nextSlots_.size())
            nextSlots_.resize(colour + 1);
        ++nextSlots_[colour];
    }

    colourStarts_.assign(1, 0);
    for (Index& next : nextSlots_) {
        const Index packs = (next + packWidth - 1) / packWidth;
        next = colourStarts_.back() * packWidth;
        colourStarts_.push_back(colourStarts_.back() + packs);
    }
    const Index restNode = dynamicNodes + countOf(kinematicBodies_);
    slots_.assign(std::size_t{colourStarts_.back()} * packWidth, {noIndex, restNode, restNode});
    for (const auto& [slot, colour] : coloured_)
        slots_[nextSlots_[colour]++] = {slot.contact, slot.nodeA, std::min(slot.nodeB, restNode)};
}

// Greedy, in the canonical order of the pairs. nodeB is noIndex if it is not dynamic.
Index PileLayout::takeColour(Index nodeA, Index nodeB) {
    const Index other = nodeB == noIndex ? nodeA : nodeB;
    Index colour = std::countr_one(coloursInUse_[nodeA] | coloursInUse_[other]);
    if (colour < maskedColours) {
        coloursInUse_[nodeA] |= std::uint64_t{1} << colour;
        coloursInUse_[other] |= std::uint64_t{1} << colour;
    } else {
        colour = std::max(nextSpareColour_[nodeA], nextSpareColour_[other]);
        nextSpareColour_[nodeA] = nextSpareColour_[other] = colour + 1;
    }
    return colour;
}

} // namespace ferretsim
