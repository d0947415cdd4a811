// Everything that changes in a run. A copy of a State carries on exactly as the original would.
#pragma once

#include "model/conditions.hpp"

#include <cstdint>
#include <vector>

namespace ferretsim {

struct State {
    std::int64_t steps = 0; ///< whole steps taken
    double time = 0;        ///< s
    std::vector<BodyState> bodies;
    Settings settings;
};

} // namespace ferretsim
