#include "level/check/check.hpp"

#include "level/check/joint_ends.hpp"
#include "level/check/markers.hpp"
#include "level/check/timeline.hpp"
#include "level/spec/body_names.hpp"
#include "support/text.hpp"
#include "tables/path.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

void checkExpectation(const ExpectSpec& expect, const ObjectCheck& check) {
    if (std::ranges::any_of(std::array{"near", "min", "max", "never"},
                            [&](const char* key) { return check.mayHaveFailed(key); }) &&
        !expect.near && !expect.min && !expect.max && !expect.never)
        return;
    const std::array forms{expect.near.has_value(), expect.min || expect.max, expect.never};
    if (std::ranges::count(forms, true) != 1)
        check.error(
            "", R"(expected just one of "near" with "tolerance", "min" or "max" or both, and "never": true)");
    else if (expect.tolerance > 0 && !expect.near)
        check.error("tolerance", R"(a tolerance goes only with "near")");
    else if (expect.min && expect.max && *expect.min > *expect.max)
        check.error("min", numberText(*expect.min) + " is above the max of " + numberText(*expect.max));
}

void checkClockAndScope(const Level& level, Diagnostics& diagnostics) {
    const ObjectCheck check(level, diagnostics, level.source, "", "");
    if (level.time.seconds * level.time.rate > mostSteps)
        check.error("time", numberText(level.time.seconds) + " seconds at " + numberText(level.time.rate) +
                                " steps a second is past the limit of " + numberText(mostSteps) + " steps");
    checkScope(level.friction, check);
}

} // namespace

// The paths of the timeline and the controls are checked against the level's gravity and friction, and the
// clock says how finely a soft body is stepped.
bool concernsOnlyWorld(const Level& level, std::string_view key) {
    const auto is = [&](std::string_view name) { return equalIgnoringCase(key, name); };
    return level.timeline.empty() && level.controls.empty() && level.softBodies.empty() &&
           (is("gravity") || is("friction") || is("time") || is("restitutionThreshold"));
}

void checkWorld(const Level& level, Diagnostics& diagnostics) {
    checkClockAndScope(level, diagnostics);
    if (diagnostics.errorCount() == 0)
        warnOfIdleLevelScope(level, diagnostics);
}

void checkLevel(Level& level, Diagnostics& diagnostics, const std::vector<NamedFile>& files) {
    checkClockAndScope(level, diagnostics);
    singleOutPassingCopies(level);
    const NamedMaterials named(level);
    checkMaterials(level, named, diagnostics);
    checkZones(level, diagnostics);
    checkShapes(level, files, diagnostics);
    checkBodies(level, named, diagnostics);
    checkSoftBodies(level, named, diagnostics);

    const BodyNames bodies(level);
    checkNamesAndLayers(level, bodies, diagnostics);
    checkWinds(level, bodies, diagnostics);
    checkFluids(level, diagnostics);
    checkSound(level, bodies, diagnostics);
    checkJoints(level, bodies, resolveMarkers(level, bodies, diagnostics), diagnostics);
    checkCurves(level, files, diagnostics);
    const Script script = resolveScript(level, bodies, diagnostics);
    for (std::size_t i = 0; i < level.expect.size(); ++i) {
        const std::string path = "expect[" + std::to_string(i) + ']';
        checkExpectation(level.expect[i], ObjectCheck(level, diagnostics, level.expect[i].source, path, ""));
    }
    if (diagnostics.errorCount() > 0)
        return;
    warnOfIdleLevelScope(level, diagnostics);
    warnOfIdleScopes(level, named, diagnostics);
    warnOfIdleMaterialKeys(level, named, diagnostics);
    warnOfIdleKeys(level, script, diagnostics);
}

void checkScope(const FrictionScope& scope, const ObjectCheck& owner) {
    if (scope.anisotropy && scope.anisotropy->axis == Vec3{})
        owner.error("friction.anisotropy.axis", "expected a direction, found [0, 0, 0]");
}

void checkRotation(const RotationSpec& rotation, const ObjectCheck& check) {
    if (rotation.vector != Vec3{})
        return;
    if (rotation.form != RotationSpec::Form::Quaternion)
        check.error("rotation.axis", "expected a direction, found [0, 0, 0]");
    else if (rotation.scalar == 0)
        check.error("rotation", "a quaternion cannot be all zeros; no rotation is [0, 0, 0, 1]");
}

void NameClashes::note(const std::string& name, const Source& source, const ObjectCheck& check,
                       const char* noun) {
    const Holder holder{noun != nullptr ? noun : noun_, source.of("name")};
    if (const auto [first, isNew] = holders_.emplace(name, holder); !isNew)
        check.error("name", "the name " + inQuotes(name) + " is taken by the " + first->second.noun +
                                onLine(first->second.place));
}

void ObjectCheck::error(std::string_view key, std::string message) const {
    report(Severity::Error, key, std::move(message));
}

void ObjectCheck::warning(std::string_view key, std::string message) const {
    report(Severity::Warning, key, std::move(message));
}

std::string ObjectCheck::keyOfDimension(const std::string& key) const {
    const bool inside =
        source_.find(key.substr(0, key.find('['))) == nullptr && source_.find("shape") != nullptr;
    return !inside ? key : key.empty() ? "shape" : "shape." + key;
}

void ObjectCheck::dimensionError(const std::string& key, std::string message) const {
    error(keyOfDimension(key), std::move(message));
}

void ObjectCheck::dimensionWarning(const std::string& key, std::string message) const {
    warning(keyOfDimension(key), std::move(message));
}

Index ObjectCheck::material(std::string_view key, const NamedMaterials& named,
                            const std::string& name) const {
    const Index index = named.find(name);
    if (index == noIndex && !level_.materialFileContents.unreadable)
        error(key, showsErrors() ? named.explainMissing(name) : "");
    return index;
}

std::string ObjectCheck::path() const {
    return name_.empty() ? std::string(parent_) : pathTo(parent_, name_);
}

void ObjectCheck::report(Severity severity, std::string_view key, std::string message) const {
    std::string whole = path();
    whole.append(whole.empty() || key.empty() ? "" : ".").append(key);
    const Place place = source_.of(key.substr(0, key.find_first_of(".[")));
    diagnostics_.add(diagnosticAt(level_, severity, place, std::move(whole), std::move(message)));
}

} // namespace ferretsim
