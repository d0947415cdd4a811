// The pose of each body's frame and the velocity of its centre of mass, in world axes.
#include "model/model.hpp"
#include "observe/body_selection.hpp"
#include "observe/table.hpp"
#include "state/state.hpp"

namespace ferretsim {
namespace {

RowReader selectBodies(const Level& level, const Selection& selection) {
    std::vector<Index> ranks = selectedBodies(level, selection);
    const bool several = ranks.size() > 1;
    return {[ranks = std::move(ranks)](const Model& model, const State& state, Rows& rows) {
                for (const Index rank : ranks) {
                    const Index index = model.listedBodies[rank];
                    const BodyState& body = state.bodies[index];
                    const Pose frame = poseOf(body) * model.bodies[index].frame;
                    rows.add(model.bodyNames[index], frame.position, frame.rotation, body.velocity,
                             body.angularVelocity);
                }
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
