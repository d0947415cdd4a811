#include "study/sweep/merge.hpp"

#include "files/output_files.hpp"
#include "files/output_reader.hpp"
#include "files/sweep/csv.hpp"
#include "files/sweep/files.hpp"
#include "files/sweep/hdf5.hpp"
#include "study/sweep/summary.hpp"
#include "support/error_in.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

namespace ferretsim {
namespace {

using ShardFiles = std::map<std::int64_t, std::filesystem::path>;

std::unique_ptr<ShardReader> openShard(const std::filesystem::path& file) {
    auto reader = isHdf5File(file) ? shardHdf5Reader(file, bodiesTable().layout) : shardCsvReader(file);
    if (!reader)
        throw errorIn(file, "this is not a finished shard; those are written by ferretsim sweep --shard I/N");
    return reader;
}

/// Such as "1/50, 4/50 to 49/50".
std::string missingShards(const ShardFiles& files, std::int64_t count) {
    std::vector<std::string> names;
    std::int64_t next = 0;
    const auto skipTo = [&](std::int64_t present) {
        constexpr std::int64_t mostListed = 8;
        if (present - next > mostListed)
            names.push_back(Shard{next, count}.text() + " to " + Shard{present - 1, count}.text());
        else
            while (next < present)
                names.push_back(Shard{next++, count}.text());
        next = present + 1;
    };
    for (const auto& [index, file] : files)
        skipTo(index);
    skipTo(count);
    return fmt::to_string(fmt::join(names, ", "));
}

/// One file is open at a time, since there may be more than a process can hold.
ShardFiles sortShards(std::span<const std::filesystem::path> shards) {
    const ShardMark first = openShard(shards.front())->mark();
    ShardFiles files;
    for (const std::filesystem::path& file : shards) {
        const ShardMark mark = openShard(file)->mark();
        if (mark.fingerprint != first.fingerprint || mark.cases != first.cases)
            throw errorIn(file,
                          "this is a shard of a different sweep than " + shards.front().string() +
                              ": the level, its files, the command or the version of ferretsim differs");
        if (mark.shard.count != first.shard.count)
            throw errorIn(file, fmt::format("this is one of {} shards, but {} is one of {}", mark.shard.count,
                                            shards.front().string(), first.shard.count));
        if (const auto [earlier, isNew] = files.emplace(mark.shard.index, file); !isNew)
            throw errorIn(file, "shard " + mark.shard.text() + " is given twice; it is also in " +
                                    earlier->second.string());
    }
    if (const std::int64_t missing = first.shard.count - std::ssize(files); missing > 0)
        throw InputError((missing == 1 ? "a shard is missing: " : "shards are missing: ") +
                         missingShards(files, first.shard.count));
    return files;
}

} // namespace

Failures mergeShards(std::span<const std::filesystem::path> shards,
                     std::span<const std::filesystem::path> outputs,
                     const std::optional<std::filesystem::path>& summaryFile) {
    const ShardFiles files = sortShards(shards);
    const bool toHdf5 = std::ranges::count(outputs, FileFormat::Hdf5, formatOf) > 0;
    if (const auto csv = std::ranges::find_if_not(shards, isHdf5File); toHdf5 && csv != shards.end())
        throw errorIn(*csv,
                      "a CSV shard has neither the level nor the grid, so it can be merged only into CSV; "
                      "for HDF5, write the shards as .h5");

    const SweepLayout layout = openShard(shards.front())->layout();
    if (summaryFile && layout.measures.empty())
        throw errorIn(shards.front(), "this shard names no measures, so there is nothing for --summary");
    std::optional<Summary> summary;
    if (summaryFile)
        summary.emplace(*summaryFile, layout);
    SweepFiles merged(outputs, layout, {{0, layout.cases}, std::nullopt});
    Failures failures;
    std::vector<CaseRow> rows;
    for (const auto& [index, file] : files) {
        const std::unique_ptr<ShardReader> shard = openShard(file);
        if (shard->layout().columnNames() != layout.columnNames() ||
            (summary && shard->layout().measures != layout.measures) ||
            (toHdf5 && shard->layout().paths != layout.paths))
            throw errorIn(file, "its columns are not those of " + shards.front().string());
        while (shard->read(rows)) {
            // By the shard's own layout, since one in CSV has every path as text.
            for (CaseRow& row : rows) {
                failures.note(row.index, row.error);
                row.line.clear();
                appendCsvRow(row.line, shard->layout(), row);
            }
            merged.write(rows);
            if (summary)
                summary->write(rows);
        }
    }
    merged.finish();
    if (summary)
        summary->finish();
    return failures;
}

void copyShard(const std::filesystem::path& file, SweepWriter& writer) {
    const std::unique_ptr<ShardReader> shard = openShard(file);
    for (std::vector<CaseRow> rows; shard->read(rows);)
        writer.write(rows);
    writer.finish();
}

std::optional<Failures> inspectShard(const std::filesystem::path& file, const ShardMark& mark) {
    try {
        const std::unique_ptr<ShardReader> shard = openShard(file);
        if (shard->mark().text() != mark.text())
            return std::nullopt;
        Failures failures;
        for (std::vector<CaseRow> rows; shard->read(rows);)
            for (const CaseRow& row : rows)
                failures.note(row.index, row.error);
        return failures;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

} // namespace ferretsim
