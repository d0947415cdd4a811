#include "level/check/check.hpp"
#include "level/limits.hpp"
#include "level/spec/wind.hpp"
#include "support/text.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

void checkFluidZone(const Level& level, const std::string& name, const ObjectCheck& check) {
    if (name.empty() || std::ranges::find(level.zones, name, &ZoneSpec::name) != level.zones.end())
        return;
    NearMiss nearMiss(name);
    for (const ZoneSpec& zone : level.zones)
        nearMiss.offer(zone.name);
    check.error("zone", "no zone is named " + inQuotes(name) + nearMiss.hint());
}

bool fillsAllOf(const FluidSpec& later, const FluidSpec& earlier) {
    return (later.zone.empty() || later.zone == earlier.zone) &&
           later.surface.value_or(infinity) >= earlier.surface.value_or(infinity);
}

} // namespace

void checkFluids(const Level& level, Diagnostics& diagnostics) {
    if (level.fluids.empty())
        return;
    if (level.fluids.size() > mostFluids) {
        ObjectCheck(level, diagnostics, level.source, "", "")
            .error("fluids", std::to_string(level.fluids.size()) + " fluids are past the limit of " +
                                 std::to_string(mostFluids));
        return;
    }
    const double reach = largestReach(level);
    const bool readCleanly = diagnostics.errorCount() == 0;
    NameClashes names("fluid");
    for (auto fluid = level.fluids.begin(); fluid != level.fluids.end(); ++fluid) {
        const ObjectCheck check(level, diagnostics, fluid->source, "fluids", fluid->name);
        names.note(fluid->name, fluid->source, check);
        checkFluidZone(level, fluid->zone, check);
        if (std::string cause = explainOverflow(*fluid, reach); !cause.empty())
            check.error("", std::move(cause));
        const auto hider = std::find_if(fluid + 1, level.fluids.end(),
                                        [&](const FluidSpec& later) { return fillsAllOf(later, *fluid); });
        if (readCleanly && hider != level.fluids.end())
            check.warning("", "this has no effect, since the last fluid listed holds and " +
                                  inQuotes(hider->name) + " fills all that this one would; list " +
                                  inQuotes(hider->name) + R"( first, or give it a "surface" or a "zone")");
    }
}

} // namespace ferretsim
