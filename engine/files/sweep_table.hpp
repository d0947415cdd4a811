// What a sweep gives: a row for each case. Its files, its journal and merging all work from this.
#pragma once

#include "files/sample_writer.hpp"
#include "level/load.hpp"

#include <optional>

namespace ferretsim {

inline constexpr std::int64_t mostCases = 1'000'000'000;
inline constexpr std::int64_t mostShards = 1'000'000;

struct CaseRange {
    std::int64_t begin = 0;
    std::int64_t end = 0;

    [[nodiscard]] std::int64_t size() const { return end - begin; }
};

/// One of `count` runs of neighbouring cases, as nearly equal as can be.
struct Shard {
    std::int64_t index = 0;
    std::int64_t count = 1;

    /// Reads I/N. Empty unless 0 ≤ I < N ≤ mostShards.
    static std::optional<Shard> parse(std::string_view text);
    [[nodiscard]] std::string text() const;

    [[nodiscard]] CaseRange of(std::int64_t cases) const {
        return {cases * index / count, cases * (index + 1) / count};
    }
};

/// What a shard's file says of itself, so that merging can tell what belongs together and what is missing.
struct ShardMark {
    Shard shard;
    std::int64_t cases = 0;        ///< in the whole sweep
    std::uint64_t fingerprint = 0; ///< likewise
    std::size_t measures = 0;      ///< how many columns are those; 0 too if an older release wrote it
    std::size_t labels = 0;

    static std::optional<ShardMark> parse(std::string_view text);
    [[nodiscard]] std::string text() const;
};

struct PathColumn {
    std::string name;
    bool isText = false; ///< some value is not a number

    bool operator==(const PathColumn&) const = default;
};

/// The `bodies` table, as every case records it.
struct TrajectoryLayout {
    std::vector<double> times; ///< s
    std::vector<std::string> bodies;
    const TableLayout* table = nullptr;

    [[nodiscard]] std::size_t numbersInCase() const {
        return times.size() * bodies.size() * table->numberColumns().size();
    }
};

struct SweepLayout {
    std::vector<PathColumn> paths;
    std::size_t labels = 0; ///< the first so many of those are text from the case file, and change nothing
    std::vector<std::string> measures;
    std::int64_t cases = 0;
    std::vector<std::int64_t> grid; ///< how many values each path has; empty if the cases are not a grid
    std::optional<TrajectoryLayout> trajectories;
    std::string level; ///< as JSON, before any case changes it
    std::vector<NamedFile> levelFiles;
    std::uint64_t fingerprint = 0; ///< of all that decides the results

    /// Of the paths, and then the measures.
    [[nodiscard]] std::vector<std::string> columnNames() const;

    [[nodiscard]] ShardMark markOf(const Shard& shard) const {
        return {shard, cases, fingerprint, measures.size(), labels};
    }

    /// The numbers in a row, with its trajectory.
    [[nodiscard]] std::size_t numbersInRow() const;
};

/// The rows that one file holds.
struct SweepPart {
    CaseRange range;
    std::optional<Shard> shard;
    Completeness completeness = Completeness::Whole;

    /// Only a whole shard has one.
    [[nodiscard]] std::optional<ShardMark> mark(const SweepLayout& layout) const;
};

struct CaseRow {
    std::int64_t index = 0;
    std::vector<double> numbers;    ///< one for each path and then each measure; NaN is empty
    std::vector<std::string> texts; ///< one for each path, if any of them is text
    std::string error;
    std::vector<double> trajectory; ///< by time, body and column; empty if the case failed
    std::string line;               ///< the row as CSV, if that has been done already

    /// Gives `numbers` and `texts` their sizes.
    void fit(const SweepLayout& layout);
};

/// Takes rows in order, in memory that does not grow. Throws WriteError.
class SweepWriter {
public:
    SweepWriter() = default;
    SweepWriter(const SweepWriter&) = delete;
    SweepWriter& operator=(const SweepWriter&) = delete;
    virtual ~SweepWriter() = default;

    virtual void write(std::span<const CaseRow> rows) = 0;
    virtual void finish() = 0;
};

/// Gives a shard's rows in order. Throws InputError if they are not all there.
class ShardReader {
public:
    explicit ShardReader(const ShardMark& mark) : mark_(mark) {}
    ShardReader(const ShardReader&) = delete;
    ShardReader& operator=(const ShardReader&) = delete;
    virtual ~ShardReader() = default;

    [[nodiscard]] const ShardMark& mark() const { return mark_; }
    [[nodiscard]] virtual const SweepLayout& layout() const = 0;

    /// Replaces the rows with the next few. False when there are no more.
    virtual bool read(std::vector<CaseRow>& rows) = 0;

private:
    ShardMark mark_;
};

} // namespace ferretsim
