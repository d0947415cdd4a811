// Making one of the timeline's changes to a run.
#pragma once

#include "model/conditions.hpp"
#include "support/index.hpp"

#include <span>

namespace ferretsim {

struct Model;

/// What a change has disturbed.
struct Affected {
    bool everything = false; ///< gravity, or the friction of the level or a zone
    Index joint = noIndex;
    std::span<const Index> bodies{}; ///< these lie in the Change
};

/// Locks hold, and an impulse does nothing to a body that is disabled or not dynamic.
Affected applyChange(const Change& change, const Model& model, Settings& settings,
                     std::span<BodyState> bodies);

} // namespace ferretsim
