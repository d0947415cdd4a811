#include "level/body_names.hpp"
#include "level/check.hpp"
#include "level/wind.hpp"
#include "support/text.hpp"

#include <set>

namespace ferretsim {
namespace {

void checkWindBodies(const WindSpec& wind, const Level& level, const BodyNames& bodies,
                     const ObjectCheck& check) {
    if (!wind.bodies)
        return;
    for (const std::string& name : *wind.bodies) {
        if (bodies.findSoft(name) != noIndex)
            continue;
        const std::vector<BodyRange> found = bodies.find(name);
        if (found.empty())
            check.error("bodies", check.showsErrors() ? bodies.explainMissing(name) : "");
        else if (const ShapeSpec* scenery = sceneryOf(level.bodies[found.front().entry]))
            check.error("bodies", "wind cannot act on " + inQuotes(name) + ", which has " +
                                      titleOf(scenery->type.value_or(ShapeType::Plane)) + " for a shape");
    }
}

void checkNameIsAmong(const char* key, const std::string& name, const std::set<std::string_view>& names,
                      const char* noun, const ObjectCheck& check) {
    if (names.contains(name))
        return;
    NearMiss nearMiss(name);
    if (check.showsErrors())
        for (const std::string_view known : names)
            nearMiss.offer(known);
    check.error(key, std::string("no ") + noun + " is named " + inQuotes(name) + nearMiss.hint());
}

std::set<std::string_view> partNamesOf(const Level& level) {
    std::set<std::string_view> names;
    for (const BodySpec& body : level.bodies)
        for (const PartSpec& part : body.shapes)
            if (!part.name.empty())
                names.insert(part.name);
    return names;
}

} // namespace

void checkWinds(const Level& level, const BodyNames& bodies, Diagnostics& diagnostics) {
    if (level.wind.empty())
        return;
    const double reach = largestReach(level);
    const std::set<std::string_view> parts = partNamesOf(level);
    std::set<std::string_view> zones;
    for (const ZoneSpec& zone : level.zones)
        zones.insert(zone.name);

    NameClashes names("wind");
    for (const WindSpec& wind : level.wind) {
        const bool needsName = level.wind.size() > 1 || wind.source.find("name") != nullptr;
        const ObjectCheck check(level, diagnostics, wind.source, "wind",
                                needsName ? std::string_view(wind.name) : "");
        names.note(wind.name, wind.source, check);
        checkWindBodies(wind, level, bodies, check);
        for (const std::string& part : wind.shapes.value_or(std::vector<std::string>{}))
            checkNameIsAmong("shapes", part, parts, "part of a compound", check);
        if (!wind.zone.empty())
            checkNameIsAmong("zone", wind.zone, zones, "zone", check);
        if (wind.from && wind.until && *wind.from > *wind.until)
            check.error("from", numberText(*wind.from) + " is after the " + numberText(*wind.until) +
                                    R"( of "until")");
        if (std::string cause = explainOverflow(settingsOf(wind), reach); !cause.empty())
            check.error("velocity", std::move(cause));
    }
}

} // namespace ferretsim
