#include "level/check/material_meetings.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

bool canRoll(const ShapeSpec& shape) {
    using enum ShapeType;
    return std::ranges::count(std::array{Box, Plane, Hull, Mesh, Heightfield}, shape.type.value_or(Box)) == 0;
}

} // namespace

template <class Visit>
void MaterialMeetings::forEachUseIn(const BodySpec& body, const Visit& visit) const {
    const auto take = [&](const MaterialChoice& choice, const ShapeSpec& shape, bool isSensor) {
        MaterialUse use = useFor(choice);
        use.loneBody = copyCount(body) == 1 ? &body : nullptr;
        use.isDynamic = typeOf(body) == BodyType::Dynamic;
        use.isRound = canRoll(shape);
        use.isRigid = true;
        use.isSolid = !isSensor;
        visit(use);
    };
    if (body.shapes.empty())
        take(body.material, body.shape, body.sensor);
    for (const PartSpec& part : body.shapes)
        take(part.material.inPlace || !part.material.name.empty() ? part.material : body.material, part.shape,
             body.sensor || part.sensor);
}

MaterialMeetings::MaterialMeetings(const Level& level, const NamedMaterials& named) : named_(named) {
    for (const BodySpec& body : level.bodies)
        forEachUseIn(body, [&](const MaterialUse& use) { add(use); });
    for (const SoftBodySpec& body : level.softBodies) {
        MaterialUse use = useFor(body.material);
        use.isDynamic = use.isSolid = true;
        add(use);
    }
    const auto index = [&](const std::vector<PairSpec>& pairs, Entries& entries) {
        for (const PairSpec& pair : pairs)
            entries.emplace(std::minmax({named.find(pair.between[0]), named.find(pair.between[1])}), &pair);
    };
    index(level.materialPairs, listed_);
    index(level.materialFileContents.pairs, filed_);
}

MaterialUse MaterialMeetings::useFor(const MaterialChoice& choice) const {
    if (choice.inPlace)
        return {.inPlace = &*choice.inPlace};
    return {.named = choice.name.empty() ? noIndex : named_.find(choice.name)};
}

void MaterialMeetings::add(const MaterialUse& use) {
    const Index place = use.inPlace != nullptr ? countOf(uses_)
                                               : places_.try_emplace(use.named, countOf(uses_)).first->second;
    if (place == countOf(uses_)) {
        uses_.push_back(use);
        return;
    }
    MaterialUse& all = uses_[place];
    all.loneBody = all.loneBody == use.loneBody ? use.loneBody : nullptr;
    all.isDynamic = all.isDynamic || use.isDynamic;
    all.isRound = all.isRound || use.isRound;
    all.isSolid = all.isSolid || use.isSolid;
    all.isRigid = all.isRigid || use.isRigid;
}

const MaterialUse* MaterialMeetings::useOf(Index named) const {
    const auto found = places_.find(named);
    return found == places_.end() ? nullptr : &uses_[found->second];
}

Material MaterialMeetings::valuesOf(const MaterialUse& use) const {
    return use.inPlace != nullptr ? resolveMaterial(*use.inPlace)
           : use.named != noIndex ? named_[use.named]
                                  : Material{};
}

bool MaterialMeetings::mayTouch(const MaterialUse& a, const MaterialUse& b) {
    return a.isSolid && b.isSolid && (a.isDynamic || b.isDynamic) &&
           (a.loneBody == nullptr || a.loneBody != b.loneBody);
}

const PairSpec* MaterialMeetings::entryFor(const MaterialUse& a, const MaterialUse& b,
                                           const std::function<bool(const PairSpec&)>& test) const {
    for (const Entries* entries : {&listed_, &filed_})
        if (const auto found = entries->find(std::minmax({a.named, b.named}));
            found != entries->end() && test(*found->second))
            return found->second;
    return nullptr;
}

// With `ofOwnValue`, the other material's value is left to be found from its side.
bool MaterialMeetings::resistsRolling(const MaterialUse& own, bool ofOwnValue) const {
    const double value = valuesOf(own).rollingFriction;
    if (!own.isRigid || (ofOwnValue && value == 0 && (own.named == noIndex || listed_.empty())))
        return false;
    return std::ranges::any_of(uses_, [&](const MaterialUse& other) {
        if (!other.isRigid || !mayTouch(own, other) || !(own.isRound || other.isRound))
            return false;
        const PairSpec* entry =
            entryFor(own, other, [](const PairSpec& pair) { return pair.rollingFriction.has_value(); });
        return entry != nullptr ? entry->rollingFriction > 0
                                : max(value, valuesOf(other).rollingFriction) > 0;
    });
}

bool MaterialMeetings::anyResistsRolling() const {
    return std::ranges::any_of(uses_, &MaterialUse::isRound) &&
           std::ranges::any_of(uses_, [&](const MaterialUse& use) { return resistsRolling(use, true); });
}

bool MaterialMeetings::resistsRolling(const BodySpec& body) const {
    bool resists = false;
    forEachUseIn(body, [&](const MaterialUse& use) { resists = resists || resistsRolling(use, false); });
    return resists;
}

} // namespace ferretsim
