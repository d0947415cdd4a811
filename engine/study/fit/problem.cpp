#include "study/fit/problem.hpp"

#include "gauges/body_selection.hpp"
#include "level/check/check.hpp"
#include "level/load.hpp"
#include "math/elementary.hpp"
#include "model/compile.hpp"
#include "study/test/expectations.hpp"
#include "support/error_in.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace ferretsim {
namespace {

constexpr std::size_t mostFreeValues = 32;

/// m, for what has no size of its own.
constexpr double defaultReach = 0.1;

FreeValue parseFreeValue(const std::string& text) {
    const std::string flag = "--free " + text;
    std::string_view rest = text;
    blaming(flag, [&] { takePath(rest); });
    const std::size_t colon = rest.find(':');
    if (!rest.starts_with('=') || colon == std::string_view::npos)
        throw errorIn(flag, "expected PATH=LOW:HIGH, such as friction.scale=0.1:2");
    const std::optional<double> low = parseNumber(trimmed(rest.substr(1, colon - 1)));
    const std::optional<double> high = parseNumber(trimmed(rest.substr(colon + 1)));
    if (!low || !high || !std::isfinite(*high - *low))
        throw errorIn(flag, "expected a number on each side of the colon, such as 0.1:2");
    if (*low >= *high)
        throw errorIn(flag, "LOW must be less than HIGH; --set gives a fixed value");
    return {std::string(trimmed(text.substr(0, text.size() - rest.size()))), flag, *low, *high, {}};
}

/// Refuses a range with values that the key does not take. An end that is only just out, as 0 is for a
/// mass, is moved in.
void keepInRange(FreeValue& value, const Slot& slot, Level level) {
    const double margin = (value.high - value.low) * 0x1p-30;
    for (const auto& [end, inwards] : {std::pair{&value.low, margin}, {&value.high, -margin}}) {
        Diagnostics atEnd;
        Diagnostics inside;
        slot.set(level, *end, atEnd);
        slot.set(level, *end + inwards, inside);
        if (inside.errorCount() > 0)
            throw InputError(atEnd.errorCount() > 0 ? atEnd : inside);
        if (atEnd.errorCount() > 0)
            *end += inwards;
    }
}

const Json* partOf(const Json& json, const PathStep& step) {
    if (!json.is(Json::Kind::List))
        return json.member(step.text);
    for (const Json& item : json.items)
        if (const Json* name = item.member("name"); name != nullptr && step.matches(name->text))
            return &item;
    const std::size_t position =
        step.kind == PathStep::Kind::Number ? step.number : std::string_view("xyzw").find(step.text);
    return position < json.items.size() ? &json.items[position] : nullptr;
}

std::optional<double> guessFor(const FreeValue& value, const Json& level) {
    const Json* json = &level;
    for (const PathStep& step : parsePath(value.path))
        json = json != nullptr ? partOf(*json, step) : nullptr;
    if (json == nullptr || !json->is(Json::Kind::Number) || json->number < value.low ||
        json->number > value.high)
        return std::nullopt;
    return json->number;
}

/// A slot for each that is not a parameter. They all hold in the level as it is afterwards.
std::vector<Slot> slotsFor(std::span<const FreeValue> free, Level& level) {
    std::vector<Slot> slots;
    for (int pass = 0; pass < 2; ++pass) { // a path that splits a repeat outdates the slots before it
        slots.clear();
        for (const FreeValue& value : free)
            if (!value.isParameter)
                slots.emplace_back(level, value.path, value.flag);
    }
    return slots;
}

Tuner tunerFor(std::span<const FreeValue> free, Level& level) {
    std::vector<Assignment> varied;
    for (const FreeValue& value : free)
        if (value.isParameter)
            varied.push_back({value.path, "", value.flag});
    return {level, std::move(varied)};
}

/// Of the parameters, or of the others.
std::vector<double> valuesAt(std::span<const FreeValue> free, std::span<const double> shares,
                             bool ofParameters) {
    std::vector<double> values;
    for (std::size_t i = 0; i < shares.size(); ++i)
        if (free[i].isParameter == ofParameters)
            values.push_back(free[i].valueAt(shares[i]));
    return values;
}

void setAll(std::span<const Slot> slots, std::span<const double> values, Level& level,
            Diagnostics& diagnostics) {
    for (std::size_t i = 0; i < values.size(); ++i)
        slots[i].set(level, values[i], diagnostics);
}

std::vector<std::string> entryNames(const Level& level) {
    std::vector<std::string> names;
    forEachBodyEntry(level, [&](const auto& body) { names.push_back(body.name); });
    names.push_back(std::to_string(rigidBodyCount(level)));
    for (const MarkerSpec& marker : level.markers)
        names.push_back(marker.name);
    return names;
}

PathStep literally(const std::string& name) {
    return {PathStep::Kind::Quoted, name};
}

/// Checks the file's names, and gives each body that it names an entry of its own in the level.
void singleOutBodies(Measured& measured, Level& level) {
    for (Measured::Body& body : measured.bodies) {
        if (body.name.empty()) {
            const std::vector<Index> moving = movingBodies(level);
            if (moving.size() != 1)
                throw errorIn(measured.file, fmt::format("the level has {} moving bodies, so a column headed "
                                                         "body must say which one this is",
                                                         moving.size()));
            const Model model = compile(level);
            body.name = model.bodyNames[model.listedBodies[moving.front()]];
        }
        const std::vector<Index> ranks = blaming(
            measured.file, [&] { return bodiesNamed(level, std::vector{literally(body.name)}); }, body.place);
        if (ranks.size() > 1)
            throw errorIn(measured.file, inQuotes(body.name) + " is a repeat; name one of its copies",
                          body.place);
        if (!ranks.empty() && ranks.front() < rigidBodyCount(level))
            const Slot split(level, Path{{PathStep::Kind::Word, "bodies"}, literally(body.name)}, body.name,
                             {});
    }
}

/// Its radius of gyration, so that a turn counts as far as it moves the body's mass.
double reachOf(const Body& body) {
    const double inertia = (body.inertia.x + body.inertia.y + body.inertia.z) / 3;
    return body.mass > 0 && inertia > 0 ? sqrt(inertia / body.mass) : defaultReach;
}

Trial trialOf(Measured measured, const Level& level, const Model& model) {
    Selection selection;
    for (const Measured::Body& body : measured.bodies)
        selection.bodies.push_back(literally(body.name));
    Trial trial{std::move(measured), bodiesTable().select(level, selection), {}};

    std::map<std::string_view, Trial::Subject> subjects;
    Rows rows(bodiesTable().layout);
    trial.reader.addRows({model, Simulation(model).state()}, rows);
    for (std::size_t row = 0; row < rows.size(); ++row)
        subjects[rows.keys(row).front()] = {row, noIndex, defaultReach};
    Index entry = 0;
    forEachBodyEntry(level, [&](const auto& body) { subjects[body.name].entry = entry++; });
    for (const Index body : model.listedBodies)
        subjects[model.bodyNames[body]].reach = reachOf(model.bodies[body]);
    for (const Measured::Body& body : trial.measured.bodies)
        trial.subjects.push_back(subjects[body.name]);
    return trial;
}

void warnOfUnusedColumns(std::span<const Measured> files, Diagnostics& diagnostics) {
    std::set<std::string> told;
    for (const Measured& measured : files)
        for (const std::string& column : measured.unusedColumns)
            if (told.insert(column).second)
                diagnostics.add(
                    {Severity::Warning,
                     measured.file,
                     {},
                     {},
                     "the column " + inQuotes(column) + " is not in the bodies table, and is left out"});
}

void checkStaged(const Trial& trial, Level level, const std::vector<NamedFile>& files) {
    trial.stage(level);
    Diagnostics diagnostics;
    checkLevel(level, diagnostics, files);
    for (const Diagnostic& fault : diagnostics.kept())
        if (fault.severity == Severity::Error)
            throw errorIn(trial.measured.file,
                          "its run cannot be set up: " + fault.path + ": " + fault.message);
}

void checkExpectations(const Level& level, const Clock& clock) {
    if (std::ranges::none_of(level.expect, [](const ExpectSpec& spec) { return spec.near.has_value(); }))
        throw errorIn(level.file,
                      "there is nothing to fit to; give --to MEASURED.csv, or an expect with near");
    Diagnostics diagnostics;
    expectationsOf(level, clock, diagnostics);
    diagnostics.throwIfErrors();
}

void takeMeasured(const Vec3& measured, Vec3& value) {
    for (int axis = 0; axis < 3; ++axis)
        if (!std::isnan(measured[axis]))
            value[axis] = measured[axis];
}

void startAs(const Sighting& sighting, auto& body) {
    takeMeasured(sighting.position, body.position);
    takeMeasured(sighting.velocity, body.velocity);
    if (sighting.rotation)
        body.rotation = {sighting.rotation->vector(), sighting.rotation->w};
}

} // namespace

double FreeValue::valueAt(double share) const {
    if (share <= 0 || share >= 1)
        return share <= 0 ? low : high;
    if (guess && share == shareOf(*guess))
        return *guess;
    const double value =
        logarithmic() ? low * portable::exp(share * portable::log(high / low)) : low + share * (high - low);
    return std::clamp(value, low, high);
}

double FreeValue::shareOf(double value) const {
    return logarithmic() ? portable::log(value / low) / portable::log(high / low)
                         : (value - low) / (high - low);
}

void Trial::stage(Level& level) const {
    level.time.seconds = measured.sightings.back().time;
    for (const Sighting& sighting : measured.sightings) {
        if (sighting.time > 0)
            break;
        const Index entry = subjects[sighting.body].entry;
        if (entry < countOf(level.bodies)) {
            startAs(sighting, level.bodies[entry]);
            takeMeasured(sighting.angularVelocity, level.bodies[entry].angularVelocity);
        } else if (entry != noIndex) {
            startAs(sighting, level.softBodies[entry - countOf(level.bodies)]);
        }
    }
}

FitProblem::FitProblem(const Level& original, std::span<const std::string> ranges,
                       std::span<const std::string> measuredFiles, Diagnostics& diagnostics)
    : given(original), files(filesRead(original)), level(original) {
    if (ranges.size() > mostFreeValues)
        throw errorIn("--free", fmt::format("this is past the limit of {} free values", mostFreeValues));
    const Json written = parseJson(levelJson(given), given.file);
    for (const std::string& text : ranges) {
        FreeValue value = parseFreeValue(text);
        if (std::ranges::count(free, value.path, &FreeValue::path) > 0)
            throw errorIn(value.flag, "this path is given twice");
        if (equalIgnoringCase(parsePath(value.path).front().text, "expect"))
            throw errorIn(value.flag, "an expectation cannot be a free value");
        Level scratch = given;
        const Slot slot(scratch, value.path, value.flag);
        keepInRange(value, slot, std::move(scratch));
        value.guess = guessFor(value, written);
        value.isParameter = precedesResolving(parsePath(value.path));
        free.push_back(std::move(value));
    }

    std::vector<Measured> measured;
    for (const std::string& file : measuredFiles)
        singleOutBodies(measured.emplace_back(readMeasured(file)), level);
    warnOfUnusedColumns(measured, diagnostics);
    const Model model = compile(level);
    slots = slotsFor(free, level);
    tuner = tunerFor(free, level);
    for (Measured& one : measured)
        checkStaged(trials.emplace_back(trialOf(std::move(one), level, model)), level, files);
    if (trials.empty())
        checkExpectations(given, model.clock);
}

Level FitProblem::staged(std::span<const double> shares, const Trial* trial, Diagnostics& diagnostics) const {
    Level result = level;
    const bool isAnew = !shares.empty() && tuner && tuner->resolvesAnew();
    if (!shares.empty() && tuner)
        Tuner(*tuner).set(result, valuesAt(free, shares, true), files, diagnostics);
    for (const Trial& each : isAnew ? std::span(trials) : std::span<const Trial>()) {
        Measured named;
        named.file = each.measured.file;
        named.bodies = each.measured.bodies;
        singleOutBodies(named, result);
    }
    const std::vector<Slot> newSlots = isAnew ? slotsFor(free, result) : std::vector<Slot>();
    if (trial != nullptr && isAnew && entryNames(result) != entryNames(level))
        throw InputError("a free parameter may not change which bodies there are in a fit to measured runs");
    if (trial != nullptr)
        trial->stage(result);
    setAll(isAnew ? newSlots : slots, valuesAt(free, shares, false), result, diagnostics);
    if (trial != nullptr)
        result.time.seconds = trial->measured.sightings.back().time;
    checkLevel(result, diagnostics, files);
    return result;
}

Level FitProblem::fitted(std::span<const double> shares) const {
    Level result = given;
    Diagnostics diagnostics;
    tunerFor(free, result).set(result, valuesAt(free, shares, true), files, diagnostics);
    setAll(slotsFor(free, result), valuesAt(free, shares, false), result, diagnostics);
    checkLevel(result, diagnostics, files);
    diagnostics.throwIfErrors();
    return result;
}

} // namespace ferretsim
