// A level run to its end as the program runs it, with the tables kept in memory.
#pragma once

#include "api/compiled_level.hpp"
#include "study/recorder.hpp"
#include "study/run.hpp"

namespace ferretsim::python {

/// As the program's flags of these names.
struct RecordingRequest {
    std::optional<double> every;
    bool final = false;
    std::vector<std::string> bodies;
    std::vector<std::string> columns;
};

/// All the rows of a table, sample after sample.
struct RecordedTable {
    TableLayout layout;
    std::vector<double> times; ///< of each row, if the rows vary
    /// For each key and then each note, a text for each row. Fixed rows have them only once.
    std::vector<std::vector<std::string>> texts{};
    std::vector<std::vector<double>> quantities{};
};

struct RecordedRun {
    std::vector<double> times;
    std::vector<RecordedTable> tables;
    std::vector<std::string> warnings; ///< those of the run itself
    std::string checksum;
};

/// It can be run again for other tables, with the same bits. Its functions throw LevelError and RunError.
class WholeRun {
public:
    WholeRun(const LevelOrigin& origin, const WorldOptions& options, const RecordingRequest& request);

    [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_.lines; }

    /// It ends early if `proceed` gives false.
    [[nodiscard]] RecordedRun record(const std::vector<std::string>& tables, const Proceed& proceed) const;

private:
    Execution execution_;
    WarningLog warnings_;
    std::optional<CompiledLevel> compiled_;
    Selection selection_;
    Sampling sampling_ = Sampling::everyStep();
};

} // namespace ferretsim::python
