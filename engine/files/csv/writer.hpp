#pragma once

#include "files/sample_writer.hpp"
#include "files/text_output.hpp"

#include <memory>

namespace ferretsim {

/// Writes the first table of each sample, which has this layout.
std::unique_ptr<SampleWriter> csvWriter(TextOutput output, const TableLayout& layout);

} // namespace ferretsim
