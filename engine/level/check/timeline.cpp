#include "level/check/timeline.hpp"

#include "level/check/check.hpp"
#include "level/check/timeline_setter.hpp"

#include <algorithm>
#include <numeric>

namespace ferretsim {
namespace {

Change impulseAt(double time, const ImpulseSpec& impulse, const Level& level, const BodyNames& bodies,
                 const ObjectCheck& check) {
    Change change{time, Impulse{impulse.impulse, impulse.point}};
    const std::vector<BodyRange> found = bodies.find(impulse.body);
    for (const BodyRange& range : found)
        for (Index i = 0; i < range.count; ++i)
            change.bodies.push_back(range.first + i);
    if (found.empty() && !impulse.body.empty())
        check.error("body", check.showsErrors() ? bodies.explainMissing(impulse.body) : "");
    else if (!found.empty() && typeOf(level.bodies[found.front().entry]) != BodyType::Dynamic)
        check.warning("body", noEffectOn(level.bodies[found.front().entry]));
    return change;
}

std::vector<Index> entriesByTime(const std::vector<TimelineEntry>& timeline) {
    std::vector<Index> order(timeline.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](Index entry) {
        return std::pair{timeline[entry].time.value_or(0), entry};
    });
    return order;
}

} // namespace

std::vector<Change> resolveTimeline(const Level& level, const BodyNames& bodies, Diagnostics& diagnostics) {
    std::vector<Change> changes;
    if (level.timeline.empty())
        return changes;
    const bool readCleanly = diagnostics.errorCount() == 0;
    TimelineSetter setter(level, bodies, changes, diagnostics);
    for (const Index i : entriesByTime(level.timeline)) {
        const TimelineEntry& entry = level.timeline[i];
        const std::string path = "timeline[" + std::to_string(i) + ']';
        const ObjectCheck check(level, diagnostics, entry.source, path, "");
        const auto actions = std::ranges::count(std::array{entry.set.has_value(), bool(entry.impulse),
                                                           bool(entry.setMotor), bool(entry.explosion)},
                                                true);
        if (actions > 1)
            check.error("", R"(expected one of "set", "impulse", "setMotor" and "explosion", found )" +
                                std::string(actions == 2 ? "two" : "several") +
                                "; give each an entry of its own");
        else if (actions == 0 && readCleanly) // or else a refused key may be the cause
            check.error("", R"(expected "set", "impulse", "setMotor" or "explosion")");

        if (entry.set)
            for (const Json& member : *entry.set)
                setter.set(entry.time.value_or(0), member, pathTo(path + ".set", member.key));
        if (entry.impulse)
            changes.push_back(impulseAt(entry.time.value_or(0), *entry.impulse, level, bodies,
                                        check.inner(entry.impulse->source, path, "impulse")));
        if (entry.explosion)
            changes.push_back({entry.time.value_or(0), *entry.explosion});
        if (entry.setMotor)
            setter.setMotor(entry.time.value_or(0), *entry.setMotor,
                            check.inner(entry.setMotor->source, path, "setMotor"));
    }
    return changes;
}

} // namespace ferretsim
