#pragma once

#include "cli/terminal/syntax.hpp"

namespace ferretsim::cli {

/// What --help prints. `usage` is how the command is typed, up to its flags.
std::string helpText(const std::string& usage, const Syntax& syntax);

} // namespace ferretsim::cli
