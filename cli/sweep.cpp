// ferretsim sweep LEVEL
#include "files/sweep_csv.hpp"
#include "interruption.hpp"
#include "progress_bar.hpp"
#include "study/sweep/blocks.hpp"
#include "study/sweep/tally.hpp"
#include "sweep_options.hpp"

namespace ferretsim::cli {

int sweepCommand(Words words) {
    const SweepOptions options = SweepOptions::parse(words);
    if (!options.recording.files().empty() || options.stats)
        throw InputError("this version writes a sweep only to standard output, and has no --stats for it");
    const Execution execution = options.machine.execution();
    const std::optional<Shard> shard = options.shard();
    const SweepPlan plan = options.plan();
    const SweepPart part{shard.value_or(Shard{}).of(plan.layout.cases), shard};
    const auto writer = sweepCsvWriter(TextOutput::standardOutput(), plan.layout, part);
    Tally tally(plan);
    ProgressBar bar;
    runCases(plan, part.range, execution,
             {.rows =
                  [&](std::span<const CaseRow> rows) {
                      tally.add(rows);
                      writer->write(rows);
                  },
              .warning = [](std::int64_t, const std::string& text) { report("warning: " + text + "\n"); },
              .progress = [&](double done) { bar.update(done); },
              .stopped = interrupted,
              .wantsLines = true});
    writer->finish();
    for (const std::string& path : tally.idlePaths())
        report("warning: " + path + " changed no measure\n");
    return tally.failures().count > 0 ? exitRunFailed : exitDone;
}

} // namespace ferretsim::cli
