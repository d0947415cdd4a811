// From names and patterns to joints' ranks: rising indices into Model::listedJoints.
#pragma once

#include "support/index.hpp"
#include "tables/path.hpp"

#include <vector>

namespace ferretsim {

struct Level;

std::vector<Index> allJoints(const Level& level);

/// Throws InputError if the step names none.
std::vector<Index> jointsNamed(const Level& level, const PathStep& name);

/// The same, but it may name nothing.
std::vector<Index> jointsMatching(const Level& level, const PathStep& name);

} // namespace ferretsim
