// A fluid as the user wrote it.
#pragma once

#include "level/source.hpp"
#include "math/vector.hpp"

#include <array>
#include <cstdint>
#include <optional>

namespace ferretsim {

enum class FluidType : std::uint8_t { Air, Water };
inline constexpr std::array<std::string_view, 2> fluidTypeWords{"air", "water"};

struct FluidSpec {
    Source source;
    std::string name;              ///< always set in a loaded level
    std::optional<FluidType> type; ///< see typeOf
    std::optional<double> density;
    std::optional<double> viscosity;
    Vec3 velocity;
    std::optional<double> surface;
    std::string zone;
};

FluidType typeOf(const FluidSpec& fluid);
double densityOf(const FluidSpec& fluid);   ///< kg/m³
double viscosityOf(const FluidSpec& fluid); ///< Pa·s

/// After its type, with its place in the list as well if that name is taken.
void nameUnnamedFluids(std::vector<FluidSpec>& fluids);

/// Why the fluid's load on a body of that reach could not be computed, or nothing if it can.
std::string explainOverflow(const FluidSpec& fluid, double reach);

} // namespace ferretsim
