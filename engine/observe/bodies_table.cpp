// The pose of each body's frame and the velocity of its centre of mass, in world axes. A marker has the
// velocity of its own origin.
#include "model/model.hpp"
#include "observe/body_selection.hpp"
#include "observe/table.hpp"
#include "state/state.hpp"

namespace ferretsim {
namespace {

void addBody(const Model& model, const State& state, Index index, Rows& rows) {
    const BodyState& body = state.bodies[index];
    const Pose frame = frameOf(model, state, index);
    rows.add(model.bodyNames[index], frame.position, frame.rotation, body.velocity, body.angularVelocity);
}

void addMarker(const State& state, const Marker& marker, Rows& rows) {
    const BodyState body = marker.body == noIndex ? BodyState{} : state.bodies[marker.body];
    const Pose frame = poseOf(body) * marker.pose;
    const Vec3 velocity = velocityAt(body, rotate(body.rotation, marker.pose.position));
    rows.add(marker.name, frame.position, frame.rotation, velocity, body.angularVelocity);
}

RowReader selectBodies(const Level& level, const Selection& selection) {
    std::vector<Index> ranks = selectedBodies(level, selection);
    std::vector<Index> markers = selectedMarkers(level, selection);
    const bool several = ranks.size() + markers.size() > 1;
    return {[ranks = std::move(ranks), markers = std::move(markers)](const Snapshot& now, Rows& rows) {
                rows.reserve(ranks.size() + markers.size());
                for (const Index rank : ranks)
                    addBody(now.model, now.state, now.model.listedBodies[rank], rows);
                for (const Index marker : markers)
                    addMarker(now.state, now.model.markers[marker], rows);
            },
            several};
}

} // namespace

const Table& bodiesTable() {
    static const Table table{{"bodies",
                              RowSet::Fixed,
                              {"body"},
                              {{"position", "m", {"x", "y", "z"}},
                               {"rotation", "1", {"qx", "qy", "qz", "qw"}},
                               {"velocity", "m/s", {"vx", "vy", "vz"}, "speed"},
                               {"angularVelocity", "rad/s", {"wx", "wy", "wz"}, "angularSpeed"}}},
                             selectBodies};
    return table;
}

} // namespace ferretsim
