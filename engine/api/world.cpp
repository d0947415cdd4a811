#include "control/controller.hpp"
#include "level/load.hpp"
#include "model/compile.hpp"
#include "simulation/simulation.hpp"
#include "state/checksum.hpp"
#include "support/text.hpp"
#include "tables/rows.hpp"

#include <ferretsim/world.hpp>
#include <fmt/format.h>

#include <optional>
#include <unordered_map>

#if defined(__FAST_MATH__)
#error "ferretsim's results depend on IEEE 754 arithmetic, so it cannot be built with -ffast-math"
#endif

namespace ferretsim {
namespace {

Execution executionOf(const WorldOptions& options) {
    if (options.threads < 1 || options.threads > mostThreads)
        throw InputError(fmt::format("threads must be from 1 to {}, not {}", mostThreads, options.threads));
    return {.threads = options.threads, .target = vectorTargetNamed(options.simd), .timesStages = false};
}

std::array<double, 3> arrayOf(const Vec3& v) {
    return {withoutSignedZero(v.x), withoutSignedZero(v.y), withoutSignedZero(v.z)};
}

std::array<double, 4> arrayOf(const Quat& q) {
    return {withoutSignedZero(q.x), withoutSignedZero(q.y), withoutSignedZero(q.z), withoutSignedZero(q.w)};
}

} // namespace

struct World::Parts {
    Model model;
    Simulation simulation;
    std::vector<std::string> warnings;
    std::vector<std::string> names;
    std::unordered_map<std::string_view, std::size_t> places;
    std::optional<std::string> failure;

    Parts(const Level& level, const Diagnostics& diagnostics, const Execution& execution)
        : model(compile(level)), simulation(model, execution, makeController) {
        for (const Diagnostic& warning : diagnostics.kept())
            warnings.push_back(describe(warning));
        for (const Index body : model.listedBodies) {
            places.emplace(model.bodyNames[body], names.size());
            names.push_back(model.bodyNames[body]);
        }
    }

    /// `read(assignments, diagnostics)` gives the level.
    template <class Read>
    static std::unique_ptr<Parts> of(const WorldOptions& options, const Read& read) {
        try {
            const Execution execution = executionOf(options);
            std::vector<Assignment> assignments;
            assignments.reserve(options.set.size());
            for (const std::string& text : options.set)
                assignments.push_back(parseAssignment(text));
            Diagnostics diagnostics;
            const Level level = read(assignments, diagnostics);
            return std::make_unique<Parts>(level, diagnostics, execution);
        } catch (const InputError& error) {
            throw LevelError(error.what());
        } catch (const NonFiniteState& error) {
            throw LevelError(error.what());
        }
    }
};

World World::fromFile(const std::filesystem::path& level, const WorldOptions& options) {
    return World(Parts::of(options, [&](const auto& assignments, Diagnostics& diagnostics) {
        return loadLevel(level.string(), assignments, diagnostics);
    }));
}

World World::fromText(std::string_view level, const WorldOptions& options) {
    return World(Parts::of(options, [&](const auto& assignments, Diagnostics& diagnostics) {
        return parseLevel(level, "level", assignments, diagnostics);
    }));
}

World::World(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

const std::vector<std::string>& World::warnings() const {
    return parts_->warnings;
}

double World::rate() const {
    return parts_->model.clock.rate;
}

double World::duration() const {
    return parts_->model.clock.seconds;
}

void World::step() {
    if (stopped())
        throw RunError(
            fmt::format("the level stopped the run at time {} s; ask stopped() before each step", time()));
    try {
        if (!parts_->failure)
            return parts_->simulation.step();
    } catch (const std::runtime_error& error) {
        parts_->failure = error.what();
    }
    throw RunError(*parts_->failure);
}

bool World::stopped() const {
    return parts_->simulation.state().stopped;
}

std::int64_t World::steps() const {
    return parts_->simulation.state().steps;
}

double World::time() const {
    return parts_->simulation.state().time;
}

const std::vector<std::string>& World::bodyNames() const {
    return parts_->names;
}

BodyMotion World::body(std::size_t place) const {
    if (place >= parts_->names.size())
        throw LevelError(
            fmt::format("error: there is no body {}; there are {}", place, parts_->names.size()));
    const Index index = parts_->model.listedBodies[place];
    const BodyState& now = parts_->simulation.state().bodies[index];
    const Pose frame = frameOf(parts_->model, parts_->simulation.state(), index);
    return {arrayOf(frame.position), arrayOf(frame.rotation), arrayOf(now.velocity),
            arrayOf(now.angularVelocity)};
}

BodyMotion World::body(std::string_view name) const {
    if (const auto found = parts_->places.find(name); found != parts_->places.end())
        return body(found->second);
    NearMiss nearMiss(name);
    for (const std::string& known : parts_->names)
        nearMiss.offer(known);
    throw LevelError("error: there is no body " + inQuotes(name) + nearMiss.hint());
}

std::string World::checksum() const {
    return checksumOf(parts_->model, parts_->simulation.state());
}

std::vector<std::string> simdNames() {
    std::vector<std::string> names;
    for (const VectorTarget target : availableVectorTargets())
        names.emplace_back(nameOf(target));
    return names;
}

} // namespace ferretsim
