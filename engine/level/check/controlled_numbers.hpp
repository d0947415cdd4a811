#pragma once

#include "level/spec/level.hpp"

#include <map>
#include <span>
#include <tuple>

namespace ferretsim {

/// Which control has each number of a run, however their paths are spelt. Nothing else may set those.
class ControlledNumbers {
public:
    /// Reports the controls that share a number. There is a setter for each of the level's.
    void claim(const Level& level, std::span<const Setter> controls, Diagnostics& diagnostics);

    /// Why these changes cannot be made, or nothing if they leave the controlled numbers alone.
    [[nodiscard]] std::string explainClash(const Level& level, std::span<const Change> changes) const;

private:
    using Number = std::tuple<SetKey::Owner, Index, SetKey::Key, int>;

    /// The control that has one of the numbers that a change sets, or else noIndex. `own` does not count.
    [[nodiscard]] Index rivalOf(const Change& change, Index own) const;
    [[nodiscard]] Index rivalAt(const SetKey& action, Index target, int part, Index own) const;

    std::map<Number, Index> controls_; ///< the first that sets each
};

} // namespace ferretsim
