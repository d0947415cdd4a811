#pragma once

#include "level/spec/level.hpp"

#include <functional>
#include <map>

namespace ferretsim {

/// The shapes of a level that are of one material.
struct MaterialUse {
    Index named = noIndex;                 ///< in NamedMaterials
    const MaterialSpec* inPlace = nullptr; ///< instead, or neither for the default material
    const void* loneBody = nullptr;        ///< the one rigid body that has them all, if there is one
    bool isDynamic = false;                ///< whether any of them is
    bool isRound = false;                  ///< whether any can roll
    bool isRigid = false;
    bool isSolid = false; ///< whether any is no sensor
};

/// Which materials of a level without errors may touch, and what the level says of their pairs. It takes no
/// notice of layers or places. The arguments must outlive it.
class MaterialMeetings {
public:
    MaterialMeetings(const Level& level, const NamedMaterials& named);

    [[nodiscard]] const std::vector<MaterialUse>& uses() const { return uses_; }

    /// Null if nothing is of it.
    [[nodiscard]] const MaterialUse* useOf(Index named) const;
    [[nodiscard]] Material valuesOf(const MaterialUse& use) const;
    [[nodiscard]] static bool mayTouch(const MaterialUse& a, const MaterialUse& b);

    /// The entry of `materialPairs`, or else the line of the material file, that passes the test. Or null.
    [[nodiscard]] const PairSpec* entryFor(const MaterialUse& a, const MaterialUse& b,
                                           const std::function<bool(const PairSpec&)>& test) const;

    /// Whether any two shapes have rolling friction between them, and one that is round.
    [[nodiscard]] bool anyResistsRolling() const;

    /// The same for pairs with a shape of this body.
    [[nodiscard]] bool resistsRolling(const BodySpec& body) const;

private:
    using Entries = std::map<std::pair<Index, Index>, const PairSpec*>;

    template <class Visit>
    void forEachUseIn(const BodySpec& body, const Visit& visit) const;
    [[nodiscard]] MaterialUse useFor(const MaterialChoice& choice) const;
    void add(const MaterialUse& use);
    [[nodiscard]] bool resistsRolling(const MaterialUse& own, bool ofOwnValue) const;

    const NamedMaterials& named_;
    std::vector<MaterialUse> uses_;
    std::map<Index, Index> places_; ///< in uses_, of the named ones and the default
    Entries listed_;
    Entries filed_;
};

} // namespace ferretsim
