// How the worlds of a batch share what they can.
#pragma once

#include "api/handler.hpp"

namespace ferretsim {

/// Worlds that have the same level.
struct Kin {
    std::shared_ptr<const CompiledLevel> compiled;
    /// One for each thread, made when it is first needed. A world that has no kin needs only one.
    std::vector<std::unique_ptr<Handler>> handlers{};

    Handler& handlerFor(Index share) {
        std::unique_ptr<Handler>& handler = handlers[handlers.size() > 1 ? share : 0];
        if (!handler)
            handler = std::make_unique<Handler>(compiled);
        return *handler;
    }
};

struct BatchWorld : WorldState {
    Index kin = 0; ///< among its batch's
    bool hasWarned = false;
};

} // namespace ferretsim
