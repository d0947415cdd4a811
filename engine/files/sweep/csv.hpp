#pragma once

#include "files/sweep_table.hpp"
#include "files/text_output.hpp"

namespace ferretsim {

/// Appends the row's cells, without the line's end.
void appendCsvRow(std::string& text, const SweepLayout& layout, const CaseRow& row);

/// A shard has one more column, which is empty and has its mark for a name. The layout must outlive it.
std::unique_ptr<SweepWriter> sweepCsvWriter(TextOutput output, const SweepLayout& layout,
                                            const SweepPart& part);

/// Null if it is not a shard. The layout has only the columns. Every path is text, and so is every measure
/// if the mark does not count them. Throws InputError.
std::unique_ptr<ShardReader> shardCsvReader(const std::filesystem::path& file);

} // namespace ferretsim
