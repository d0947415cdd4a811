#pragma once

#include "study/sweep/tally.hpp"

#include <filesystem>

namespace ferretsim {

/// Writes the files that the sweep would have written in one process. Throws InputError unless the shards
/// are all those of one sweep, each once and whole; and WriteError.
Failures mergeShards(std::span<const std::filesystem::path> shards,
                     std::span<const std::filesystem::path> outputs,
                     const std::optional<std::filesystem::path>& summaryFile);

/// Gives the writer all of a whole shard, and finishes it.
void copyShard(const std::filesystem::path& file, SweepWriter& writer);

/// If the file holds all of that shard, its failures.
std::optional<Failures> inspectShard(const std::filesystem::path& file, const ShardMark& mark);

} // namespace ferretsim
