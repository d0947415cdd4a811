// A stored run's motion, energy and events, thinned to what a page can hold.
#include "level/load.hpp"
#include "model/compile.hpp"
#include "study/page/page_parts.hpp"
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
constexpr std::size_t mostEvents = 5000;

constexpr std::size_t floatsInRow = 8;

struct Frame {
    double time = 0;
    std::vector<float> floats;
};

class RunReader {
public:
    RunReader(OutputReader& file, std::size_t runs, Notes& notes) : file_(file), runs_(runs), notes_(notes) {}

    [[nodiscard]] bool has(const Table& table) const {
        return std::ranges::count(file_.tables(), &table.layout) > 0;
    }

    std::string read(const std::string& label, const Model* model) {
        run_.add("name", jsonQuoted(label));
        const std::size_t particles = model == nullptr ? 0 : particleCountOf(*model);
        readBodies(std::min(particles, mostParticles / runs_), label);
        readParticles(particles);
        readEnergy();
        readEvents();
        addScene(run_, model, recorded_, notes_);
        return run_.finish();
    }

private:
    static std::size_t particleCountOf(const Model& model) {
        std::size_t count = 0;
        for (const SoftBody& soft : model.softBodies)
            count += soft.mesh.places.size();
        return count;
    }

    /// Calls visit(row) for each row of the table that is of a kept sample.
    template <class Visit>
    void forKeptRows(const Table& table, const Visit& visit) {
        if (!has(table))
            return;
        const std::unique_ptr<TableReader> rows = file_.read(table.layout);
        for (StoredRow row; rows->next(row);)
            if (std::ranges::binary_search(times_, row.time))
                visit(row);
    }

    // The first sample says which rows there are. One that a later sample lacks stays where it was.
    void readBodies(std::size_t particles, const std::string& label) {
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
            std::min(mostSamples, mostMotionFloats / runs_ / (frame.floats.size() + 3 * particles)));
        for (frames.add(frame); more; frames.add(frame))
            for (frame.time = row.time; more && row.time == frame.time; more = rows->next(row))
                if (const auto place = places.find(row.keys[0]); place != places.end())
                    put(row, std::span(frame.floats).subspan(place->second * floatsInRow, floatsInRow));
        if (frames.stride() > 1)
            notes_.push_back(fmt::format("one sample in {} is shown", frames.stride()));

        std::vector<float> floats;
        for (const Frame& kept : frames.finish()) {
            times_.push_back(kept.time);
            floats.insert(floats.end(), kept.floats.begin(), kept.floats.end());
        }
        run_.add("times", jsonListOf(times_, number));
        run_.add("rowCount", std::to_string(places.size()));
        run_.add("frames", packed(std::as_bytes(std::span(floats))));
    }

    /// The pose and the speed. Columns that the file lacks are at rest, at the origin.
    static void put(const StoredRow& row, std::span<float> floats) {
        const std::vector<double>& cells = row.numbers;
        for (std::size_t i = 0; i < floatsInRow; ++i) {
            const double value = i < 7 ? cells[i] : length(Vec3{cells[7], cells[8], cells[9]});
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
        run_.add("particles", packed(std::as_bytes(std::span(floats))));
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

    void readEvents() {
        Thinned<std::string> events(mostEvents / runs_);
        const std::unique_ptr<TableReader> rows =
            has(eventsTable()) ? file_.read(eventsTable().layout) : nullptr;
        for (StoredRow row; rows && rows->next(row);) {
            if (row.keys[0] == "break")
                recorded_.breakTimes.emplace(row.keys[1], row.time);
            JsonText event('{');
            event.add("time", number(row.time));
            for (std::size_t key = 0; key < row.keys.size(); ++key)
                event.add(eventsTable().layout.keys[key], jsonQuoted(row.keys[key]));
            event.add("value", number(row.numbers[0]));
            events.add(event.finish());
        }
        if (events.stride() > 1)
            notes_.push_back(fmt::format("one event in {} is shown", events.stride()));
        run_.add("events", jsonListOf(events.finish(), std::identity()));
    }

    OutputReader& file_;
    std::size_t runs_;
    Notes& notes_;
    JsonText run_{'{'};
    Recorded recorded_;
    std::vector<double> times_; ///< of the samples that are kept
};

} // namespace

std::string runData(OutputReader& file, const std::string& label, std::size_t runs, Notes& notes) {
    RunReader reader(file, runs, notes);
    if (!reader.has(bodiesTable()))
        throw errorIn(label, "expected a run with the bodies table, or a sweep");
    const std::optional<Provenance> made = file.provenance();
    if (!made) {
        notes.emplace_back("a CSV file holds no shapes, energy or events, so bodies are shown as points");
        return reader.read(label, nullptr);
    }
    Diagnostics warnings;
    const Model model = compile(parseStoredLevel(made->level, label + "/level", warnings, made->levelFiles));
    return reader.read(label, &model);
}

} // namespace ferretsim::page
