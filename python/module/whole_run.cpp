#include "whole_run.hpp"

#include "gauges/body_selection.hpp"
#include "level/spec/level.hpp"
#include "simulation/run_warnings.hpp"
#include "state/checksum.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <cmath>

namespace ferretsim::python {
namespace {

bool rowsVary(const TableLayout& layout) {
    return layout.rowSet == RowSet::Varying || layout.rowSet == RowSet::Timed;
}

void appendTexts(const Rows& rows, RecordedTable& table) {
    for (std::size_t row = 0; row < rows.size(); ++row) {
        auto column = table.texts.begin();
        for (const std::span<const std::string_view> texts : {rows.keys(row), rows.notes(row)})
            for (const std::string_view text : texts)
                (column++)->emplace_back(text);
    }
}

class MemoryWriter final : public SampleWriter {
public:
    MemoryWriter(const Sample& example, RecordedRun& run) : run_(run) {
        for (const Rows& rows : example.tables) {
            RecordedTable& table = run.tables.emplace_back(RecordedTable{rows.layout(), {}});
            table.texts.resize(table.layout.keys.size() + table.layout.notes.size());
            table.quantities.resize(table.layout.quantities.size());
            if (!rowsVary(table.layout))
                appendTexts(rows, table);
        }
    }

    void write(const Sample& sample) override {
        if (!sample.onlyTimed)
            run_.times.push_back(sample.time);
        for (std::size_t i = 0; i < sample.tables.size(); ++i)
            append(sample.time, sample.tables[i], run_.tables[i]);
    }

    void finish(Completeness /*completeness*/) override {}

private:
    static void append(double time, const Rows& rows, RecordedTable& table) {
        if (rowsVary(table.layout))
            appendTexts(rows, table);
        for (std::size_t row = 0; row < rows.size(); ++row) {
            if (rowsVary(table.layout))
                table.times.push_back(rows.timed() ? rows.time(row) : time);
            std::span<const double> numbers = rows.numbers(row);
            for (std::size_t i = 0; i < table.quantities.size(); ++i) {
                const std::span<const double> own =
                    numbers.first(table.layout.quantities[i].columns().size());
                table.quantities[i].insert(table.quantities[i].end(), own.begin(), own.end());
                numbers = numbers.subspan(own.size());
            }
        }
    }

    RecordedRun& run_;
};

std::vector<std::string> furtherColumnsNamed(const std::vector<std::string>& names) {
    std::vector<std::string_view> offered;
    for (const Table* table : allTables())
        for (const Quantity& column : table->layout.further)
            if (std::ranges::count(offered, column.name) == 0)
                offered.push_back(column.name);
    if (std::ranges::count(names, "all") > 0)
        return {offered.begin(), offered.end()};
    for (const std::string& name : names)
        if (std::ranges::none_of(offered,
                                 [&](std::string_view each) { return equalIgnoringCase(each, name); }))
            throw InputError("columns: expected all, " + alternatives(offered) + ", found " + inQuotes(name));
    return names;
}

Sampling samplingOf(const RecordingRequest& request, const Clock& clock) {
    if (!request.every)
        return request.final ? Sampling::onlyTheEnd() : Sampling::everyStep();
    if (request.final)
        throw InputError("give every or final, not both");
    if (!std::isfinite(*request.every) || *request.every <= 0)
        throw InputError("every: expected a positive number of seconds");
    return Sampling::every(*request.every, clock);
}

} // namespace

WholeRun::WholeRun(const LevelOrigin& origin, const WorldOptions& options, const RecordingRequest& request) {
    asLibrary([&] {
        execution_ = executionOf(options);
        Diagnostics diagnostics;
        const CompiledLevel& compiled = compiled_.emplace(loadWith(origin, options, diagnostics));
        warnings_.add(diagnostics);
        sampling_ = samplingOf(request, compiled.model.clock);
        selection_.columns = furtherColumnsNamed(request.columns);
        for (const std::string& list : request.bodies)
            std::ranges::copy(parseBodyList(*compiled.level, list), std::back_inserter(selection_.bodies));
        bodiesNamed(*compiled.level, selection_.bodies);
    });
}

RecordedRun WholeRun::record(const std::vector<std::string>& tables, const Proceed& proceed) const {
    return asLibrary([&] {
        const Level& level = *compiled_->level;
        const Model& model = compiled_->model;
        std::vector<const Table*> chosen(tables.size());
        std::ranges::transform(tables, chosen.begin(),
                               [](const std::string& name) { return &tableNamed(name); });
        Recorder recorder(level, chosen, selection_, sampling_);
        Run run(model, execution_);
        RecordedRun recorded;
        MemoryWriter writer(recorder.sampleOf(model, run.state()), recorded);
        recorder.writeTo(&writer);
        run.toEnd(std::array<Observer*, 1>{&recorder}, proceed);
        for (const Diagnostic& warning : runWarningsOf(level.file, model, run.state()))
            recorded.warnings.push_back(describe(warning));
        recorded.checksum = checksumOf(model, run.state());
        return recorded;
    });
}

} // namespace ferretsim::python
