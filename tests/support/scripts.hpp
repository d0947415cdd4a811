// Pieces to build levels with controls and triggers from.
#pragma once

#include "support/joints.hpp"

namespace ferretsim::testing {

inline Json controlled(const Json& level, std::initializer_list<std::pair<const char*, Json>> controls) {
    return level.with("controls", object(controls));
}

/// A 1 kg ball at the origin, without gravity.
inline Json adrift(const Vec3& velocity = zero) {
    return space({ball("ball", 0.1, zero).with("mass", 1).with("velocity", velocity)});
}

inline Json setWhen(const std::string& condition, const std::string& path, const Json& value) {
    return object({{"when", condition}, {"set", Json().with(path, value)}});
}

/// For an expression.
inline std::string textOfNumber(double value) {
    return '(' + Json(value).text() + ')';
}

/// After that many steps, or fewer if it stops.
inline State stateAfter(const Model& model, int steps) {
    Simulation simulation(model, {}, makeController);
    for (int step = 0; step < steps; ++step)
        simulation.step();
    return simulation.state();
}

} // namespace ferretsim::testing
