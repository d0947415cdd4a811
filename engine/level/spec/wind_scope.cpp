#include "level/spec/wind_scope.hpp"

#include "support/text.hpp"

namespace ferretsim {

WindScopeCheck::WindScopeCheck(const Level& level, const BodyNames& bodies, const Diagnostics& diagnostics)
    : level_(level), bodies_(bodies), diagnostics_(diagnostics) {
    if (level.wind.empty())
        return;
    for (const BodySpec& body : level.bodies)
        for (const PartSpec& part : body.shapes)
            if (!part.name.empty())
                parts_.insert(part.name);
    for (const ZoneSpec& zone : level.zones)
        zones_.insert(zone.name);
}

void WindScopeCheck::check(const WindSpec& wind, std::string_view key,
                           const std::function<void(std::string)>& refuse) const {
    const auto report = [&](std::optional<std::string> fault) {
        if (fault)
            refuse(std::move(*fault));
    };
    if (key == "bodies" && wind.bodies)
        for (const std::string& name : *wind.bodies)
            report(faultOfBody(name));
    if (key == "shapes" && wind.shapes)
        for (const std::string& name : *wind.shapes)
            report(faultAmong(parts_, name, "part of a compound"));
    if (key == "zone" && !wind.zone.empty())
        report(faultAmong(zones_, wind.zone, "zone"));
}

std::optional<std::string> WindScopeCheck::faultOfBody(const std::string& name) const {
    if (bodies_.findSoft(name) != noIndex)
        return {};
    const std::vector<BodyRange> found = bodies_.find(name);
    if (found.empty())
        return diagnostics_.keepsErrors() ? bodies_.explainMissing(name) : "";
    if (const ShapeSpec* scenery = sceneryOf(level_.bodies[found.front().entry]))
        return "wind cannot act on " + inQuotes(name) + ", which has " +
               titleOf(scenery->type.value_or(ShapeType::Plane)) + " for a shape";
    return {};
}

std::optional<std::string> WindScopeCheck::faultAmong(const Names& names, const std::string& name,
                                                      const char* noun) const {
    if (names.contains(name))
        return {};
    NearMiss nearMiss(name);
    if (diagnostics_.keepsErrors())
        for (const std::string_view known : names)
            nearMiss.offer(known);
    return std::string("no ") + noun + " is named " + inQuotes(name) + nearMiss.hint();
}

} // namespace ferretsim
