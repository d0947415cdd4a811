// Fluids, to build levels from.
#pragma once

#include "laws/immersion.hpp"
#include "support/joints.hpp"

namespace ferretsim::testing {

inline constexpr double waterDensity = 998;

inline Json pond(double surface = 0) {
    return object({{"type", "water"}, {"surface", surface}});
}

/// Water everywhere, without viscosity.
inline Json idealWater() {
    return object({{"type", "water"}, {"viscosity", 0}});
}

inline double ballVolume(double radius) {
    return 4 * pi / 3 * radius * radius * radius;
}

/// Of a body of the level, after that many steps.
inline Immersion immersionIn(const Json& level, const std::string& name, int steps = 0) {
    const Model model = modelOf(level);
    Simulation simulation(model);
    for (int step = 0; step < steps; ++step)
        simulation.step();
    return immersionOf(model, simulation.state(), bodyNamed(model, name));
}

} // namespace ferretsim::testing
