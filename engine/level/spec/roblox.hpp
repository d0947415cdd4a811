#pragma once

#include "level/spec/materials.hpp"

#include <span>

namespace ferretsim {

struct RobloxMaterial {
    std::string_view name;
    std::array<double, 6> values; ///< as in PhysicalProperties
};

std::span<const RobloxMaterial> robloxMaterials();

/// Finds "Ice" or "Enum.Material.Ice", in any letter case; noIndex if there is none.
Index findRobloxMaterial(std::string_view name);

} // namespace ferretsim
