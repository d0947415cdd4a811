#include "api/knobs.hpp"

#include "gauges/joint_selection.hpp"
#include "level/check/controlled_numbers.hpp"
#include "level/keys/fields.hpp"
#include "model/scenario.hpp"
#include "simulation/adjust.hpp"
#include "simulation/stepper.hpp"
#include "tables/rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace ferretsim {
namespace {

/// The level's file is not to blame, so its place is left out.
decltype(auto) setting(const std::string& path, const auto& action) {
    try {
        return action();
    } catch (const InputError& error) {
        throw InputError(fmt::format("cannot set '{}': {}", path, error.first().message));
    }
}

void requireUncontrolled(const CompiledLevel& compiled, std::span<const Change> changes) {
    ControlledNumbers controlled;
    Diagnostics reported; // when the level was checked
    controlled.claim(*compiled.level, compiled.model.script.controls, reported);
    if (const std::string clash = controlled.explainClash(*compiled.level, changes); !clash.empty())
        throw InputError(clash.substr(0, clash.rfind("; a number")) +
                         "; let that control read a parameter, and set the parameter");
}

/// It is parameters.NAME, or a name alone that is not a key of the level.
std::optional<Knob::OfParameter> parameterKnobAt(const CompiledLevel& compiled, const Path& path) {
    const Level& level = *compiled.level;
    const bool isFull = path.size() == 2 && equalIgnoringCase(path.front().text, "parameters");
    if (!isFull && (path.size() > 1 || levelType().find(path.front().text) != noIndex))
        return std::nullopt;
    const Parameter* parameter = parameterNamed(level, path.back().text);
    if (parameter == nullptr) {
        NearMiss nearMiss(path.back().text);
        for (const Parameter& known : level.parameters)
            nearMiss.offer(known.name);
        if (!isFull && nearMiss.hint().empty())
            return std::nullopt;
        throw InputError("the level has no such parameter" + nearMiss.hint());
    }
    const auto place = static_cast<Index>(parameter - level.parameters.data());
    if (!compiled.settableParameters[place])
        throw InputError(
            "the level was built from this parameter; a run can change only those that nothing but "
            "controls and triggers read, so give it when the level is loaded");
    return Knob::OfParameter{place};
}

std::optional<Knob::OfJoints> jointKnobAt(const CompiledLevel& compiled, const Path& path) {
    if (path.size() != 3 || !equalIgnoringCase(path.front().text, "joints"))
        return std::nullopt;
    const bool isPosition = equalIgnoringCase(path.back().text, "position");
    if (!isPosition && !equalIgnoringCase(path.back().text, "velocity"))
        return std::nullopt;
    Knob::OfJoints knob{{}, isPosition ? JointQuantity::Position : JointQuantity::Velocity};
    for (const Index rank : jointsNamed(*compiled.level, path[1]))
        knob.joints.push_back(compiled.model.listedJoints[rank]);
    return knob;
}

std::optional<Setter> setterIfAny(const CompiledLevel& compiled, const std::string& path) {
    try {
        return setterFor(*compiled.level, compiled.model, path);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

/// For a path that is not to a number. If it is no flag either, the timeline's refusal of a number says why.
Knob::OfFlag flagKnobAt(const CompiledLevel& compiled, const std::string& path) {
    std::vector<WindScope> scopes;
    const auto changesTo = [&](std::string_view json) {
        return changesFor(*compiled.level, compiled.model, path, json, scopes);
    };
    try {
        return {changesTo("false"), changesTo("true")};
    } catch (const InputError&) {
        changesTo("1");
        setterFor(*compiled.level, compiled.model, path);
        throw;
    }
}

bool anyMayFault(std::span<const Change> changes) {
    return std::ranges::any_of(
        changes, [](const Change& change) { return mayFault(std::get<SetKey>(change.action)); });
}

/// What would be wrong once all the changes were made, or null.
const char* faultOfTrial(std::span<const Change> changes, const Model& model, const State& state) {
    Settings settings = state.settings;
    std::vector<BodyState> bodies = state.bodies;
    for (const Change& change : changes)
        applyChange(change, model, settings, bodies);
    for (const Change& change : changes)
        if (const char* fault = faultAfter(change, model, settings))
            return fault;
    return nullptr;
}

std::string explainRefusal(const Knob& knob, double value, const Model& model, const State& state) {
    if (!std::isfinite(value))
        return "it must be finite";
    if (const auto* setter = std::get_if<Setter>(&knob.target)) {
        const char* refusal = refusalOf(*setter, value);
        return refusal != nullptr ? refusal : "";
    }
    if (const auto* placed = std::get_if<Knob::OfJoints>(&knob.target))
        for (const Index joint : placed->joints)
            if (std::string why = explainUnplaceable(model, state, joint, value, placed->quantity);
                !why.empty())
                return why;
    const bool isFlag = std::holds_alternative<Knob::OfFlag>(knob.target);
    return isFlag && value != 0 && value != 1 ? "a flag is 0 or 1" : "";
}

} // namespace

Knob knobFor(const CompiledLevel& compiled, const std::string& path) {
    return setting(path, [&]() -> Knob {
        const Path steps = parsePath(path);
        if (const auto parameter = parameterKnobAt(compiled, steps))
            return {path, *parameter};
        if (const auto joints = jointKnobAt(compiled, steps))
            return {path, *joints};
        const std::optional<Setter> setter = setterIfAny(compiled, path);
        if (!setter)
            return {path, flagKnobAt(compiled, path)};
        requireUncontrolled(compiled, setter->changes);
        return {path, *setter};
    });
}

std::vector<Knob> knobsForList(const CompiledLevel& compiled, const std::string& path) {
    std::vector<Knob> knobs;
    while (const std::optional<Setter> setter =
               setterIfAny(compiled, fmt::format("{}[{}]", path, knobs.size()))) {
        setting(path, [&] { requireUncontrolled(compiled, setter->changes); });
        knobs.push_back({path, *setter});
    }
    return knobs;
}

void checkValues(std::span<const Knob* const> knobs, std::span<const double> values, const Model& model,
                 const State& state) {
    // The numbers of a rotation, or the two ends of limits, need agree only once all are in.
    std::vector<Change> trial;
    const Knob* tried = nullptr;
    for (std::size_t i = 0; i < knobs.size(); ++i) {
        if (const std::string why = explainRefusal(*knobs[i], values[i], model, state); !why.empty())
            throw InputError(fmt::format("cannot set '{}' to {}: {}", knobs[i]->path, values[i], why));
        const auto* setter = std::get_if<Setter>(&knobs[i]->target);
        if (setter == nullptr || !anyMayFault(setter->changes))
            continue;
        tried = knobs[i];
        for (const Change& change : setter->changes)
            trial.push_back({0, std::get<SetKey>(change.action).with(values[i]), change.targets});
    }
    if (const char* fault = tried != nullptr ? faultOfTrial(trial, model, state) : nullptr)
        throw InputError(fmt::format("cannot set '{}': {}", tried->path, fault));
}

void turnKnobs(std::span<const Knob* const> knobs, std::span<const double> values, const Model& model,
               State& state, Stepper& stepper) {
    for (std::size_t i = 0; i < knobs.size(); ++i) {
        const auto& target = knobs[i]->target;
        if (const auto* parameter = std::get_if<Knob::OfParameter>(&target)) {
            state.script.parameters[parameter->place] = withoutSignedZero(values[i]);
        } else if (const auto* setter = std::get_if<Setter>(&target)) {
            stepper.prepareToAdjust(model, state);
            adjust(*setter, values[i], model, state);
        } else if (const auto* placed = std::get_if<Knob::OfJoints>(&target)) {
            stepper.prepareToAdjust(model, state);
            for (const Index joint : placed->joints)
                placeJoint(model, state, joint, values[i], placed->quantity);
        } else {
            const auto& flag = std::get<Knob::OfFlag>(target);
            stepper.changeNow(model, state, values[i] != 0 ? flag.on : flag.off);
        }
    }
}

std::vector<Change> checkedChangesFor(const CompiledLevel& compiled, const State& state,
                                      const std::string& path, std::string_view json,
                                      std::vector<WindScope>& windScopes) {
    return setting(path, [&] {
        std::vector<Change> changes = changesFor(*compiled.level, compiled.model, path, json, windScopes);
        requireUncontrolled(compiled, changes);
        if (const char* fault = anyMayFault(changes) ? faultOfTrial(changes, compiled.model, state) : nullptr)
            throw InputError(fault);
        return changes;
    });
}

} // namespace ferretsim
