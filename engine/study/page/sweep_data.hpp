#pragma once

#include "files/output_reader.hpp"
#include "study/page/page_json.hpp"

namespace ferretsim::page {

/// Adds the paths, measures and cases. Throws InputError if there is no measure.
void addSweep(JsonText& page, OutputReader& file, Notes& notes);

} // namespace ferretsim::page
