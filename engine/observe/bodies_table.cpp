// The pose of each body's frame and the velocity of its centre of mass, in world axes.
#include "model/model.hpp"
#include "observe/body_selection.hpp"
#include "observe/table.hpp"
#include "state/state.hpp"

namespace ferretsim {
namespace {

std::vector<Index> selectedBodies(const Level& level, const Selection& selection) {
    if (!selection.bodies.empty())
        return bodiesNamed(level, selection.bodies);
    // min(bodies.*.y) is about the table's own rows, not about the ground.
    const bool all =
        selection.keys.empty() || (selection.keys[0].isPattern() && selection.keys[0].text == "*");
    return all ? movingBodies(level) : bodiesNamed(level, selection.keys);
}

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
