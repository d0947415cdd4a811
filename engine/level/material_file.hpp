// The pair file of Newton's extended material system:
//
//     #Steel                     declares a material
//     Steel;Ice;1;0.1;0.05;0.03  two materials, softness, elasticity, static and dynamic friction
#pragma once

#include "level/materials.hpp"

namespace ferretsim {

/// Adds every error. The warnings come from checkLevel.
MaterialFile parseMaterialFile(std::string text, std::string shownName, Diagnostics& diagnostics);

} // namespace ferretsim
