#pragma once

#include <string>

namespace ferretsim {

/// A file that a level names, under the name that the level gives.
struct NamedFile {
    std::string name;
    std::string contents;
};

} // namespace ferretsim
