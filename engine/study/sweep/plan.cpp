#include "study/sweep/plan.hpp"

#include "files/program_version.hpp"
#include "level/check/check.hpp"
#include "level/keys/slot.hpp"
#include "level/spec/named_files.hpp"
#include "model/compile.hpp"
#include "observe/measure.hpp"
#include "simulation/moment.hpp"
#include "study/sweep/case_file.hpp"
#include "support/digest.hpp"
#include "support/error_in.hpp"
#include "support/text.hpp"
#include "tables/csv/cells.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace ferretsim {
namespace {

/// A case's trajectory is held in memory until those before it are written. This is 32 MiB.
constexpr double mostNumbersInTrajectory = 1 << 22;

bool isKey(const PathStep& step, std::string_view key) {
    return equalIgnoringCase(step.text, key);
}

/// Readers know a sweep's file, or a run's, by these.
bool isOwnColumn(std::string_view name) {
    return equalIgnoringCase(name, "case") || equalIgnoringCase(name, "error") ||
           equalIgnoringCase(name, "time") || ShardMark::parse(name);
}

class Planner {
public:
    explicit Planner(SweepPlan& plan) : plan_(plan), layout_(plan.layout), scratch_(plan.level) {
        layout_.level = levelJson(plan.level);
        layout_.levelFiles = filesRead(plan.level);
    }

    /// Reads it through, so that a fault in its last row shows before any case has run.
    void addCaseFile(const std::string& name) {
        CaseFile file(name, plan_.level);
        plan_.caseFileTime = file.changedAt();
        file.warnOfSlips(plan_.warnings);
        for (const std::string& label : std::span(file.columns()).first(file.labelCount()))
            addLabel(label, {name, std::nullopt, plan_.axes.size()});
        for (const std::string& path : std::span(file.columns()).subspan(file.labelCount()))
            addPath(path, {name, std::nullopt, plan_.axes.size()});
        std::int64_t rows = 0;
        for (; rows <= mostCases && file.next(); ++rows) {
            for (std::size_t path = 0; path < file.columns().size(); ++path) {
                const std::string value = file.value(path);
                files_.add(value);
                try {
                    if (path >= layout_.labels)
                        noteValue(path, value);
                } catch (const InputError& error) {
                    throw file.error(file.columns()[path] + ": " + error.first().message);
                }
            }
        }
        if (rows == 0)
            throw file.error("there is no case below the header");
        addAxis(rows);
    }

    void addVariation(const std::string& text) {
        const std::string flag = "--vary " + text;
        std::string_view rest = text;
        blaming(flag, [&] { takePath(rest); });
        if (!rest.starts_with('='))
            throw errorIn(flag, "expected PATH=VALUES, such as friction.scale=0.1,0.2,0.5");
        Values values = blaming(flag, [&] { return Values(rest.substr(1)); });
        const std::size_t axis = values.isRandom() ? sampleAxis(flag) : addAxis(values.count());
        addPath(std::string(trimmed(text.substr(0, text.size() - rest.size()))), {flag, {}, axis});
        for (const Values::Item& item : values.items())
            noteValue(plan_.paths.size() - 1, item.typed);
        plan_.paths.back().values = std::move(values);
        command_.add(rest);
    }

    void addMeasures(const Clock& clock) {
        Measures measures(plan_.level, plan_.request.measures);
        if (!variesTime_)
            measures.start(clock);
        for (const MeasureRequest& measure : plan_.request.measures) {
            // A velocity, for one, has the same path as a starting value and as a result.
            std::string name = measure.heading();
            if (std::ranges::count(layout_.paths, name, &PathColumn::name) > 0 ||
                (isOwnColumn(name) && measure.name.empty()))
                name += " (measured)";
            if (isOwnColumn(name))
                throw measure.error("a sweep needs the name " + inQuotes(name) +
                                    " for itself; give the measure another");
            if (std::ranges::count(layout_.measures, name) > 0 ||
                std::ranges::count(layout_.paths, name, &PathColumn::name) > 0)
                throw measure.error("this is given twice");
            command_.add(name);
            if (!measure.name.empty())
                command_.add(measure.text);
            layout_.measures.push_back(std::move(name));
        }
    }

    void addTrajectories(const TrajectoryRequest& request, const Model& model) {
        if (variesTime_ || std::ranges::count(layout_.paths, "bodies", &PathColumn::name) > 0)
            throw errorIn("--trajectories",
                          "every case must have the same times and bodies, so those cannot be varied");
        const Table& table = bodiesTable();
        Rows rows(table.layout);
        table.select(plan_.level, request.selection).addRows({model, Simulation(model).state()}, rows);
        if (rows.size() == 0)
            throw errorIn("--trajectories", "there is no body to record");
        const std::int64_t samples = request.sampling.sampleCount(model.clock);
        if (static_cast<double>(samples) * static_cast<double>(rows.size() * rows.numbers(0).size()) >
            mostNumbersInTrajectory)
            throw errorIn("--trajectories", "one case is past the limit of " +
                                                numberText(mostNumbersInTrajectory) +
                                                " numbers; record less, with --every or --bodies");
        TrajectoryLayout& layout = layout_.trajectories.emplace();
        layout.table = &table.layout;
        for (std::int64_t sample = 0; sample + 1 < samples; ++sample)
            layout.times.push_back(static_cast<double>(sample * request.sampling.stride()) /
                                   model.clock.rate);
        layout.times.push_back(momentAt(model.clock.seconds, model.clock.rate).time);
        command_.add(static_cast<std::uint64_t>(request.sampling.stride()));
        for (std::size_t row = 0; row < rows.size(); ++row)
            command_.add(layout.bodies.emplace_back(rows.keys(row)[0]));
    }

    void countCases() {
        if (plan_.request.samples && !sampleAxis_)
            throw errorIn("--samples", "no --vary is random; give one uniform(low,high) or normal(mean,sd)");
        layout_.cases = 1;
        for (std::size_t i = plan_.axes.size(); i-- > 0;) {
            plan_.axes[i].stride = layout_.cases;
            layout_.cases *= plan_.axes[i].count;
            if (layout_.cases > mostCases)
                throw InputError(fmt::format("this sweep is past the limit of {} cases", mostCases));
        }
        if (!sampleAxis_ && !plan_.request.caseFile)
            for (const SweepAxis& axis : plan_.axes)
                layout_.grid.push_back(axis.count);
    }

    /// Finds out what the varied parameters decide.
    void followParameters() {
        if (plan_.parameters.empty())
            return;
        const Tuner tuner = plan_.tunerFor(scratch_);
        plan_.onlyNumbers = plan_.onlyNumbers && !tuner.resolvesAnew();
        plan_.onlyWorld = plan_.onlyWorld && concernsOnlyWorld(plan_.level, "gravity");
        for (const std::string& key : tuner.keysChanged()) {
            plan_.onlyWorld = plan_.onlyWorld && (key == "expect" || concernsOnlyWorld(plan_.level, key));
            variesTime_ = variesTime_ || key == "time";
        }
    }

    void takeDigests() {
        if (plan_.level.recipe)
            for (const Assignment& assignment : plan_.level.recipe->assignments)
                command_.add(assignment.path).add(assignment.value);
        for (const NamedFile& file : layout_.levelFiles)
            files_.add(file.name).add(file.contents);
        command_.add(plan_.request.seed).add(static_cast<std::uint64_t>(plan_.request.samples.value_or(0)));
        command_.add(plan_.request.strict ? 1U : 0U).add(plan_.level.keepGoing ? 1U : 0U);
        plan_.digests = {Digest().add(programVersion()).value(), Digest().add(layout_.level).value(),
                         files_.value(), command_.value()};
        const auto [program, level, files, command] = plan_.digests;
        layout_.fingerprint = Digest().add(program).add(level).add(files).add(command).value();
    }

private:
    std::size_t addAxis(std::int64_t count) {
        plan_.axes.push_back({count});
        return plan_.axes.size() - 1;
    }

    /// All random paths share one, which stands where the first of them does.
    std::size_t sampleAxis(const std::string& flag) {
        if (!plan_.request.samples)
            throw errorIn(flag, "random values need --samples N");
        if (!sampleAxis_)
            sampleAxis_ = addAxis(*plan_.request.samples);
        return *sampleAxis_;
    }

    void addLabel(const std::string& name, VariedPath column) {
        if (isOwnColumn(name) || std::ranges::count(layout_.paths, name, &PathColumn::name) > 0)
            throw errorIn(column.flag,
                          "the output has a column " + inQuotes(name) + " already; rename this label");
        command_.add(name);
        layout_.paths.push_back({name, true});
        ++layout_.labels;
        plan_.paths.push_back(std::move(column));
    }

    void addPath(std::string name, VariedPath path) {
        if (std::ranges::count(layout_.paths, name, &PathColumn::name) > 0)
            throw errorIn(path.flag, inQuotes(name) + " is varied twice");
        const Path steps = blaming(path.flag, [&] { return parsePath(name); });
        slots_.emplace_back(scratch_, name, path.flag);
        lastKeys_.push_back(steps.back().text);
        variesTime_ = variesTime_ || (isKey(steps.front(), "time") && !isKey(steps.back(), "substeps"));
        const bool countsEntities = std::ranges::any_of(
            steps, [](const PathStep& step) { return isKey(step, "repeat") || isKey(step, "resolution"); });
        if (countsEntities || !slots_.back().parse("0").is(Json::Kind::Number))
            plan_.onlyNumbers = false;
        if (precedesResolving(steps))
            plan_.parameters.push_back(plan_.paths.size());
        else
            plan_.onlyWorld = plan_.onlyWorld && concernsOnlyWorld(plan_.level, steps.front().text);
        command_.add(name);
        layout_.paths.push_back({std::move(name)});
        plan_.paths.push_back(std::move(path));
    }

    /// Whether it suits its key is left to its case, so that the others can run.
    void noteValue(std::size_t path, std::string_view text) {
        const Json value = slots_[path - layout_.labels].parse(text);
        if (value.is(Json::Kind::Number))
            return;
        layout_.paths[path].isText = true;
        plan_.onlyNumbers = false;
        std::vector<std::pair<std::string_view, const Json*>> pending{
            {lastKeys_[path - layout_.labels], &value}};
        while (!pending.empty()) {
            const auto [key, json] = pending.back();
            pending.pop_back();
            if (json->is(Json::Kind::Text) &&
                (equalIgnoringCase(key, "file") || equalIgnoringCase(key, "materialFile")))
                noteFile(json->text, plan_.paths[path].flag);
            for (const Json& item : json->items)
                pending.emplace_back(item.key, &item);
        }
    }

    /// A file that a value names is read now, so that it cannot change under the sweep unnoticed.
    void noteFile(const std::string& name, const std::string& flag) {
        if (std::ranges::count(layout_.levelFiles, name, &NamedFile::name) > 0)
            return;
        try {
            layout_.levelFiles.push_back({name, readNamedFile(plan_.level, name, plan_.request.files)});
        } catch (const std::system_error& error) {
            throw errorIn(flag, explainUnreadable(plan_.level, name, error.code()));
        }
    }

    SweepPlan& plan_;
    SweepLayout& layout_;
    Level scratch_; ///< looking up a path can change a level
    std::vector<Slot> slots_;
    std::vector<std::string> lastKeys_;
    std::optional<std::size_t> sampleAxis_;
    bool variesTime_ = false;
    Digest files_;
    Digest command_;
};

} // namespace

void SweepPlan::fillValues(CaseRow& row) const {
    for (std::size_t i = 0; i < paths.size(); ++i) {
        const std::optional<Values>& values = paths[i].values;
        if (!values)
            continue;
        const std::int64_t position = axes[paths[i].axis].positionOf(row.index);
        if (layout.paths[i].isText)
            row.texts[i] = values->items()[static_cast<std::size_t>(position)].shown;
        else if (values->isRandom())
            row.numbers[i] = values->draw(Digest()
                                              .add(request.seed)
                                              .add(static_cast<std::uint64_t>(row.index))
                                              .add(i - layout.labels)
                                              .value());
        else
            row.numbers[i] = withoutSignedZero(values->at(position));
    }
}

std::vector<Assignment> SweepPlan::assignmentsOf(const CaseRow& row) const {
    std::vector<Assignment> assignments;
    for (std::size_t i = layout.labels; i < paths.size(); ++i) {
        const std::optional<Values>& values = paths[i].values;
        const auto position = static_cast<std::size_t>(axes[paths[i].axis].positionOf(row.index));
        std::string value = !layout.paths[i].isText ? numberCell(row.numbers[i])
                            : values                ? values->items()[position].typed
                                                    : row.texts[i];
        assignments.push_back({layout.paths[i].name, std::move(value), paths[i].flag});
    }
    return assignments;
}

Tuner SweepPlan::tunerFor(Level& copy) const {
    std::vector<Assignment> varied;
    varied.reserve(parameters.size());
    for (const std::size_t path : parameters)
        varied.push_back({layout.paths[path].name, "", paths[path].flag});
    return {copy, std::move(varied)};
}

SweepPlan planSweep(Level level, SweepRequest request) {
    SweepPlan plan;
    plan.request = std::move(request);
    plan.level = std::move(level);
    Planner planner(plan);
    if (plan.request.caseFile)
        planner.addCaseFile(*plan.request.caseFile);
    for (const std::string& variation : plan.request.variations)
        planner.addVariation(variation);
    planner.countCases();
    planner.followParameters();
    const Model model = compile(plan.level);
    planner.addMeasures(model.clock);
    if (plan.request.trajectories)
        planner.addTrajectories(*plan.request.trajectories, model);
    planner.takeDigests();
    return plan;
}

} // namespace ferretsim
