#include "study/test/expectations.hpp"

#include "gauges/body_selection.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

namespace ferretsim {
namespace {

std::string wantedBy(const ExpectSpec& spec) {
    if (spec.near)
        return spec.tolerance > 0 ? numberText(*spec.near) + " ± " + numberText(spec.tolerance)
                                  : "exactly " + numberText(*spec.near);
    if (spec.min && spec.max)
        return numberText(*spec.min) + " to " + numberText(*spec.max);
    if (spec.min)
        return "at least " + numberText(*spec.min);
    return spec.max ? "at most " + numberText(*spec.max) : "never";
}

/// Does the action, and turns an InputError from it into an error at a key of the level.
template <class Action>
void blamingKey(const Level& level, Place place, const std::string& path, Diagnostics& diagnostics,
                Action action) {
    try {
        action();
    } catch (const InputError& error) {
        diagnostics.add(diagnosticAt(level, Severity::Error, place, path, error.first().message));
    }
}

} // namespace

bool Expectation::met() const {
    const std::optional<double> value = measure.value();
    if (spec.never || !value)
        return spec.never && !value;
    if (spec.near)
        return *spec.near - spec.tolerance <= *value && *value <= *spec.near + spec.tolerance;
    return spec.min.value_or(*value) <= *value && *value <= spec.max.value_or(*value);
}

std::string Expectation::wantedAndGot() const {
    const std::string wanted = "wanted " + wantedBy(spec) + ", got ";
    const std::optional<double> value = measure.value();
    if (!value)
        return wanted + "no value, since it never happened";
    if (!spec.near)
        return wanted + numberText(*value);
    return fmt::format("{}{} ({:.3g} too {})", wanted, numberText(*value), abs(*value - *spec.near),
                       *value > *spec.near ? "high" : "low");
}

std::vector<Expectation> expectationsOf(const Level& level, const Clock& clock, Diagnostics& diagnostics) {
    std::vector<Expectation> expectations;
    for (std::size_t i = 0; i < level.expect.size(); ++i) {
        const ExpectSpec& spec = level.expect[i];
        blamingKey(level, spec.source.of("of"), fmt::format("expect[{}].of", i), diagnostics, [&] {
            Measure measure(level, spec.of);
            measure.start(clock);
            expectations.push_back({spec, std::move(measure)});
        });
    }
    return expectations;
}

GoldenRules goldenRulesOf(const Level& level, const Clock& clock, Diagnostics& diagnostics) {
    const GoldenSpec& golden = level.golden;
    GoldenRules rules;
    if (golden.every)
        rules.sampling = Sampling::every(*golden.every, clock);
    for (const std::string& list : golden.bodies)
        blamingKey(level, golden.source.of("bodies"), "golden.bodies", diagnostics, [&] {
            const std::vector<PathStep> names = parseBodyList(level, list);
            bodiesNamed(level, names);
            rules.selection.bodies.insert(rules.selection.bodies.end(), names.begin(), names.end());
        });
    rules.tolerances.absolute = golden.atol;
    rules.tolerances.relative = golden.rtol;
    for (const ToleranceSpec& tolerance : golden.tol)
        blamingKey(level, tolerance.place, pathTo("golden.tol", tolerance.name), diagnostics,
                   [&] { rules.tolerances.set(tolerance.name, tolerance.value); });
    return rules;
}

void checkTestKeys(const Level& level, const Clock& clock, Diagnostics& diagnostics) {
    checkMeasures(level, diagnostics);
    expectationsOf(level, clock, diagnostics);
    goldenRulesOf(level, clock, diagnostics);
}

} // namespace ferretsim
