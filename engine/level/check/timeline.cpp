#include "level/check/timeline.hpp"

#include "level/check/check.hpp"
#include "level/check/controlled_numbers.hpp"
#include "level/check/timeline_setter.hpp"

#include <algorithm>
#include <numeric>

namespace ferretsim {
namespace {

Change changeOf(const ImpulseSpec& impulse, const Level& level, const BodyNames& bodies,
                const ObjectCheck& check) {
    Change change{0, Impulse{impulse.impulse, impulse.point}};
    const std::vector<BodyRange> found = bodies.find(impulse.body);
    for (const BodyRange& range : found)
        for (Index i = 0; i < range.count; ++i)
            change.targets.push_back(range.first + i);
    if (found.empty() && !impulse.body.empty())
        check.error("body", check.showsErrors() ? bodies.explainMissing(impulse.body) : "");
    else if (!found.empty() && typeOf(level.bodies[found.front().entry]) != BodyType::Dynamic)
        check.warning("body", noEffectOn(level.bodies[found.front().entry]));
    return change;
}

/// Those that have a time, by that, and then the triggers.
std::vector<Index> entriesByTime(const std::vector<TimelineEntry>& timeline) {
    std::vector<Index> order(timeline.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](Index entry) {
        return std::pair{timeline[entry].time.value_or(infinity), entry};
    });
    return order;
}

/// Unless the level was `readCleanly`, a key that is missing may only have been refused.
void checkEntry(const TimelineEntry& entry, bool readCleanly, const ObjectCheck& check) {
    if (entry.time && !entry.when.empty())
        check.error("when", R"(expected one of "time" and "when", found both)");
    else if (!entry.time && entry.when.empty() && !check.mayHaveFailed("time") &&
             !check.mayHaveFailed("when"))
        check.error("", R"("time" is missing; give it, or "when" for a trigger)");
    if (entry.time && entry.delay > 0)
        check.error("delay", R"(a delay goes only with "when"; add it to the time)");
    if (entry.time && entry.repeat)
        check.error("repeat", R"(only an entry with "when" can repeat, as in "when": "time % 2 > 1")");

    const auto actions =
        std::ranges::count(std::array{entry.set.has_value(), bool(entry.impulse), bool(entry.setMotor),
                                      bool(entry.explosion), entry.stop},
                           true);
    if (actions > 1)
        check.error("", R"(expected one of "set", "impulse", "setMotor", "explosion" and "stop", found )" +
                            std::string(actions == 2 ? "two" : "several") +
                            "; give each an entry of its own");
    else if (actions == 0 && readCleanly)
        check.error("", R"(expected "set", "impulse", "setMotor", "explosion" or "stop": true)");
}

class ScriptResolver {
public:
    ScriptResolver(const Level& level, const BodyNames& bodies, Diagnostics& diagnostics)
        : level_(level), bodies_(bodies), diagnostics_(diagnostics),
          readCleanly_(diagnostics.errorCount() == 0), setter_(level, bodies, diagnostics) {}

    Script resolve() {
        Script script;
        for (const NamedExpression& control : level_.controls)
            script.controls.push_back(
                setter_.bind(control.name, control.place, pathTo("controls", control.name)));
        controlled_.claim(level_, script.controls, diagnostics_);
        setter_.rewind();
        for (const Index index : entriesByTime(level_.timeline)) {
            const TimelineEntry& entry = level_.timeline[index];
            if (!entry.time) // nobody knows what will have happened by then
                setter_.rewind();
            std::vector<Change> changes = changesOf(entry, "timeline[" + std::to_string(index) + ']');
            for (Change& change : changes)
                change.time = entry.time.value_or(0);
            if (entry.time)
                std::ranges::move(changes, std::back_inserter(script.timeline));
            else
                script.triggers.push_back({index, entry.delay, entry.repeat, std::move(changes)});
        }
        return script;
    }

private:
    std::vector<Change> changesOf(const TimelineEntry& entry, const std::string& path) {
        const ObjectCheck check(level_, diagnostics_, entry.source, path, "");
        checkEntry(entry, readCleanly_, check);
        std::vector<Change> changes;
        const auto take = [&](std::vector<Change> more, Place place, const std::string& shownPath) {
            if (const std::string cause = controlled_.explainClash(level_, more); !cause.empty())
                diagnostics_.add(diagnosticAt(level_, Severity::Error, place, shownPath, cause));
            std::ranges::move(more, std::back_inserter(changes));
        };
        if (entry.set) {
            for (const Json& member : *entry.set) {
                const std::string shownPath = pathTo(path + ".set", member.key);
                take(setter_.set(member, shownPath), member.place, shownPath);
            }
        }
        if (entry.impulse)
            changes.push_back(changeOf(*entry.impulse, level_, bodies_,
                                       check.inner(entry.impulse->source, path, "impulse")));
        if (entry.explosion)
            changes.push_back({0, *entry.explosion});
        if (entry.setMotor)
            take(setter_.setMotor(*entry.setMotor, check.inner(entry.setMotor->source, path, "setMotor")),
                 entry.source.of("setMotor"), path + ".setMotor");
        if (entry.stop)
            changes.push_back({0, Stop{}});
        return changes;
    }

    const Level& level_;
    const BodyNames& bodies_;
    Diagnostics& diagnostics_;
    bool readCleanly_;
    TimelineSetter setter_;
    ControlledNumbers controlled_;
};

} // namespace

Script resolveScript(const Level& level, const BodyNames& bodies, Diagnostics& diagnostics) {
    if (level.timeline.empty() && level.controls.empty())
        return {};
    return ScriptResolver(level, bodies, diagnostics).resolve();
}

} // namespace ferretsim
