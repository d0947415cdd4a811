#include "api/handler.hpp"

#include "control/controller.hpp"
#include "control/parameters.hpp"
#include "simulation/stepper.hpp"

namespace ferretsim {
namespace {

/// Makes a gauge read each parameter from the state, and not from the level.
class PresentParameters final : public Binder {
public:
    explicit PresentParameters(const Level& level) : level_(level) {}

    std::optional<Meaning> bind(const Term& term) override {
        const Index place = parameterPlaceOf(level_, term);
        return place != noIndex ? std::optional<Meaning>(Input{place}) : std::nullopt;
    }

    void offerNames(const Term& /*unknown*/, NearMiss& /*nearMiss*/) const override {}

private:
    const Level& level_;
};

bool mayStopItself(const Script& script) {
    bool found = false;
    forEachChange(script,
                  [&](const Change& change) { found |= std::holds_alternative<Stop>(change.action); });
    return found;
}

} // namespace

Handler::Handler(std::shared_ptr<const CompiledLevel> compiled)
    : compiled_(std::move(compiled)),
      controller_(model().script.hasExpressions() ? makeController(model()) : nullptr),
      needsEveryLoad_(mayStopItself(model().script) || (controller_ && controller_->needsLoads())) {}

void Handler::start(WorldState& world, Stepper& stepper, bool keepsHistory) {
    world.failure.reset();
    world.hasJumped = false;
    stepper.use(controller_.get());
    if (std::string failure = stepper.start(model(), world.state); !failure.empty())
        world.failure = std::move(failure);
    world.state.script.parameters = parameterValuesOf(*compiled_->level);
    keepLoadRecord(model(), world.state);
    if (keepsHistory)
        stepper.startHistory(model(), world.state);
}

void Handler::turn(std::span<const Knob* const> knobs, std::span<const double> values, WorldState& world,
                   Stepper& stepper) const {
    const std::size_t disturbed = world.state.proximity.disturbed.size();
    world.attempt([&] { turnKnobs(knobs, values, model(), world.state, stepper); });
    world.hasJumped |= world.state.proximity.disturbed.size() != disturbed;
}

void Handler::noteJumps(WorldState& world, Stepper& stepper) const {
    if (std::exchange(world.hasJumped, false))
        world.attempt([&] { stepper.noteJumps(model(), world.state); });
}

void Handler::step(WorldState& world, Stepper& stepper, bool isSeen) {
    noteJumps(world, stepper);
    world.state.loads.kept = isSeen || needsEveryLoad_;
    stepper.use(controller_.get());
    world.attempt([&] { stepper.step(model(), world.state); });
}

const Knob& Handler::findKnob(std::string_view path) {
    return knobs_.at(path, [&](const std::string& text) { return knobFor(*compiled_, text); });
}

const Knob& Handler::knob(std::string_view path) {
    knobs_.trim();
    return findKnob(path);
}

std::span<const Knob* const> Handler::knobs(std::span<const std::string> paths) {
    knobs_.trim(paths.size());
    chosenKnobs_.clear();
    for (const std::string& path : paths)
        chosenKnobs_.push_back(&findKnob(path));
    return chosenKnobs_;
}

std::span<const Knob* const> Handler::knobsOfList(std::string_view path, std::size_t count) {
    lists_.trim();
    chosenKnobs_.clear();
    const std::vector<Knob>& list =
        lists_.at(path, [&](const std::string& text) { return knobsForList(*compiled_, text); });
    if (list.size() == count)
        for (const Knob& each : list)
            chosenKnobs_.push_back(&each);
    return chosenKnobs_;
}

Gauge& Handler::findGauge(std::string_view expression) {
    return gauges_.at(expression, [&](const std::string& text) {
        PresentParameters parameters(*compiled_->level);
        return Gauge(*compiled_->level, std::string_view(text), &parameters);
    });
}

Gauge& Handler::gauge(std::string_view expression) {
    gauges_.trim();
    return findGauge(expression);
}

std::span<Gauge* const> Handler::gauges(std::span<const std::string> expressions) {
    gauges_.trim(expressions.size());
    chosenGauges_.clear();
    for (const std::string& expression : expressions)
        chosenGauges_.push_back(&findGauge(expression));
    return chosenGauges_;
}

void requireStepCount(std::int64_t count) {
    if (count < 0)
        throw InputError("the number of steps cannot be negative, and is " + std::to_string(count));
}

} // namespace ferretsim
