#pragma once

#include "files/sweep_table.hpp"

#include <filesystem>

namespace ferretsim {

/// A whole grid has a dimension for each path, and anything else has the one dimension `case`. `name` is what
/// errors call the file. The layout must outlive it.
std::unique_ptr<SweepWriter> sweepHdf5Writer(const std::filesystem::path& file, const std::string& name,
                                             const SweepLayout& layout, const SweepPart& part);

/// Throws InputError if a column has a name that the file needs for something else.
void refuseTakenDatasetNames(const SweepLayout& layout);

/// Null if it is not a shard. `bodies` is the table that trajectories hold. Throws InputError.
std::unique_ptr<ShardReader> shardHdf5Reader(const std::filesystem::path& file, const TableLayout& bodies);

} // namespace ferretsim
