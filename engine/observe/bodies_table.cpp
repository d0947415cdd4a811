// The pose of each body's frame and the velocity of its centre of mass, in world axes. A marker has the
// velocity of its own origin.
#include "math/elementary.hpp"
#include "observe/body_selection.hpp"
#include "observe/table.hpp"
#include "state/state.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

enum class BodyColumn : std::uint8_t { Ax, Ay, Az, Speed, AngularSpeed, Tilt, Moved };

/// A body or a marker.
struct Subject {
    Index body = noIndex;
    const Pose& mount; ///< its frame, in the body's inertial one
    Pose frame;
    Vec3 velocity;
    Vec3 spin;
    const PointRecord* record = nullptr;

    [[nodiscard]] Pose firstFrame(const Model& model) const {
        return body == noIndex ? mount : poseOf(model.initialBodies[body]) * mount;
    }

    [[nodiscard]] double further(const Snapshot& now, std::size_t place, Figure figure) const {
        switch (static_cast<BodyColumn>(place)) {
        case BodyColumn::Speed:
            return length(velocity);
        case BodyColumn::AngularSpeed:
            return length(spin);
        case BodyColumn::Tilt: {
            const Vec3& gravity = now.model.initialSettings.gravity;
            const Vec3 up = gravity == Vec3{} ? Vec3{0, 1, 0} : -gravity;
            const Vec3 axis = rotate(frame.rotation, unrotate(firstFrame(now.model).rotation, up));
            return portable::atan2(length(cross(axis, up)), dot(axis, up));
        }
        case BodyColumn::Moved:
            return length(frame.position - firstFrame(now.model).position);
        default:
            return record == nullptr
                       ? 0
                       : record->acceleration.of(place,
                                                 (velocity - record->firstVelocity)[static_cast<int>(place)] *
                                                     now.perStep(),
                                                 figure);
        }
    }
};

struct BodyRows {
    std::vector<Index> ranks;
    std::vector<Index> markers;
    std::vector<std::size_t> further;
    Figure figure = Figure::Mean;

    void add(const Snapshot& now, std::string_view name, const Subject& subject, Rows& rows) const {
        rows.add(name, subject.frame.position, subject.frame.rotation, subject.velocity, subject.spin);
        for (const std::size_t place : further)
            rows.add(subject.further(now, place, figure));
    }

    void operator()(const Snapshot& now, Rows& rows) const {
        const Model& model = now.model;
        const State& state = now.state;
        rows.reserve(ranks.size() + markers.size());
        for (const Index rank : ranks) {
            const Index index = model.listedBodies[rank];
            const BodyState& body = state.bodies[index];
            add(now, model.bodyNames[index],
                {index, model.bodies[index].frame, frameOf(model, state, index), body.velocity,
                 body.angularVelocity, state.loads.kept ? &state.loads.bodies[index].centre : nullptr},
                rows);
        }
        for (const Index index : markers) {
            const Marker& marker = model.markers[index];
            const BodyState body = marker.body == noIndex ? BodyState{} : state.bodies[marker.body];
            add(now, marker.name,
                {marker.body, marker.pose, poseOf(body) * marker.pose, velocityOf(marker, state),
                 body.angularVelocity, state.loads.kept ? &state.loads.markers[index] : nullptr},
                rows);
        }
    }
};

RowReader selectBodies(const Level& level, const Selection& selection) {
    BodyRows reader{selectedBodies(level, selection), selectedMarkers(level, selection),
                    furtherColumns(bodiesTable().layout, selection), selection.figure};
    const bool several = reader.ranks.size() + reader.markers.size() > 1;
    const bool accelerates = std::ranges::any_of(
        reader.further, [](std::size_t place) { return static_cast<BodyColumn>(place) <= BodyColumn::Az; });
    return {std::move(reader), several, accelerates};
}

} // namespace

const Table& bodiesTable() {
    static const Table table{{"bodies",
                              RowSet::Fixed,
                              {"body"},
                              {{"position", "m", {"x", "y", "z"}},
                               {"rotation", "1", {"qx", "qy", "qz", "qw"}},
                               {"velocity", "m/s", {"vx", "vy", "vz"}},
                               {"angularVelocity", "rad/s", {"wx", "wy", "wz"}}},
                              {},
                              false,
                              {{"ax", "m/s2", {}, true},
                               {"ay", "m/s2", {}, true},
                               {"az", "m/s2", {}, true},
                               {"speed", "m/s"},
                               {"angularSpeed", "rad/s"},
                               {"tilt", "rad"},
                               {"moved", "m"}}},
                             selectBodies};
    return table;
}

} // namespace ferretsim
