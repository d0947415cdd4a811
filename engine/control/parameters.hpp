// A level's parameters while it runs, when their values are in ScriptState::parameters.
#pragma once

#include "expression/term.hpp"
#include "support/index.hpp"

namespace ferretsim {

struct Level;

std::vector<double> parameterValuesOf(const Level& level);

/// Its place in Level::parameters, or noIndex if the term is not the name of one.
Index parameterPlaceOf(const Level& level, const Term& term);

/// For each, whether nothing was worked out from it as the level was read, so that a run may change it.
std::vector<bool> settableParametersOf(const Level& level);

} // namespace ferretsim
