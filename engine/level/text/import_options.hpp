#pragma once

#include <map>
#include <string>

namespace ferretsim {

/// What a URDF file does not say for itself.
struct ImportOptions {
    bool fixedBase = false;
    bool selfCollide = false;
    std::map<std::string, std::string> packages{}; ///< each one's folder, from the folder of the model's file

    bool operator==(const ImportOptions&) const = default;
};

} // namespace ferretsim
