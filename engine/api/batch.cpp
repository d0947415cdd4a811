#include "api/kin.hpp"
#include "level/load.hpp"
#include "simulation/run_warnings.hpp"
#include "simulation/stepper.hpp"
#include "state/checksum.hpp"

#include <ferretsim/batch.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <chrono>

namespace ferretsim {
namespace {

constexpr std::size_t mostWorlds = 10'000'000;

/// Steps are taken in slices of about this long, between which the caller may end them. A world that sleeps
/// can wake and become far slower, so the steps in a slice are bounded too.
constexpr double sliceSeconds = 0.5;
constexpr double mostStepsInSlice = 64;

/// A world, and the tools of the thread that has it.
struct WorldAtHand {
    std::size_t index;
    BatchWorld& world;
    Handler& handler;
    Stepper& stepper;
};

void requireHistory(const WorldAtHand& at) {
    if (!at.world.state.history.kept && at.world.state.steps > 0)
        throw InputError("a batch looks for events only once they have been asked for; get them before the "
                         "first step, or reset all worlds now");
    at.stepper.startHistory(at.handler.model(), at.world.state);
}

std::vector<Assignment> assignmentsOf(std::span<const Variation> variations, std::size_t world) {
    std::vector<Assignment> assignments;
    for (const Variation& variation : variations) {
        assignments.push_back(parseAssignment(variation.path + '=' + variation.values[world]));
        assignments.back().flag += fmt::format(" (world {})", world);
    }
    return assignments;
}

void requireOneEach(std::size_t given, std::size_t worlds, const std::string& what) {
    if (given != worlds)
        throw InputError(
            fmt::format("{} must have one value for each of the {} worlds, and has {}", what, worlds, given));
}

/// Does the action, and says in any InputError which world it is about.
void blamingWorld(std::size_t world, const auto& action) {
    try {
        action();
    } catch (const InputError& error) {
        throw InputError(fmt::format("in world {}, {}", world, error.first().message));
    }
}

} // namespace

struct Batch::Parts {
    Workers workers;
    std::vector<std::unique_ptr<Stepper>> steppers; ///< one for each thread
    std::vector<Kin> kins;
    std::vector<BatchWorld> worlds;
    WarningLog warnings;
    bool keepsHistory = false;
    std::int64_t stepsInSlice = 1;

    Parts(const LevelOrigin& origin, std::size_t size, const WorldOptions& options,
          std::span<const Variation> variations)
        : workers(options.threads) {
        Execution execution = executionOf(options);
        execution.threads = 1;
        if (size < 1 || size > mostWorlds)
            throw InputError(fmt::format("a batch has from 1 to {} worlds, not {}", mostWorlds, size));
        for (const Variation& variation : variations)
            requireOneEach(variation.values.size(), size, inQuotes(variation.path));
        while (steppers.size() < std::min<std::size_t>(workers.threads(), size))
            steppers.push_back(std::make_unique<Stepper>(execution));
        worlds.resize(size);
        load(origin, options, variations);
        reset({});
    }

    /// The file is read once. The other levels are changed copies of the first, as the cases of a sweep are.
    void load(const LevelOrigin& origin, const WorldOptions& options, std::span<const Variation> variations) {
        Diagnostics firstDiagnostics;
        const Level first = loadWith(origin, options, firstDiagnostics, assignmentsOf(variations, 0));
        const std::vector<NamedFile> files = filesRead(first);
        warnings.add(firstDiagnostics);
        std::map<std::vector<std::string_view>, Index> kinByValues;
        for (std::size_t world = 0; world < worlds.size(); ++world) {
            std::vector<std::string_view> values;
            for (const Variation& variation : variations)
                values.emplace_back(variation.values[world]);
            const auto [entry, isNew] = kinByValues.emplace(std::move(values), countOf(kins));
            worlds[world].kin = entry->second;
            if (isNew)
                kins.push_back({world == 0 ? std::make_shared<const CompiledLevel>(first)
                                           : changed(first, assignmentsOf(variations, world), files)});
            kins[entry->second].handlers.resize(isNew ? 1 : steppers.size());
        }
    }

    std::shared_ptr<const CompiledLevel> changed(Level level, const std::vector<Assignment>& assignments,
                                                 const std::vector<NamedFile>& files) {
        Diagnostics diagnostics;
        changeLevel(level, assignments, diagnostics, files);
        diagnostics.throwIfErrors();
        warnings.add(diagnostics);
        return std::make_shared<const CompiledLevel>(std::move(level));
    }

    /// Calls visit(WorldAtHand, lookUp(its handler)) for the chosen worlds, on all threads. Worlds in a row
    /// that have one handler share one call of `lookUp`.
    void forChosen(const std::vector<bool>& mask, const auto& lookUp, const auto& visit) {
        if (!mask.empty())
            requireOneEach(mask.size(), worlds.size(), "a mask");
        const Index grain = 1 + countOf(worlds) / (16 * workers.threads());
        workers.forUnevenRanges(countOf(worlds), grain, [&](Index share, Index begin, Index end) {
            const Handler* last = nullptr;
            std::optional<decltype(lookUp(std::declval<Handler&>()))> found;
            for (Index world = begin; world < end; ++world) {
                if (!mask.empty() && !mask[world])
                    continue;
                Handler& handler = kins[worlds[world].kin].handlerFor(share);
                if (std::exchange(last, &handler) != &handler)
                    found = lookUp(handler);
                visit(WorldAtHand{world, worlds[world], handler, *steppers[share]}, *found);
            }
        });
    }

    void forChosen(const std::vector<bool>& mask, const auto& visit) {
        forChosen(
            mask, [](Handler& /*handler*/) { return 0; },
            [&](const WorldAtHand& at, int /*nothing*/) { visit(at); });
    }

    void reset(const std::vector<bool>& mask) {
        forChosen(mask, [&](const WorldAtHand& at) { at.handler.start(at.world, at.stepper, keepsHistory); });
    }

    /// Each world takes all its steps while it is in the cache.
    void takeSlice(std::int64_t count, bool isLast) {
        const auto start = std::chrono::steady_clock::now();
        forChosen({}, [&](const WorldAtHand& at) {
            for (std::int64_t left = count; left > 0 && !at.world.failure && !at.world.state.stopped; --left)
                at.handler.step(at.world, at.stepper, isLast && left == 1);
        });
        const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
        const double fitting = sliceSeconds * static_cast<double>(count) / max(taken.count(), 1e-9);
        stepsInSlice = static_cast<std::int64_t>(std::clamp(fitting, 1.0, mostStepsInSlice));
    }

    void noteWarnings() {
        for (std::size_t index = 0; index < worlds.size(); ++index) {
            BatchWorld& world = worlds[index];
            if (!hasRunWarnings(world.state) || std::exchange(world.hasWarned, true))
                continue;
            const CompiledLevel& compiled = *kins[world.kin].compiled;
            for (Diagnostic& warning : runWarningsOf(compiled.level->file, compiled.model, world.state)) {
                warning.message = fmt::format("in world {}, {}", index, warning.message);
                warnings.add(warning);
            }
        }
    }

    void throwIfFailed() const {
        const auto hasFailed = [](const BatchWorld& world) { return world.failure.has_value(); };
        const auto first = std::ranges::find_if(worlds, hasFailed);
        if (first != worlds.end())
            throw RunError(fmt::format("in world {}, {}; {} of the {} worlds cannot go on until a reset",
                                       first - worlds.begin(), *first->failure,
                                       std::ranges::count_if(worlds, hasFailed), worlds.size()));
    }

    std::vector<bool> flags(const auto& test) const {
        std::vector<bool> all(worlds.size());
        std::transform(worlds.begin(), worlds.end(), all.begin(), test);
        return all;
    }
};

Batch Batch::fromFile(const std::filesystem::path& level, std::size_t size, const WorldOptions& options,
                      const std::vector<Variation>& variations) {
    const LevelOrigin origin{.file = level.string()};
    return Batch(asLibrary([&] { return std::make_unique<Parts>(origin, size, options, variations); }));
}

Batch Batch::fromText(std::string_view level, std::size_t size, const WorldOptions& options,
                      const std::vector<Variation>& variations) {
    const LevelOrigin origin{.text = level};
    return Batch(asLibrary([&] { return std::make_unique<Parts>(origin, size, options, variations); }));
}

Batch::Batch(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Batch::Batch(Batch&& other) noexcept = default;
Batch& Batch::operator=(Batch&& other) noexcept = default;
Batch::~Batch() = default;

std::size_t Batch::size() const {
    return parts_->worlds.size();
}

const std::vector<std::string>& Batch::warnings() const {
    return parts_->warnings.lines;
}

double Batch::rate() const {
    return parts_->kins.front().compiled->model.clock.rate;
}

const std::vector<std::string>& Batch::bodyNames() const {
    return parts_->kins.front().compiled->bodyNames;
}

void Batch::set(const std::vector<std::string>& paths, const std::vector<double>& values,
                const std::vector<bool>& mask) {
    using Knobs = std::span<const Knob* const>;
    const auto lookUp = [&](Handler& handler) { return handler.knobs(paths); };
    const auto rowOf = [&](const WorldAtHand& at) {
        return std::span(values).subspan(at.index * paths.size(), paths.size());
    };
    asLibrary([&] {
        if (values.size() != size() * paths.size())
            throw InputError(fmt::format("expected {} rows of {} values, found {} values", size(),
                                         paths.size(), values.size()));
        parts_->forChosen(mask, lookUp, [&](const WorldAtHand& at, Knobs knobs) {
            if (!at.world.failure)
                blamingWorld(at.index,
                             [&] { checkValues(knobs, rowOf(at), at.handler.model(), at.world.state); });
        });
        parts_->forChosen(mask, lookUp, [&](const WorldAtHand& at, Knobs knobs) {
            if (!at.world.failure)
                at.handler.turn(knobs, rowOf(at), at.world, at.stepper);
        });
    });
}

void Batch::step(std::int64_t count, const std::function<bool()>& proceed) {
    asLibrary([&] { requireStepCount(count); });
    while (count > 0) {
        const std::int64_t slice = proceed ? std::min(count, parts_->stepsInSlice) : count;
        count -= slice;
        parts_->takeSlice(slice, count == 0);
        if (count > 1 && !proceed())
            count = 1; // which records the loads
    }
    parts_->noteWarnings();
    parts_->throwIfFailed();
}

std::vector<double> Batch::get(const std::vector<std::string>& expressions) {
    std::vector<double> values(size() * expressions.size());
    const auto lookUp = [&](Handler& handler) { return handler.gauges(expressions); };
    asLibrary([&] {
        const auto readsEvents = [](const Gauge* gauge) { return gauge->traits().needsHistory; };
        const bool needsHistory =
            std::ranges::any_of(lookUp(parts_->kins.front().handlerFor(0)), readsEvents);
        parts_->keepsHistory |= needsHistory;
        parts_->forChosen({}, lookUp, [&](const WorldAtHand& at, std::span<Gauge* const> gauges) {
            if (needsHistory)
                requireHistory(at);
            const Snapshot now(at.handler.model(), at.world.state);
            for (std::size_t column = 0; column < gauges.size(); ++column)
                values[at.index * gauges.size() + column] = Handler::read(*gauges[column], now);
        });
    });
    return values;
}

void Batch::reset(const std::vector<bool>& mask) {
    asLibrary([&] { parts_->reset(mask); });
}

std::vector<bool> Batch::stopped() const {
    return parts_->flags([](const BatchWorld& world) { return world.state.stopped; });
}

std::vector<bool> Batch::failed() const {
    return parts_->flags([](const BatchWorld& world) { return world.failure.has_value(); });
}

std::vector<std::string> Batch::checksums() const {
    std::vector<std::string> all;
    all.reserve(size());
    for (const BatchWorld& world : parts_->worlds)
        all.push_back(checksumOf(parts_->kins[world.kin].compiled->model, world.state));
    return all;
}

} // namespace ferretsim
