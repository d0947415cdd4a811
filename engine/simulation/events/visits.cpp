#include "simulation/events/visits.hpp"

#include <algorithm>
#include <tuple>

namespace ferretsim {
namespace {

/// Planes and meshes are scenery, and never visit a zone.
bool visitsZones(const Collider& collider) {
    return !std::holds_alternative<Plane>(collider.shape) && !std::holds_alternative<Mesh>(collider.shape);
}

} // namespace

std::span<const Visit> VisitFinder::find(const Interval& interval) {
    const Model& model = interval.model;
    const Proximity& proximity = interval.state.proximity;
    prepare(model);
    visits_.clear();
    if (!hasSensors_ && model.zones.empty())
        return visits_;

    for (const Pair& pair : interval.state.pairs)
        if (pair.sensor)
            addSensorVisits(interval, pair);
    for (Index index = 0; index < proximity.movingCount; ++index) {
        const Collider& collider = model.colliders[index];
        if (!interval.enabled(collider.body) || model.zones.empty() || !visitsZones(collider))
            continue;
        zones_.query(proximity.bounds[index], [&](Index zone) {
            visits_.push_back({{collider.body, zone, true}, index});
        });
    }
    std::ranges::sort(visits_, {}, [](const Visit& visit) {
        return std::tie(visit.parties, visit.collider, visit.sensor, visit.triangle);
    });
    return visits_;
}

void VisitFinder::prepare(const Model& model) {
    if (prepared_)
        return;
    prepared_ = true;
    hasSensors_ = std::ranges::any_of(model.colliders, &Collider::sensor);
    std::vector<Bounds> bounds(model.zones.size());
    std::ranges::transform(model.zones, bounds.begin(), &Zone::bounds);
    zones_.build(bounds);
}

/// Of two sensors, each visits the other.
void VisitFinder::addSensorVisits(const Interval& interval, const Pair& pair) {
    if (!interval.enabled(pair.bodyA) || !interval.enabled(pair.bodyB))
        return;
    if (interval.model.colliders[pair.colliderB].sensor)
        visits_.push_back({{pair.bodyA, pair.bodyB}, pair.colliderA, pair.colliderB, pair.triangle});
    if (interval.model.colliders[pair.colliderA].sensor)
        visits_.push_back({{pair.bodyB, pair.bodyA}, pair.colliderB, pair.colliderA, pair.triangle});
}

} // namespace ferretsim
