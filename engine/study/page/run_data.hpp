#pragma once

#include "files/output_reader.hpp"
#include "study/page/page.hpp"

namespace ferretsim::page {

/// One of that many runs on a page. `proceed` is for when its level has to be run again.
std::string runData(OutputReader& file, const PageInput& input, std::size_t runs, const Proceed& proceed,
                    Notes& notes);

} // namespace ferretsim::page
