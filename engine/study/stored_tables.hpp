// Which tables an output file holds, so that a new run can be recorded like it.
#pragma once

#include "files/output_reader.hpp"
#include "gauges/table.hpp"

namespace ferretsim {

/// Of allTables.
std::vector<const TableLayout*> allLayouts();

/// A run's or a sweep's file, with every table known. Throws InputError.
std::unique_ptr<OutputReader> openOutput(const std::filesystem::path& file);

/// Those that had to be asked for come first, as they do when a run writes them.
std::vector<const Table*> tablesIn(const OutputReader& file);

/// `tables`, followed by those of `more` that are not among them.
std::vector<const Table*> joined(std::vector<const Table*> tables, std::span<const Table* const> more);

/// The further columns of any of its tables.
std::vector<std::string> furtherColumnsIn(const OutputReader& file);

} // namespace ferretsim
