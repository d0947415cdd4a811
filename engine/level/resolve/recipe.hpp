// What a level keeps of how it was resolved, so that its parameters can be changed afterwards.
#pragma once

#include "level/keys/slot.hpp"

#include <set>

namespace ferretsim {

/// A number of the resolved level that an expression of its parameters gave.
struct ParameterUse {
    Path path;
    Place place;
    std::shared_ptr<const KeyFormula> formula;
    std::uint64_t drawKey = 0;
};

/// What has been computed from the parameters.
struct ParameterUses {
    std::vector<ParameterUse> numbers; ///< other parameters first, each after those that it uses
    /// Those that decide more than such numbers: how many copies there are, a name, or anything included.
    std::set<std::string, std::less<>> structural;
};

struct Recipe {
    std::string text;
    std::vector<NamedFile> includedFiles;
    std::vector<Assignment> assignments;
    ParameterUses uses;
};

bool namesMaterialFile(const Assignment& assignment);

/// Whether it is a parameter or the seed, which are changed before anything is computed from them.
bool precedesResolving(const Path& path);

} // namespace ferretsim
