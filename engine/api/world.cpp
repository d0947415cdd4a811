#include "api/world_memory.hpp"
#include "level/spec/level.hpp"
#include "simulation/run_warnings.hpp"
#include "simulation/stepper.hpp"
#include "state/checksum.hpp"
#include "tables/rows.hpp"

#include <fmt/format.h>

#include <cmath>

namespace ferretsim {
namespace {

std::array<double, 3> arrayOf(const Vec3& v) {
    return {withoutSignedZero(v.x), withoutSignedZero(v.y), withoutSignedZero(v.z)};
}

std::array<double, 4> arrayOf(const Quat& q) {
    return {withoutSignedZero(q.x), withoutSignedZero(q.y), withoutSignedZero(q.z), withoutSignedZero(q.w)};
}

Vec3 finiteVectorOf(const std::array<double, 3>& v) {
    if (!std::isfinite(v[0]) || !std::isfinite(v[1]) || !std::isfinite(v[2]))
        throw InputError(
            fmt::format("an impulse and its point must be finite, not [{}]", fmt::join(v, ", ")));
    return {v[0], v[1], v[2]};
}

} // namespace

struct World::Parts {
    Execution execution;
    Stepper stepper;
    Handler handler;
    WorldMemory memory;

    Parts(std::shared_ptr<const CompiledLevel> level, const Execution& how)
        : execution(how), stepper(how), handler(std::move(level)) {}

    static std::unique_ptr<Parts> load(const LevelOrigin& origin, const WorldOptions& options) {
        return asLibrary([&] {
            const Execution how = executionOf(options);
            Diagnostics diagnostics;
            auto parts = std::make_unique<Parts>(
                std::make_shared<const CompiledLevel>(loadWith(origin, options, diagnostics)), how);
            parts->memory.warnings.add(diagnostics);
            parts->handler.start(parts->memory, parts->stepper, true);
            return parts;
        });
    }

    [[nodiscard]] const CompiledLevel& compiled() const { return *handler.compiled(); }
    [[nodiscard]] const Model& model() const { return handler.model(); }

    void throwIfFailed() const {
        if (memory.failure)
            throw RunError(*memory.failure);
    }

    void step(bool isSeen) {
        handler.noteJumps(memory, stepper);
        memory.events.takeFrom(compiled(), memory.state);
        handler.step(memory, stepper, isSeen);
        memory.events.taken = memory.failure ? memory.state.history.events.size() : 0;
    }

    void change(const auto& action) {
        throwIfFailed();
        memory.attempt(action);
        throwIfFailed();
    }

    void set(std::span<const Knob* const> knobs, std::span<const double> values) {
        checkValues(knobs, values, model(), memory.state);
        change([&] { handler.turn(knobs, values, memory, stepper); });
    }
};

World World::fromFile(const std::filesystem::path& level, const WorldOptions& options) {
    return World(Parts::load({.file = level.string()}, options));
}

World World::fromText(std::string_view level, const WorldOptions& options) {
    return World(Parts::load({.text = level}, options));
}

World::World(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

World World::copy() const {
    auto parts = std::make_unique<Parts>(parts_->handler.compiled(), parts_->execution);
    parts->memory = parts_->memory;
    return World(std::move(parts));
}

// The vector target is not kept, since another machine may lack it.
std::string World::save() const {
    Archive archive;
    std::string version = FERRETSIM_VERSION;
    archive(version, parts_->execution.threads);
    writeLevel(archive, parts_->compiled());
    WorldMemory memory = parts_->memory;
    transfer(archive, memory);
    return archive.finish();
}

World World::restore(std::string_view saved) {
    return asLibrary([&] {
        Archive archive(saved);
        std::string version;
        archive(version);
        if (version != FERRETSIM_VERSION)
            throw InputError("this world was saved by version " + version +
                             ", and this is " FERRETSIM_VERSION);
        WorldOptions options;
        archive(options.threads);
        auto parts = std::make_unique<Parts>(readLevel(archive), executionOf(options));
        transfer(archive, parts->memory);
        return World(std::move(parts));
    });
}

const std::vector<std::string>& World::warnings() const {
    return parts_->memory.warnings.lines;
}

double World::rate() const {
    return parts_->model().clock.rate;
}

double World::duration() const {
    return parts_->model().clock.seconds;
}

void World::step() {
    step(1);
}

void World::step(std::int64_t count, const std::function<bool()>& proceed) {
    asLibrary([&] { requireStepCount(count); });
    if (stopped() && count > 0)
        throw RunError(
            fmt::format("the level stopped the run at time {} s; ask stopped() before each step", time()));
    WorldMemory& memory = parts_->memory;
    for (bool isLast = count == 0; !isLast && !memory.failure && !stopped();) {
        isLast = --count == 0 || (proceed && !proceed());
        parts_->step(isLast);
    }
    if (hasRunWarnings(memory.state))
        for (const Diagnostic& each :
             runWarningsOf(parts_->compiled().level->file, parts_->model(), memory.state))
            memory.warnings.add(each);
    parts_->throwIfFailed();
}

void World::set(std::string_view path, double value) {
    asLibrary([&] { parts_->set(std::array{&parts_->handler.knob(path)}, {&value, 1}); });
}

void World::set(std::string_view path, const std::vector<double>& values) {
    asLibrary([&] {
        const std::span<const Knob* const> knobs = parts_->handler.knobsOfList(path, values.size());
        if (knobs.empty())
            setJson(path, fmt::format("[{}]", fmt::join(values, ", ")));
        else
            parts_->set(knobs, values);
    });
}

void World::setJson(std::string_view path, std::string_view value) {
    Parts& parts = *parts_;
    asLibrary([&] {
        std::vector<WindScope> scopes = parts.model().windScopes;
        const std::vector<Change> changes =
            checkedChangesFor(parts.compiled(), parts.memory.state, std::string(path), value, scopes);
        if (scopes.size() > parts.model().windScopes.size()) { // other worlds may share the model
            auto own = std::make_shared<CompiledLevel>(parts.compiled());
            own->model.windScopes = std::move(scopes);
            parts.handler = Handler(std::move(own));
        }
        parts.change([&] { parts.stepper.changeNow(parts.model(), parts.memory.state, changes); });
    });
}

void World::impulse(std::string_view body, const std::array<double, 3>& impulse,
                    const std::optional<std::array<double, 3>>& point) {
    Parts& parts = *parts_;
    asLibrary([&] {
        const Index index = parts.model().listedBodies[parts.compiled().placeOf(body)];
        if (index >= parts.model().dynamicCount || parts.model().bodies[index].soft != noIndex)
            throw InputError("an impulse moves only a dynamic rigid body, which " + inQuotes(body) +
                             " is not");
        const Impulse blow{finiteVectorOf(impulse),
                           point ? std::optional(finiteVectorOf(*point)) : std::nullopt};
        const Change change{0, blow, {index}};
        parts.change([&] { parts.stepper.changeNow(parts.model(), parts.memory.state, {&change, 1}); });
    });
}

double World::get(std::string_view expression) {
    return asLibrary([&] {
        return Handler::read(parts_->handler.gauge(expression), {parts_->model(), parts_->memory.state});
    });
}

std::vector<WorldEvent> World::events() {
    EventQueue& queue = parts_->memory.events;
    queue.takeFrom(parts_->compiled(), parts_->memory.state);
    if (std::exchange(queue.hasLost, false))
        parts_->memory.warnings.add(Diagnostic{
            Severity::Warning,
            parts_->compiled().level->file,
            {},
            "events",
            fmt::format("only the latest {} were kept; ask for them more often", mostWaitingEvents)});
    std::vector<WorldEvent> events(std::move_iterator(queue.waiting.begin()),
                                   std::move_iterator(queue.waiting.end()));
    queue.waiting.clear();
    return events;
}

bool World::stopped() const {
    return parts_->memory.state.stopped;
}

std::int64_t World::steps() const {
    return parts_->memory.state.steps;
}

double World::time() const {
    return parts_->memory.state.time;
}

const std::vector<std::string>& World::bodyNames() const {
    return parts_->compiled().bodyNames;
}

BodyMotion World::body(std::size_t place) const {
    if (place >= bodyNames().size())
        throw LevelError(fmt::format("error: there is no body {}; there are {}", place, bodyNames().size()));
    const Index index = parts_->model().listedBodies[place];
    const BodyState& now = parts_->memory.state.bodies[index];
    const Pose frame = frameOf(parts_->model(), parts_->memory.state, index);
    return {arrayOf(frame.position), arrayOf(frame.rotation), arrayOf(now.velocity),
            arrayOf(now.angularVelocity)};
}

BodyMotion World::body(std::string_view name) const {
    return body(asLibrary([&] { return parts_->compiled().placeOf(name); }));
}

std::string World::checksum() const {
    return checksumOf(parts_->model(), parts_->memory.state);
}

std::vector<std::string> simdNames() {
    std::vector<std::string> names;
    for (const VectorTarget target : availableVectorTargets())
        names.emplace_back(nameOf(target));
    return names;
}

} // namespace ferretsim
