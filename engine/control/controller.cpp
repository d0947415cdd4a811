#include "control/controller.hpp"

#include "control/driven_poses.hpp"
#include "control/script_expressions.hpp"
#include "level/spec/level.hpp"
#include "simulation/adjust.hpp"
#include "simulation/kinematic.hpp"
#include "simulation/moment.hpp"
#include "simulation/simulation.hpp"
#include "tables/csv/cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>
#include <utility>

namespace ferretsim {
namespace {

/// The numbers of a level's expressions.
struct BoundScript {
    std::vector<Index> controls;
    std::vector<Index> triggers;
};

BoundScript bindScript(const Level& level, ScriptExpressions& expressions, Diagnostics& diagnostics) {
    const auto bind = [&](const std::string& text, Place place, std::string path) {
        try {
            return expressions.add(text);
        } catch (const InputError& error) {
            diagnostics.add(
                diagnosticAt(level, Severity::Error, place, std::move(path), error.first().message));
            return noIndex;
        }
    };
    BoundScript bound;
    for (const NamedExpression& control : level.controls)
        bound.controls.push_back(bind(control.text, control.place, pathTo("controls", control.name)));
    for (std::size_t i = 0; i < level.timeline.size(); ++i)
        if (const TimelineEntry& entry = level.timeline[i]; !entry.time)
            bound.triggers.push_back(
                bind(entry.when, entry.source.of("when"), fmt::format("timeline[{}].when", i)));
    return bound;
}

/// How a control's number goes through a step.
enum class Following : std::uint8_t {
    Mean,      ///< it has its mean value throughout, which gives a load its exact impulse
    ShownMean, ///< likewise, but the tables read it, so between steps it has its value of the moment
    Velocity,  ///< likewise, except that a kinematic body gets an acceleration too
    Target,    ///< a joint's target goes along a Course
    Pose       ///< and so does a body; see DrivenPoses
};

Following followingOf(const SetKey& action) {
    using Key = SetKey::Key;
    if (action.isOfPose())
        return Following::Pose;
    if (action.key == Key::TargetPosition)
        return Following::Target;
    if (action.isOfBodyVelocity())
        return Following::Velocity;
    const bool isUnseen = action.isOfFrictionScope() || action.key == Key::Force ||
                          action.key == Key::Torque || action.key == Key::TargetForce;
    return isUnseen ? Following::Mean : Following::ShownMean;
}

struct Control {
    Index number = 0; ///< in Script::controls
    Index expression = 0;
    Following following = Following::Mean;
    bool isHeld = false;   ///< it is worked out once, at the start of each step
    bool mayFault = false; ///< see faultAfter
    Setter setter;         ///< of a pose, only for the static bodies, which can do nothing but jump

    [[nodiscard]] bool hasCourse() const { return following >= Following::Target; }
};

Control controlOf(const Model& model, Index number, Index expression, bool readsState) {
    using Key = SetKey::Key;
    Control control{.number = number, .expression = expression, .setter = model.script.controls[number]};
    const std::vector<Change>& changes = control.setter.changes;
    const SetKey action = changes.empty() ? SetKey{} : std::get<SetKey>(changes.front().action);
    control.following = followingOf(action);
    // When a wind starts and ends decides where the step is cut.
    control.isHeld = readsState || action.key == Key::From || action.key == Key::Until;
    control.mayFault = mayFault(action);
    if (control.following == Following::Pose)
        for (Change& change : control.setter.changes)
            std::erase_if(change.targets,
                          [&](Index body) { return model.bodies[body].motion != Motion::Static; });
    return control;
}

class ScriptController final : public Controller {
public:
    explicit ScriptController(const Model& model)
        : model_(model), level_(model.scripted), expressions_(*level_), poses_(model),
          courses_(model.script.controls.size()) {
        Diagnostics diagnostics;
        BoundScript bound = bindScript(*level_, expressions_, diagnostics);
        diagnostics.throwIfErrors();
        triggers_ = std::move(bound.triggers);
        for (Index i = 0; i < countOf(bound.controls); ++i)
            controls_.push_back(
                controlOf(model, i, bound.controls[i], expressions_.readsState(bound.controls[i])));
    }

    [[nodiscard]] bool needsHistory() const override { return expressions_.needsHistory(); }
    [[nodiscard]] bool needsLoads() const override { return expressions_.needsLoads(); }

    void start(State& state) override;
    void beginStep(State& state) override;
    void beginPart(State& state, double endTime) override;
    void endPart(State& state) override;
    void endStep(State& state) override;

private:
    [[noreturn]] void fail(const Control& control, double time, const std::string& cause) const;
    [[nodiscard]] double checked(const Control& control, double value, double time) const;
    double valueAt(const Control& control, double time, const State& state);
    double meanUntil(const Control& control, double endTime, const State& state);
    Course courseUntil(const Control& control, double endTime, const State& state);
    void followVelocity(const Control& control, double endTime, State& state);
    void moveTargets(const Control& control, const Course& course, State& state) const;
    void requireSound(const State& state) const;

    const Model& model_;
    std::shared_ptr<const Level> level_;
    ScriptExpressions expressions_;
    DrivenPoses poses_;
    std::vector<Control> controls_;
    std::vector<Index> triggers_; ///< their expressions
    std::vector<Course> courses_; ///< for each control that has one, of the part under way
};

void ScriptController::fail(const Control& control, double time, const std::string& cause) const {
    throw NonFiniteState(fmt::format("the control of '{}' went wrong at time {:.6g} s: {}",
                                     model_.script.controls[control.number].path, time, cause));
}

double ScriptController::checked(const Control& control, double value, double time) const {
    if (const char* refusal = refusalOf(control.setter, value))
        fail(control, time, fmt::format("its value is {}, and {}", numberCell(value), refusal));
    return value;
}

double ScriptController::valueAt(const Control& control, double time, const State& state) {
    return checked(control, expressions_.at(control.expression, time, state), time);
}

// By Gauss's rule of two points. They lie inside the part, so a jump at either end of it is taken exactly.
double ScriptController::meanUntil(const Control& control, double endTime, const State& state) {
    if (!expressions_.readsTime(control.expression))
        return valueAt(control, state.time, state);
    const double inset = (endTime - state.time) * (1 - std::numbers::inv_sqrt3) / 2;
    const double first = valueAt(control, state.time + inset, state);
    return first / 2 + valueAt(control, endTime - inset, state) / 2;
}

// One that is held goes straight from its last value to its new one, and is there at the end of the step.
Course ScriptController::courseUntil(const Control& control, double endTime, const State& state) {
    const ControlState& memory = state.script.controls[control.number];
    const double seconds = endTime - state.time;
    if (control.isHeld) {
        const auto onTheWay = [&](double time) {
            const double share = (time - state.stepStart) * model_.clock.rate;
            return share > 1 - sameMoment ? memory.value
                                          : memory.previous + (memory.value - memory.previous) * share;
        };
        return {seconds, onTheWay(state.time), onTheWay(endTime)};
    }
    std::array<double, 5> values{memory.value};
    for (int i = 1; i <= 4; ++i)
        values[i] = valueAt(control, endTime - seconds * (4 - i) / 4, state);
    return courseThrough(values, seconds);
}

// The slope is limited as a course's acceleration is, so that the velocity never overshoots.
void ScriptController::followVelocity(const Control& control, double endTime, State& state) {
    const double mean = meanUntil(control, endTime, state);
    const double first = state.script.controls[control.number].value;
    const double halfRise = minmod(mean - first, valueAt(control, endTime, state) - mean);
    adjust(control.setter, mean, model_, state);
    for (const Change& change : control.setter.changes) {
        const auto& action = std::get<SetKey>(change.action);
        for (const Index body : change.targets) {
            if (body < model_.dynamicCount || halfRise == 0)
                continue;
            setKey(action.with(mean - halfRise), body, model_, state.settings, state.bodies);
            DrivenAcceleration& gain = state.accelerations[body];
            (action.key == SetKey::Key::Velocity ? gain.linear : gain.angular)[action.part()] =
                2 * halfRise / (endTime - state.time);
            state.atRest = false;
        }
    }
}

void ScriptController::moveTargets(const Control& control, const Course& course, State& state) const {
    for (const Change& change : control.setter.changes) {
        for (const Index joint : change.targets) {
            JointSettings& settings = state.settings.joints[joint];
            settings.targetRate = course.startRate();
            settings.targetAcceleration = course.acceleration;
            if (course.moves())
                wakeEndsOf(joint, model_, state);
        }
    }
}

void ScriptController::requireSound(const State& state) const {
    for (const Control& control : controls_) {
        if (!control.mayFault)
            continue;
        for (const Change& change : model_.script.controls[control.number].changes)
            if (const char* fault = faultAfter(change, model_, state.settings))
                fail(control, state.time, fault);
    }
}

void ScriptController::start(State& state) {
    expressions_.start(state.script);
    state.script.controls.resize(controls_.size());
    state.script.triggers.resize(triggers_.size());
    if (std::ranges::any_of(controls_, [](const Control& control) {
            return control.following == Following::Pose || control.following == Following::Velocity;
        }))
        state.accelerations.resize(model_.bodies.size());
    const double firstStep = 1 / model_.clock.rate;
    for (const Control& control : controls_) {
        if (control.isHeld || control.following == Following::Mean)
            continue;
        const double value = state.script.controls[control.number].value = valueAt(control, 0, state);
        adjust(model_.script.controls[control.number], value, model_, state);
        if (control.following == Following::Pose)
            courses_[control.number] = courseUntil(control, firstStep, state);
    }
    poses_.startVelocities(courses_, firstStep, state);
}

void ScriptController::beginStep(State& state) {
    const Snapshot now(model_, state);
    expressions_.beginStep(now, state.script);
    // All read the same state, so their order does not matter.
    for (const Control& control : controls_) {
        if (!control.isHeld)
            continue;
        ControlState& memory = state.script.controls[control.number];
        const double value = checked(control, expressions_.read(control.expression, now), state.time);
        memory = {value, state.steps == 0 ? value : memory.value};
    }
    for (const Control& control : controls_)
        if (control.isHeld && (!control.hasCourse() || state.steps == 0))
            adjust(model_.script.controls[control.number], state.script.controls[control.number].value,
                   model_, state);
}

void ScriptController::beginPart(State& state, double endTime) {
    for (const Control& control : controls_) {
        if (control.hasCourse()) {
            const Course& course = courses_[control.number] = courseUntil(control, endTime, state);
            if (control.following == Following::Target)
                moveTargets(control, course, state);
            else
                adjust(control.setter, course.middle(), model_, state);
        } else if (!control.isHeld && control.following == Following::Velocity) {
            followVelocity(control, endTime, state);
        } else if (!control.isHeld) {
            const double mean = meanUntil(control, endTime, state);
            state.script.controls[control.number].value = mean;
            adjust(control.setter, mean, model_, state);
        }
    }
    poses_.beginPart(courses_, endTime - state.time, state);
    requireSound(state);
}

void ScriptController::endPart(State& state) {
    poses_.endPart(courses_, state);
    for (const Control& control : controls_) {
        if (control.following == Following::Mean || (control.isHeld && !control.hasCourse()))
            continue;
        const double value =
            control.hasCourse() ? courses_[control.number].end : valueAt(control, state.time, state);
        if (!control.isHeld)
            state.script.controls[control.number].value = value;
        adjust(control.setter, value, model_, state);
        if (control.following == Following::Target)
            moveTargets(control, {}, state);
    }
    if (!state.accelerations.empty())
        std::fill(state.accelerations.begin() + model_.dynamicCount,
                  state.accelerations.begin() + movableCount(model_), DrivenAcceleration{});
}

void ScriptController::endStep(State& state) {
    const Snapshot now(model_, state);
    expressions_.endStep(now, state.script);
    for (Index i = 0; i < countOf(triggers_); ++i) {
        const Trigger& trigger = model_.script.triggers[i];
        TriggerState& memory = state.script.triggers[i];
        if (memory.firings > 0 && !trigger.repeats)
            continue;
        const bool holds = abs(expressions_.read(triggers_[i], now)) > 0; // an empty value is false
        const bool held = std::exchange(memory.holds, holds);
        if (!holds || (held && !expressions_.hasRecentEvent(triggers_[i], state.script)))
            continue;
        ++memory.firings;
        std::vector<DueTrigger>& due = state.script.due;
        const double time = state.time + trigger.delay;
        due.insert(std::ranges::upper_bound(due, time, {}, &DueTrigger::time), {time, i});
    }
}

} // namespace

void checkScript(const Level& level, Diagnostics& diagnostics) {
    ScriptExpressions expressions(level);
    bindScript(level, expressions, diagnostics);
}

std::unique_ptr<Controller> makeController(const Model& model) {
    return std::make_unique<ScriptController>(model);
}

} // namespace ferretsim
