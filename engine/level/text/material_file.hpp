// The pair file of Newton's extended material system:
//
//     #Steel                     declares a material
//     Steel;Ice;1;0.1;0.05;0.03  two materials, softness, elasticity, static and dynamic friction
#pragma once

#include "level/pair_spec.hpp"

namespace ferretsim {

/// The file that `materialFile` names.
struct MaterialFile {
    std::string shownName; ///< its path, for messages
    std::string text;
    std::vector<std::string> declared;
    std::vector<PairSpec> pairs; ///< each pair of declared materials, once
    bool unreadable = false; ///< reported already, so the names that it may declare are not missed as well
};

/// Adds every error. The warnings come from checkLevel.
MaterialFile parseMaterialFile(std::string text, std::string shownName, Diagnostics& diagnostics);

} // namespace ferretsim
