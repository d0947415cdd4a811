// What a single world remembers beyond its state.
#pragma once

#include "api/handler.hpp"

#include <deque>

namespace ferretsim {

inline constexpr std::size_t mostWaitingEvents = 100'000;

/// The events that have not been asked for.
struct EventQueue {
    std::deque<WorldEvent> waiting;
    std::size_t taken = 0; ///< of those in the state's history
    bool hasLost = false;

    /// Takes those that are new in the history.
    void takeFrom(const CompiledLevel& compiled, const State& state);
};

/// What a copy of a world takes with it, beside the level.
struct WorldMemory : WorldState {
    EventQueue events;
    WarningLog warnings;
};

void transfer(Archive& archive, WorldMemory& memory);

} // namespace ferretsim
