// A stored run's motion and energy, thinned to what a page can hold.
#include "study/page/run_data.hpp"

#include "level/load.hpp"
#include "model/compile.hpp"
#include "study/page/load_data.hpp"
#include "study/page/rerun.hpp"
#include "study/stored_tables.hpp"
#include "support/error_in.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace ferretsim::page {
namespace {

/// Of all the runs on a page.
constexpr std::size_t mostMotionFloats = 3'000'000;
constexpr std::size_t mostSamples = 10'000;
constexpr std::size_t mostRows = 20'000;
constexpr std::size_t mostParticles = 100'000;

constexpr std::size_t floatsInRow = 9;

class RunReader {
public:
    RunReader(OutputReader& file, std::size_t runs, Notes& notes) : file_(file), runs_(runs), notes_(notes) {}

    [[nodiscard]] bool has(const Table& table) const {
        return std::ranges::count(file_.tables(), &table.layout) > 0;
    }

    /// Without a model there is no log.
    std::string read(const std::string& label, const Level* level, const Model* model, const ScriptLog* log) {
        run_.add("name", jsonQuoted(label));
        run_.add("description", jsonQuoted(level == nullptr ? "" : level->description));
        const std::size_t particles = model == nullptr ? 0 : particleCountOf(*model);
        const std::size_t joints = model == nullptr ? 0 : std::min(model->joints.size(), mostFixtures);
        readBodies(3 * std::min(particles, mostParticles / runs_) + floatsOfJoint * joints, label);
        readParticles(particles);
        readEnergy();
        recorded_.breaks = addEvents(run_, open(eventsTable()).get(), runs_, notes_);
        const Places places =
            addScene(run_, model, log == nullptr ? nullptr : &log->scenery(), recorded_, notes_);
        const std::unique_ptr<TableReader> jointRows = open(jointsTable());
        run_.add("jointFrames", jointRows ? jointFrames(*jointRows, times_, places) : "null");
        const std::unique_ptr<TableReader> contacts = open(contactsTable());
        run_.add("contacts", contacts ? contactFrames(*contacts, times_, places, runs_, notes_) : "null");
        run_.add("readings", log == nullptr ? "null" : log->readings(notes_));
        return run_.finish();
    }

private:
    static std::size_t particleCountOf(const Model& model) {
        std::size_t count = 0;
        for (const SoftBody& soft : model.softBodies)
            count += soft.mesh.places.size();
        return count;
    }

    /// Null if the file lacks it.
    std::unique_ptr<TableReader> open(const Table& table) {
        return has(table) ? file_.read(table.layout) : nullptr;
    }

    /// Calls visit(row) for each row of the table that is of a kept sample.
    template <class Visit>
    void forKeptRows(const Table& table, const Visit& visit) {
        const std::unique_ptr<TableReader> rows = open(table);
        for (StoredRow row; rows && rows->next(row);)
            if (std::ranges::binary_search(times_, row.time))
                visit(row);
    }

    // The first sample says which rows there are. One that a later sample lacks stays where it was.
    void readBodies(std::size_t otherFloats, const std::string& label) {
        const std::unique_ptr<TableReader> rows = file_.read(bodiesTable().layout);
        std::unordered_map<std::string, std::size_t> places;
        StoredRow row;
        bool more = rows->next(row);
        Frame frame{row.time, {}};
        std::size_t listed = 0;
        for (; more && row.time == frame.time; more = rows->next(row), ++listed) {
            if (places.size() == mostRows / runs_ || !places.emplace(row.keys[0], places.size()).second)
                continue;
            recorded_.rowNames.push_back(row.keys[0]);
            frame.floats.resize(places.size() * floatsInRow);
            put(row, std::span(frame.floats).last(floatsInRow));
        }
        if (places.empty())
            throw errorIn(label, "it records no body, so there is nothing to play");
        if (listed > places.size())
            notes_.push_back(fmt::format("only the first {} of {} bodies are shown; choose with --bodies",
                                         places.size(), listed));

        Thinned<Frame> frames(
            std::min(mostSamples, mostMotionFloats / runs_ / (frame.floats.size() + otherFloats)));
        for (frames.add(frame); more; frames.add(frame))
            for (frame.time = row.time; more && row.time == frame.time; more = rows->next(row))
                if (const auto place = places.find(row.keys[0]); place != places.end())
                    put(row, std::span(frame.floats).subspan(place->second * floatsInRow, floatsInRow));
        if (frames.stride() > 1)
            notes_.push_back(fmt::format("one sample in {} is shown", frames.stride()));

        const std::vector<Frame> kept = frames.items();
        for (const Frame& each : kept)
            times_.push_back(each.time);
        run_.add("rowCount", std::to_string(places.size()));
        addFrames(run_, kept, frame.floats.size());
    }

    /// The pose and the two speeds. Columns that the file lacks are at rest, at the origin.
    static void put(const StoredRow& row, std::span<float> floats) {
        const std::vector<double>& cells = row.numbers;
        for (std::size_t i = 0; i < floatsInRow; ++i) {
            const auto speedAt = [&](std::size_t at) {
                return length(Vec3{cells[at], cells[at + 1], cells[at + 2]});
            };
            const double value = i < 7 ? cells[i] : speedAt(i == 7 ? 7 : 10);
            const double absent = i == 6 ? 1 : 0;
            floats[i] = static_cast<float>(std::isnan(value) ? absent : value);
        }
    }

    void readParticles(std::size_t inModel) {
        std::vector<float> floats;
        Index count = 0;
        if (inModel > mostParticles / runs_)
            notes_.push_back(fmt::format("soft bodies are shown as points, since they have over {} particles",
                                         mostParticles / runs_));
        else if (inModel > 0 && !has(particlesTable()))
            notes_.emplace_back(
                "soft bodies are shown as points; record with --table particles to see their shape");
        else if (inModel > 0)
            forKeptRows(particlesTable(), [&](const StoredRow& row) {
                if (row.time == times_.front())
                    recorded_.firstParticles.emplace(row.keys[0], count++);
                for (const double coordinate : std::span(row.numbers).first(3))
                    floats.push_back(static_cast<float>(coordinate));
            });
        run_.add("particleCount", std::to_string(count));
        run_.add("particles", packed(floats));
    }

    void readEnergy() {
        std::vector<StoredRow> rows;
        forKeptRows(energyTable(), [&](const StoredRow& row) { rows.push_back(row); });
        JsonText energy('{');
        energy.add("times", jsonListOf(rows, [](const StoredRow& row) { return number(row.time); }));
        const std::vector<std::string_view> columns = energyTable().layout.numberColumns();
        for (std::size_t i = 0; i < 4; ++i) // kinetic, potential, elastic and total
            energy.add(columns[i],
                       jsonListOf(rows, [&](const StoredRow& row) { return number(row.numbers[i]); }));
        run_.add("energy", energy.finish());
    }

    OutputReader& file_;
    std::size_t runs_;
    Notes& notes_;
    JsonText run_{'{'};
    Recorded recorded_;
    std::vector<double> times_; ///< of the samples that are kept
};

} // namespace

std::string runData(OutputReader& file, const PageInput& input, std::size_t runs, const Proceed& proceed,
                    Notes& notes) {
    RunReader reader(file, runs, notes);
    const std::string& label = input.label;
    if (!reader.has(bodiesTable()))
        throw errorIn(label, "expected a run with the bodies table, or a sweep");
    const std::optional<Provenance> made = file.provenance();
    if (!made) {
        notes.emplace_back("a CSV file holds no shapes, energy or events, so bodies are shown as points");
        return reader.read(label, nullptr, nullptr, nullptr);
    }
    Diagnostics warnings;
    Level level = parseStoredLevel(made->level, label + "/level", warnings, made->levelFiles);
    Model model = compile(level);
    if (input.log != nullptr)
        return reader.read(label, &level, &model, input.log);
    if (ScriptLog log(level, model); !log.needsRun() || rerun(file, level, model, log, proceed))
        return reader.read(label, &level, &model, &log);

    notes.emplace_back(
        "its level now runs otherwise, so its measures and what its controls and triggers do are not shown");
    level.measures.clear();
    level.controls.clear();
    model.script.controls.clear();
    model.script.triggers.clear();
    const ScriptLog ofTimeline(level, model);
    return reader.read(label, &level, &model, &ofTimeline);
}

} // namespace ferretsim::page
