// Making one change to a run's settings and bodies. Whoever makes it must wake what it affects.
#pragma once

#include "model/conditions.hpp"
#include "support/index.hpp"

#include <span>

namespace ferretsim {

struct Model;

/// For one target. Says whether anything has changed.
bool setKey(const SetKey& change, Index target, const Model& model, Settings& settings,
            std::span<BodyState> bodies);

/// Sets a key or gives an impulse; the other actions need the whole state. Locks hold, and an impulse does
/// nothing to a body that is disabled or not dynamic.
void applyChange(const Change& change, const Model& model, Settings& settings, std::span<BodyState> bodies);

/// What is wrong with the key that was set, now that all its numbers are in, or null. The level's checks
/// cannot know that for a control or a trigger.
const char* faultAfter(const Change& change, const Model& model, const Settings& settings);

/// Whether that can find anything wrong after a change of this key.
bool mayFault(const SetKey& change);

} // namespace ferretsim
