#pragma once

#include "files/sample_writer.hpp"

#include <memory>

namespace ferretsim::cli {

/// Prints the first table of each sample for people to read: rounded, aligned and as wide as the terminal.
std::unique_ptr<SampleWriter> terminalTable();

} // namespace ferretsim::cli
