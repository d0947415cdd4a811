// Where each joint is and what it carries. --bodies does not narrow it.
#include "dynamics/constraints/joint_reading.hpp"
#include "observe/joint_selection.hpp"
#include "observe/table.hpp"

namespace ferretsim {
namespace {

/// The loads that every row has come before the further ones, as in JointRecord.
constexpr std::size_t usualJointLoads = 3;

void addJoint(const Snapshot& now, Index index, std::span<const std::size_t> further, Figure figure,
              Rows& rows) {
    const JointDesign& design = now.model.jointDesigns[index];
    const JointState& joint = now.state.joints[index];
    const JointReading reading = joint.builds > 0 ? readJoint(now.model, now.state, index) : JointReading{};
    const JointRecord record = now.state.loads.kept ? now.state.loads.joints[index] : JointRecord{};
    const JointLoad<double>& load = joint.load;
    // A pile keeps no account of work.
    const double power = record.work * now.perStep() +
                         load.motor * reading.velocity * max(1 - record.workSeconds * now.perStep(), 0);
    const std::array means{load.force,    load.torque,    load.motor,     load.linear.x,  load.linear.y,
                           load.linear.z, load.angular.x, load.angular.y, load.angular.z, power};
    const auto figureAt = [&](std::size_t place) { return record.extremes.of(place, means[place], figure); };
    rows.add(design.name, joint.built ? 1.0 : 0.0, reading.position, reading.velocity, figureAt(0),
             figureAt(1), figureAt(2), design.problem);
    for (const std::size_t place : further)
        rows.add(figureAt(usualJointLoads + place));
}

RowReader selectJoints(const Level& level, const Selection& selection) {
    std::vector<Index> ranks =
        selection.keys.empty() ? allJoints(level) : jointsNamed(level, selection.keys[0]);
    const bool several = ranks.size() > 1;
    const std::vector<std::size_t> further = furtherColumns(jointsTable().layout, selection);
    return {[ranks = std::move(ranks), further, figure = selection.figure](const Snapshot& now, Rows& rows) {
                for (const Index rank : ranks)
                    addJoint(now, now.model.listedJoints[rank], further, figure, rows);
            },
            several, !further.empty() || selection.figure != Figure::Mean};
}

} // namespace

const Table& jointsTable() {
    static const Table table{{"joints",
                              RowSet::Fixed,
                              {"joint"},
                              {{"built", "1"},
                               {"position", "m or rad"},
                               {"velocity", "m/s or rad/s"},
                               {"force", "N", {}, true},
                               {"torque", "N m", {}, true},
                               {"motor", "N or N m", {}, true}},
                              {"problem"},
                              false,
                              {{"fx", "N", {}, true},
                               {"fy", "N", {}, true},
                               {"fz", "N", {}, true},
                               {"tx", "N m", {}, true},
                               {"ty", "N m", {}, true},
                               {"tz", "N m", {}, true},
                               {"power", "W", {}, true}}},
                             selectJoints};
    return table;
}

} // namespace ferretsim
