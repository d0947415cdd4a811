// A sweep as it was asked for, and as it is once that has been checked against the level.
#pragma once

#include "files/sweep/journal.hpp"
#include "level/tuner.hpp"
#include "observe/measure_request.hpp"
#include "study/recorder.hpp"
#include "study/sweep/values.hpp"

namespace ferretsim {

struct TrajectoryRequest {
    Selection selection;
    Sampling sampling;
};

struct SweepRequest {
    std::vector<std::string> variations; ///< each PATH=VALUES
    std::optional<std::string> caseFile;
    std::optional<std::int64_t> samples;
    std::uint64_t seed = 0;
    std::vector<MeasureRequest> measures;
    std::optional<TrajectoryRequest> trajectories;
    std::vector<NamedFile> files; ///< taken in place of those on disk that values name
    bool strict = false;          ///< a case with a warning fails
};

/// One of the counters whose combinations are the cases: the case file's rows, a --vary, or the samples.
struct SweepAxis {
    std::int64_t count = 1;
    std::int64_t stride = 1; ///< cases between one position and the next

    [[nodiscard]] std::int64_t positionOf(std::int64_t index) const { return index / stride % count; }
};

struct VariedPath {
    std::string flag;             ///< what messages blame
    std::optional<Values> values; ///< none if the case file gives them
    std::size_t axis = 0;
};

struct SweepPlan {
    SweepRequest request;
    Level level;
    std::vector<VariedPath> paths; ///< as in the layout, the case file's first, after its labels
    std::vector<SweepAxis> axes;   ///< the last runs fastest
    SweepLayout layout;
    SweepDigests digests;
    Diagnostics warnings;                         ///< about the case file
    std::filesystem::file_time_type caseFileTime; ///< when it was last changed

    /// Whether cases differ only in numbers that leave the lists of entities as they are. Paths and measures
    /// can then be looked up once for all.
    bool onlyNumbers = true;
    bool onlyWorld = true; ///< whether every path concernsOnlyWorld

    std::vector<std::size_t> parameters; ///< the paths that are parameters, or the seed

    /// For those, in a copy of the level.
    [[nodiscard]] Tuner tunerFor(Level& copy) const;

    /// Gives the row its case's values, but for those of the case file.
    void fillValues(CaseRow& row) const;

    /// Those of a filled row, as --set would take them.
    [[nodiscard]] std::vector<Assignment> assignmentsOf(const CaseRow& row) const;
};

/// The level has passed its checks. Throws InputError.
SweepPlan planSweep(Level level, SweepRequest request);

} // namespace ferretsim
