#pragma once

#include "cli/command.hpp"
#include "cli/terminal/syntax.hpp"

namespace ferretsim::cli {

/// What the last of the words that follow "ferretsim" could become, for the scripts in packaging/.
/// The first line says which files fit: `none`, `folders`, `files`, or `files ENDING`. Each further line is a
/// word, a tab and its description. The shell picks those that match what has been typed.
/// The first command is the one whose name may be left out.
std::string completions(std::span<const Syntax> commands, Words words);

} // namespace ferretsim::cli
