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

} // namespace ferretsim
