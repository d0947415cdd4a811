#include "level/spec/fluid_spec.hpp"

#include "support/text.hpp"

#include <set>

namespace ferretsim {

FluidType typeOf(const FluidSpec& fluid) {
    return fluid.type.value_or(equalIgnoringCase(fluid.name, "water") ? FluidType::Water : FluidType::Air);
}

// Air is at sea level and 15 °C, and water is fresh and at 20 °C.
double densityOf(const FluidSpec& fluid) {
    return fluid.density.value_or(typeOf(fluid) == FluidType::Air ? 1.225 : 998);
}

double viscosityOf(const FluidSpec& fluid) {
    return fluid.viscosity.value_or(typeOf(fluid) == FluidType::Air ? 1.81e-5 : 1e-3);
}

void nameUnnamedFluids(std::vector<FluidSpec>& fluids) {
    std::set<std::string> taken;
    for (const FluidSpec& fluid : fluids)
        taken.insert(fluid.name);
    for (std::size_t i = 0; i < fluids.size(); ++i) {
        if (!fluids[i].name.empty())
            continue;
        const std::string word(fluidTypeWords[static_cast<std::size_t>(typeOf(fluids[i]))]);
        fluids[i].name = taken.insert(word).second ? word : word + std::to_string(i);
    }
}

std::string explainOverflow(const FluidSpec& fluid, double reach) {
    // The inertia of what a body displaces, and the torque on it. The law squares such figures.
    const double speed = 1 + 2 * largest(abs(fluid.velocity));
    const double load = (densityOf(fluid) + viscosityOf(fluid)) * square(speed * reach * reach) * reach;
    return std::isfinite(square(load))
               ? ""
               : "the force of this fluid would overflow; lower its velocity, density or viscosity";
}

} // namespace ferretsim
