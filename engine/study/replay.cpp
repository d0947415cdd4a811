// A file does not hold the flags that its run was given, but what they did can be read from its tables.
#include "study/replay.hpp"

#include "gauges/body_selection.hpp"
#include "simulation/moment.hpp"
#include "study/stored_tables.hpp"
#include "support/error_in.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

/// Every run's file has the energy table, with one row for each sample.
std::optional<double> secondSampleTime(OutputReader& file) {
    const std::unique_ptr<TableReader> samples = file.read(energyTable().layout);
    StoredRow row;
    for (int i = 0; i < 2; ++i)
        if (!samples->next(row))
            return std::nullopt;
    return row.time;
}

/// The bodies of the first sample.
Selection selectionIn(OutputReader& file, const Level& level) {
    const std::unique_ptr<TableReader> bodies = file.read(bodiesTable().layout);
    Selection selection;
    for (StoredRow row;
         bodies->next(row) && (selection.bodies.empty() || row.keys[0] != selection.bodies[0].text);)
        selection.bodies.push_back({PathStep::Kind::Quoted, row.keys[0], 0});
    const bool isDefault =
        selectedBodies(level, selection) == movingBodies(level) && selectedMarkers(level, selection).empty();
    return isDefault ? Selection{} : selection;
}

} // namespace

RecordingPlan Replay::plan(const Clock& clock) const {
    if (!every)
        return {tables, selection, Sampling::onlyTheEnd()};
    // The second sample may be an end between two steps, and then the step before it was not sampled.
    const double steps = std::ceil(*every * clock.rate - sameMoment);
    return {tables, selection, Sampling::every(steps / clock.rate, clock)};
}

Replay loadReplay(const std::filesystem::path& file, Diagnostics& diagnostics) {
    const std::unique_ptr<OutputReader> stored = openOutput(file);
    const std::optional<Provenance> made = stored->provenance();
    if (!made)
        throw errorIn(file.string(),
                      "a CSV file does not hold its level; expected a file that a run wrote with -o NAME.h5");
    const std::vector<const Table*> tables = tablesIn(*stored);
    if (std::ranges::count(tables, &bodiesTable()) == 0 || std::ranges::count(tables, &energyTable()) == 0)
        throw errorIn(file.string(), "expected the file of a single run, which has /bodies and /energy");

    // If one of its joints cannot be built, the run was given --keep-going.
    Level level = parseStoredLevel(made->level, (file / "level").string(), diagnostics, made->levelFiles);
    Selection selection = selectionIn(*stored, level);
    selection.columns = furtherColumnsIn(*stored);
    return {std::move(level), tables, std::move(selection), secondSampleTime(*stored)};
}

} // namespace ferretsim
