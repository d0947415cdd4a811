#include "study/page/script_log.hpp"

#include "support/text.hpp"

#include <fmt/format.h>

#include <limits>

namespace ferretsim::page {
namespace {

/// Of measures, and as many of controls.
constexpr std::size_t mostCurves = 50;
constexpr std::size_t mostCurveSamples = 4000;

constexpr double noValue = std::numeric_limits<double>::quiet_NaN();

/// A level's measure may be meant for a longer run.
bool fitsRun(const Level& level, const MeasureRequest& request, const Clock& clock) {
    try {
        Measures(level, {request}).start(clock);
        return true;
    } catch (const InputError&) {
        return false;
    }
}

std::vector<MeasureRequest> namedMeasures(const Level& level, std::span<const MeasureRequest> requests,
                                          const Clock& clock) {
    std::vector<MeasureRequest> named(requests.begin(), requests.end());
    std::erase_if(named, [](const MeasureRequest& request) { return request.name.empty(); });
    for (const MeasureRequest& own : measuresOfLevel(level))
        if (std::ranges::count(requests, own.name, &MeasureRequest::name) == 0 && fitsRun(level, own, clock))
            named.push_back(own);
    return named;
}

std::string reading(const std::string& name, const std::string& text, std::optional<double> value,
                    std::optional<std::size_t> curve) {
    JsonText object('{');
    object.add("name", jsonQuoted(name));
    object.add("text", jsonQuoted(text));
    object.add("value", number(value.value_or(noValue)));
    object.add("curve", curve ? std::to_string(*curve) : "null");
    return object.finish();
}

} // namespace

ScriptLog::ScriptLog(const Level& level, const Model& model, std::span<const MeasureRequest> requests)
    : model_(model), requests_(namedMeasures(level, requests, model.clock)), measures_(level, requests_),
      controls_(level.controls), scenery_(model), firings_(model.script.triggers.size()),
      curves_(mostCurveSamples) {
    measures_.start(model.clock);
    for (std::size_t request = 0; request < requests_.size() && plotted_.size() < mostCurves; ++request)
        if (measures_.isOfMoment(request))
            plotted_.push_back(request);
    controls_.resize(std::min(controls_.size(), mostCurves));
    if (!model.script.hasExpressions())
        scenery_.followTimeline();
}

void ScriptLog::observe(const Instant& instant) {
    const State& state = instant.state;
    if (model_.script.hasExpressions())
        followScript(state);
    Frame frame{state.time, {}};
    for (const std::size_t request : plotted_)
        frame.floats.push_back(static_cast<float>(measures_.valueAt(request, instant)));
    // Most controls are first worked out as the first step begins.
    for (std::size_t control = 0; control < controls_.size(); ++control)
        frame.floats.push_back(
            static_cast<float>(state.time > 0 ? state.script.controls[control].value : noValue));
    if (!frame.floats.empty())
        curves_.add(std::move(frame));
    measures_.observe(instant);
    hasEnded_ = instant.last;
}

void ScriptLog::followScript(const State& state) {
    scenery_.follow(state.time, state.settings, state.bodies);
    for (std::size_t i = 0; i < firings_.size(); ++i)
        if (std::exchange(firings_[i], state.script.triggers[i].firings) != firings_[i])
            scenery_.noteTrigger(model_.script.triggers[i], state.time + model_.script.triggers[i].delay);
}

std::string ScriptLog::readings(Notes& notes) const {
    JsonText measures('[');
    for (std::size_t i = 0; i < requests_.size(); ++i) {
        const auto curve = std::ranges::find(plotted_, i);
        measures.add(
            reading(requests_[i].name, requests_[i].text, hasEnded_ ? measures_.value(i) : std::nullopt,
                    curve == plotted_.end() ? std::nullopt : std::optional(curve - plotted_.begin())));
    }
    JsonText controls('[');
    for (std::size_t i = 0; i < controls_.size(); ++i)
        controls.add(reading(controls_[i].name, controls_[i].text, std::nullopt, plotted_.size() + i));
    if (model_.script.controls.size() > controls_.size())
        notes.push_back(fmt::format("only the first {} of {} controls are shown", controls_.size(),
                                    model_.script.controls.size()));
    JsonText object('{');
    object.add("measures", measures.finish());
    object.add("controls", controls.finish());
    addFrames(object, curves_.items(), plotted_.size() + controls_.size());
    return object.finish();
}

} // namespace ferretsim::page
