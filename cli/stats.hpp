#pragma once

#include "study/run.hpp"

#include <string>

namespace ferretsim::cli {

/// The line of JSON that --stats prints.
std::string statsLine(const Model& model, const Execution& execution, const Run& run);

} // namespace ferretsim::cli
