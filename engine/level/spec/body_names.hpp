#pragma once

#include "level/spec/level.hpp"
#include "tables/path.hpp"

#include <unordered_map>

namespace ferretsim {

/// Bodies that follow each other in the level's order, in which every copy counts.
struct BodyRange {
    Index first = 0;
    Index count = 0;
    Index entry = 0; ///< the one of Level::bodies that they come from
};

/// Finds the bodies that a name stands for, without writing out any repeat. The level must outlive it.
class BodyNames {
public:
    explicit BodyNames(const Level& level);

    /// A body, one copy, or all the copies under their plain name. Empty if there is none.
    [[nodiscard]] std::vector<BodyRange> find(std::string_view name) const;

    /// The same for a step of a path, which may be a pattern or a position.
    [[nodiscard]] std::vector<BodyRange> find(const PathStep& step) const;

    /// The place in the level's order of the soft body that has this name, or noIndex. `find` gives none.
    [[nodiscard]] Index findSoft(std::string_view name) const;

    /// The same for the soft body at this position in Level::softBodies.
    [[nodiscard]] Index rankOfSoft(Index soft) const { return firsts_.back() + soft; }

    /// Why `name` finds nothing.
    [[nodiscard]] std::string explainMissing(std::string_view name) const;

    /// The first entry that has this as its own name, or null.
    [[nodiscard]] const BodySpec* entryNamed(std::string_view name) const;

    /// The repeat that gives one of its copies this name, or null.
    [[nodiscard]] const BodySpec* repeatMaking(std::string_view name) const;

    /// These take a body's place in the level's order.
    [[nodiscard]] const SoftBodySpec* softOf(Index body) const; ///< null for a rigid body or noIndex
    [[nodiscard]] bool isDynamic(Index body) const;
    [[nodiscard]] bool startsEnabled(Index body) const;
    [[nodiscard]] std::string nameOf(Index body) const;
    [[nodiscard]] Pose poseOf(Index body) const;

private:
    [[nodiscard]] const BodySpec& entryOf(Index body) const;
    [[nodiscard]] Index entryIndexOf(Index body) const;
    [[nodiscard]] BodyRange whole(Index entry) const;
    [[nodiscard]] BodyRange copyNamed(std::string_view name) const;

    const Level& level_;
    std::vector<Index> firsts_;    ///< where each entry's bodies start, and then their total
    std::vector<Index> positions_; ///< the entries that a path can count: split copies count as their repeat
    std::unordered_map<std::string_view, Index> entries_;
    std::unordered_map<std::string_view, Index> softEntries_;
    std::unordered_map<std::string_view, std::vector<BodyRange>> splitRepeats_;
};

} // namespace ferretsim
