#include "study/check.hpp"

#include "gauges/listed_touches.hpp"
#include "support/text.hpp"
#include "tables/path.hpp"

#include <fmt/format.h>

namespace ferretsim {
namespace {

/// m; what positions typed to a few digits can cause: half a millimetre, or less on a small shape.
double harmlessDepth(const Model& model, const Touch& touch) {
    double depth = 5e-4;
    for (const Index index : {touch.colliderA, touch.colliderB})
        if (const Collider& collider = model.colliders[index]; collider.body < model.dynamicCount)
            depth = min(depth, 0.01 * collider.innerRadius);
    return depth;
}

} // namespace

void warnOfOverlaps(const Level& level, const Model& model, Diagnostics& diagnostics) {
    std::vector<const Source*> sourceOfEntry;
    forEachBodyEntry(level, [&](const auto& body) { sourceOfEntry.push_back(&body.source); });
    const auto nameOfRank = [&](Index rank) { return model.bodyNames[model.listedBodies[rank]]; };

    const Simulation start(model);
    for (const auto& [touch, rankA, rankB, record] : listedTouches(model, start.state())) {
        if (touch.depth <= harmlessDepth(model, touch))
            continue;
        const Index entry = model.bodyEntries[model.listedBodies[rankA]];
        diagnostics.add(
            diagnosticAt(level, Severity::Warning, sourceOfEntry[entry]->of("position"),
                         pathTo(entry < countOf(level.bodies) ? "bodies" : "softBodies", nameOfRank(rankA)),
                         fmt::format("starts {:.3g} m inside {}; the overlap will be pushed apart",
                                     touch.depth, inQuotes(nameOfRank(rankB)))));
    }
}

std::vector<Diagnostic> warningsFromRun(const std::string& levelFile, const Model& model,
                                        const State& state) {
    std::vector<Diagnostic> warnings;
    if (const std::optional<CappedWind>& capped = state.cappedWind) {
        const std::string message = fmt::format(
            "at {:.6g} s the air passes {} faster than the default maxSpeed of {} m/s, which caps "
            "its force; give the wind a maxSpeed",
            capped->time, inQuotes(model.bodyNames[capped->body]), WindSettings{}.maxSpeed);
        warnings.push_back({Severity::Warning, levelFile, {}, "wind", message});
    }
    if (const std::optional<Shortfall>& shortfall = state.accuracy.shortfall)
        warnings.push_back({Severity::Warning, levelFile, {}, "bodies", describe(model, *shortfall)});
    return warnings;
}

std::string describe(const Model& model, const Shortfall& shortfall) {
    const auto nameOf = [&](Index body) {
        const Index soft = model.bodies[body].soft;
        return inQuotes(model.bodyNames[soft == noIndex ? body : model.softBodies[soft].body]);
    };
    const std::string bodies =
        nameOf(shortfall.body) + (shortfall.other == noIndex ? "" : " and " + nameOf(shortfall.other));
    return fmt::format(
        "at {:.6g} s the contacts and joints of {} could not all be met, by {:.2g} m/s, so the motion "
        "from then on may be wrong; see whether something is crushed or jammed there, or else try a "
        "higher --rate",
        shortfall.time, bodies, shortfall.residual);
}

} // namespace ferretsim
