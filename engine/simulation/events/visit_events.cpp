#include "simulation/events/visit_events.hpp"

#include "collision/contact_update.hpp"
#include "dynamics/soft/soft_shape.hpp"
#include "geometry/mesh.hpp"
#include "simulation/events/track.hpp"
#include "simulation/events/walk.hpp"

#include <algorithm>
#include <optional>

namespace ferretsim {
namespace {

/// One body's way past one sensor or zone.
class Passage {
public:
    Passage(const Interval& interval, std::span<const double> firstImpacts, std::span<const Visit> shapes)
        : interval_(interval), shapes_(shapes), parties_(shapes.front().parties),
          visitor_(trackOf(parties_.body, firstImpacts)) {
        if (!parties_.otherIsZone)
            sensor_ = trackOf(parties_.other, firstImpacts);
    }

    /// Adds its events, and says whether the body ends inside. It moves on by as much as cannot change
    /// anything, so that a thin sensor is not jumped over, and finds the time of a change by halving.
    bool follow(bool inside, std::vector<Event>& events) const {
        constexpr int mostStrides = 1024;
        const double pace = visitor_.pace() + (sensor_ ? sensor_->pace() : 0);
        if (pace <= 0 && interval_.seconds() > 0)
            return inside;
        double reached = 0;
        double share = 0;
        for (int stride = 0;; ++stride) {
            const double room = clearance(share, inside);
            if (const bool nowInside = room <= 0; nowInside != inside) {
                share = crossing(reached, share, inside);
                const double time = min(interval_.start + share * interval_.seconds(), interval_.state.time);
                events.push_back({time, inside ? EventKind::Leave : EventKind::Enter, parties_});
                inside = nowInside;
                reached = share;
                if (stride < mostStrides)
                    continue;
            }
            if (share >= 1 || pace <= 0)
                return inside;
            reached = share;
            share = stride < mostStrides ? min(share + max(abs(room), leastStride(inside)) / pace, 1) : 1;
        }
    }

private:
    [[nodiscard]] Track trackOf(Index body, std::span<const double> firstImpacts) const {
        return {interval_, body, body < firstImpacts.size() ? firstImpacts[body] : infinity};
    }

    /// The inner radius of the shape that moves. A contact takes the smaller, but a sensor may be a sheet.
    [[nodiscard]] double sizeOf(const Visit& visit) const {
        return interval_.model.colliders[std::min(visit.collider, visit.sensor)].innerRadius;
    }

    /// m. A soft body is costly to look at, and what is inside already cannot be jumped over.
    [[nodiscard]] double leastStride(bool inside) const {
        const SoftBody* soft = visitor_.soft();
        return 0.25 * (inside && soft != nullptr ? largest(soft->mesh.spacing) : sizeOf(shapes_.front()));
    }

    [[nodiscard]] double separationOf(const Visit& visit, std::span<const Vec3> particles,
                                      const BodyState& sensor) const {
        const SoftGrid& grid = visitor_.soft()->mesh.grid;
        if (parties_.otherIsZone) {
            const Zone& zone = interval_.model.zones[parties_.other];
            return softSeparation(grid, particles, zone.shape, zone.pose);
        }
        const Collider& collider = interval_.model.colliders[visit.sensor];
        const Pose pose = poseOf(sensor) * collider.pose;
        if (visit.triangle != noIndex)
            return softSeparation(grid, particles, std::get<Mesh>(collider.shape)->triangle(visit.triangle),
                                  pose);
        return softSeparation(grid, particles, collider.shape, pose);
    }

    [[nodiscard]] double separationOf(const Visit& visit, const BodyState& visitor,
                                      const BodyState& sensor) const {
        const Model& model = interval_.model;
        if (parties_.otherIsZone) {
            const Collider& collider = model.colliders[visit.collider];
            const Zone& zone = model.zones[parties_.other];
            return collide(collider.shape, poseOf(visitor) * collider.pose, zone.shape, zone.pose,
                           {.margin = infinity, .sweep = {}})
                .separation;
        }
        const auto [a, b] = std::minmax(visit.collider, visit.sensor);
        const Pair pair{.colliderA = a, .colliderB = b, .triangle = visit.triangle};
        const PairBodies bodies =
            a == visit.collider ? PairBodies{visitor, sensor} : PairBodies{sensor, visitor};
        return collidePair(model, pair, bodies, infinity, 0).separation;
    }

    /// Metres by which the body is too far away to enter or, if it is inside, to stay.
    [[nodiscard]] double clearance(double share, bool inside) const {
        const double gap = inside ? partingGap : interval_.meetingGap(parties_.body);
        const BodyState sensor = sensor_ ? sensor_->at(share) : BodyState{};
        const auto leastFor = [&](const auto& visitor) {
            double least = infinity;
            for (const Visit& visit : shapes_)
                least = min(least, separationOf(visit, visitor, sensor) - gap * sizeOf(visit));
            return least;
        };
        return visitor_.soft() != nullptr ? leastFor(visitor_.placesAt(share)) : leastFor(visitor_.at(share));
    }

    /// A time just after the change, which is between these two.
    [[nodiscard]] double crossing(double early, double late, bool wasInside) const {
        constexpr double precision = 1e-6;
        while (late - early > precision) {
            const double middle = (early + late) / 2;
            ((clearance(middle, wasInside) <= 0) == wasInside ? early : late) = middle;
        }
        return late;
    }

    const Interval& interval_;
    std::span<const Visit> shapes_;
    Parties parties_;
    Track visitor_;
    std::optional<Track> sensor_;
};

} // namespace

void VisitEvents::find(const Interval& interval, std::span<const double> firstImpacts, History& history) {
    previous_.swap(history.inside);
    history.inside.clear();
    walkTogether(
        visits_.find(interval), previous_,
        [&](std::span<const Visit> shapes, bool wasInside) {
            if (Passage(interval, firstImpacts, shapes).follow(wasInside, history.events))
                history.inside.push_back(shapes.front().parties);
        },
        [&](const Parties& gone) {
            history.events.push_back({interval.state.time, EventKind::Leave, gone});
        });
}

} // namespace ferretsim
