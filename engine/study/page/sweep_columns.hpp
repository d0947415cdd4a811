#pragma once

#include "files/output_reader.hpp"
#include "study/page/page_json.hpp"

namespace ferretsim::page {

/// How many of a sweep's columns are labels and paths, which a CSV file does not say. The rest are measures.
/// `rows` are its first cases. It notes a column that could be either.
std::size_t countPaths(std::span<const std::string> columns, std::span<const StoredRow> rows, Notes& notes);

} // namespace ferretsim::page
