// Where each joint is and what it carries. --bodies does not narrow it.
#include "dynamics/constraints/joint_reading.hpp"
#include "observe/joint_selection.hpp"
#include "observe/table.hpp"

namespace ferretsim {
namespace {

void addJoint(const Model& model, const State& state, Index index, Rows& rows) {
    const JointDesign& design = model.jointDesigns[index];
    const JointState& joint = state.joints[index];
    const JointReading reading = joint.everBuilt ? readJoint(model, state, index) : JointReading{};
    rows.add(design.name, joint.built ? 1.0 : 0.0, reading.position, reading.velocity, joint.load.force,
             joint.load.torque, joint.load.motor, design.problem);
}

RowReader selectJoints(const Level& level, const Selection& selection) {
    std::vector<Index> ranks =
        selection.keys.empty() ? allJoints(level) : jointsNamed(level, selection.keys[0]);
    const bool several = ranks.size() > 1;
    return {[ranks = std::move(ranks)](const Snapshot& now, Rows& rows) {
                for (const Index rank : ranks)
                    addJoint(now.model, now.state, now.model.listedJoints[rank], rows);
            },
            several};
}

} // namespace

const Table& jointsTable() {
    static const Table table{{"joints",
                              RowSet::Fixed,
                              {"joint"},
                              {{"built", "1"},
                               {"position", "m or rad"},
                               {"velocity", "m/s or rad/s"},
                               {"force", "N"},
                               {"torque", "N m"},
                               {"motor", "N or N m"}},
                              {"problem"}},
                             selectJoints};
    return table;
}

} // namespace ferretsim
