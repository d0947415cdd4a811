#pragma once

#include "cli/terminal/syntax.hpp"

#include <span>

namespace ferretsim::cli {

/// ferretsim(1), in roff. It is the same on every machine.
std::string manPage(std::span<const Syntax> commands);

} // namespace ferretsim::cli
