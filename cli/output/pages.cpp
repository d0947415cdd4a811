#include "cli/output/pages.hpp"

#include "cli/command.hpp"
#include "cli/output/page_template.hpp"
#include "cli/terminal/progress_bar.hpp"
#include "files/sweep/files.hpp"
#include "gauges/body_selection.hpp"
#include "support/text.hpp"

namespace ferretsim::cli {
namespace {

std::vector<const Table*> tablesForPage(const Level& level, std::span<const Table* const> requested) {
    std::vector<const Table*> tables = standardTables();
    if (std::ranges::count(requested, &contactsTable()) > 0)
        tables.push_back(&contactsTable());
    if (!level.softBodies.empty())
        tables.push_back(&particlesTable());
    return tables;
}

} // namespace

bool isPage(const std::filesystem::path& name) {
    return lowercase(name.extension().string()) == ".html";
}

void writePages(std::span<const std::filesystem::path> names, std::span<const PageInput> inputs) {
    const PageData data = pageDataOf(inputs, [bar = std::make_shared<ProgressBar>()](double done) {
        bar->update(done);
        return true;
    });
    for (const std::filesystem::path& name : names)
        writePage(name, pageTemplate(), data);
    for (const std::string& note : data.notes)
        report("note: " + note + "\n");
}

RunPages::RunPages(std::vector<std::filesystem::path> names, const Level& level, const Run& run,
                   const RecordingPlan& plan, std::span<const MeasureRequest> measures)
    : names_(std::move(names)),
      recording_(level, run, {tablesForPage(level, plan.tables), plan.selection, plan.sampling},
                 {&scratch_, 1}),
      log_(level, run.model(), measures) {
    refuseUnwritable(names_);
    if (selectedBodies(level, plan.selection).empty() && selectedMarkers(level, plan.selection).empty())
        throw errorIn(level.file, "it records no body, so there is nothing to play");
}

Sampling RunPages::defaultSampling(const Clock& clock) {
    constexpr double mostSamples = 10'000; // more would only be thinned away
    return Sampling::every(clock.seconds / mostSamples, clock);
}

void RunPages::write(const std::filesystem::path& source) {
    recording_.finish(Completeness::Whole);
    writePages(names_, std::array{PageInput{scratch_, source.filename(), &log_}});
}

// By way of HDF5, which unlike CSV says which of the columns are measures.
void writeSweepPages(std::span<const std::filesystem::path> names, const std::filesystem::path& source,
                     SweepLayout layout, SweepJournal& journal) {
    layout.trajectories.reset();
    const ScratchFolder folder;
    const std::filesystem::path scratch = folder / "sweep.h5";
    SweepFiles file({&scratch, 1}, layout, {journal.range(), std::nullopt});
    journal.replay([&](std::span<const CaseRow> rows) { file.write(rows); });
    file.finish();
    writePages(names, std::array{PageInput{scratch, source.filename()}});
}

} // namespace ferretsim::cli
