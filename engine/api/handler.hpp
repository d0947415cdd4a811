#pragma once

#include "api/knobs.hpp"
#include "gauges/gauge.hpp"

namespace ferretsim {

/// All that one world has for itself.
struct WorldState {
    State state;
    std::optional<std::string> failure; ///< why it can go no further
    bool hasJumped = false;             ///< a pose has been set since the last step

    /// Does something that moves the state, and notes if that fails.
    void attempt(const auto& action) {
        try {
            action();
        } catch (const std::runtime_error& error) {
            failure = error.what();
        }
    }
};

/// What has been looked up, by its text.
template <class T>
class TextCache {
public:
    /// The result lasts until trim().
    T& at(std::string_view text, const auto& make) {
        const auto found = known_.find(text);
        return (found != known_.end() ? found : known_.emplace(text, make(std::string(text))).first)->second;
    }

    /// A program may put a new number into the text in every step. `inUse` are about to be asked for.
    void trim(std::size_t inUse = 1) {
        constexpr std::size_t mostSpare = 10'000;
        if (known_.size() > mostSpare + inUse)
            known_.clear();
    }

private:
    struct Hash : std::hash<std::string_view> {
        using is_transparent = void;
    };

    std::unordered_map<std::string, T, Hash, std::equal_to<>> known_;
};

/// Starts, steps and reads any number of worlds of one level, on one thread at a time. It has the level's
/// controller, and the paths and expressions that have been looked up. None of those remembers a world.
class Handler {
public:
    explicit Handler(std::shared_ptr<const CompiledLevel> compiled);

    [[nodiscard]] const std::shared_ptr<const CompiledLevel>& compiled() const { return compiled_; }
    [[nodiscard]] const Model& model() const { return compiled_->model; }

    void start(WorldState& world, Stepper& stepper, bool keepsHistory);

    /// For values that have passed checkValues.
    void turn(std::span<const Knob* const> knobs, std::span<const double> values, WorldState& world,
              Stepper& stepper) const;

    /// Finds the events of the poses that have been set. That waits for the next step, since a pose that is
    /// half set would give false ones.
    void noteJumps(WorldState& world, Stepper& stepper) const;

    /// For a world that has neither stopped nor failed. Loads are recorded only if something could read them,
    /// so the caller says whether the state `isSeen` after this step.
    void step(WorldState& world, Stepper& stepper, bool isSeen);

    // These throw InputError. Each result lasts until the next call.
    const Knob& knob(std::string_view path);
    std::span<const Knob* const> knobs(std::span<const std::string> paths);
    /// Empty unless knobsForList gives that many.
    std::span<const Knob* const> knobsOfList(std::string_view path, std::size_t count);
    Gauge& gauge(std::string_view expression);
    std::span<Gauge* const> gauges(std::span<const std::string> expressions);

    static double read(Gauge& gauge, const Snapshot& now) {
        return withoutSignedZero(gauge.read(now, now.state.script.parameters));
    }

private:
    const Knob& findKnob(std::string_view path);
    Gauge& findGauge(std::string_view expression);

    std::shared_ptr<const CompiledLevel> compiled_;
    std::unique_ptr<Controller> controller_;
    bool needsEveryLoad_ = false;
    TextCache<Knob> knobs_;
    TextCache<std::vector<Knob>> lists_;
    TextCache<Gauge> gauges_;
    std::vector<const Knob*> chosenKnobs_;
    std::vector<Gauge*> chosenGauges_;
};

/// Throws InputError if it is negative.
void requireStepCount(std::int64_t count);

} // namespace ferretsim
