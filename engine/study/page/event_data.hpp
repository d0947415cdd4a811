#pragma once

#include "files/output_reader.hpp"
#include "study/page/page_json.hpp"

#include <unordered_map>

namespace ferretsim::page {

struct Break {
    double time = 0;
    double load = 0; ///< N or N·m
};

/// By the name of the joint.
using Breaks = std::unordered_map<std::string, Break>;

/// Adds the events of one of that many runs, and how many there were of each kind. `rows` may be null.
Breaks addEvents(JsonText& run, TableReader* rows, std::size_t runs, Notes& notes);

} // namespace ferretsim::page
