// Where each joint is and what it carries. --bodies does not narrow it.
#include "dynamics/constraints/joint_reading.hpp"
#include "gauges/joint_selection.hpp"
#include "gauges/table.hpp"

namespace ferretsim {
namespace {

/// The loads that every row has come before the further ones, as in JointRecord.
constexpr std::size_t usualJointLoads = 3;

constexpr std::size_t jointPower = 9;

/// `built`, `position` and `velocity` come before the loads.
constexpr std::size_t firstJointLoad = 3;

JointReading readingOrZero(const Snapshot& now, Index index) {
    return now.state.joints[index].builds > 0 ? readJoint(now.model, now.state, index) : JointReading{};
}

double meanJointPower(const Snapshot& now, Index index) {
    const LoadRecord& loads = now.state.loads;
    const double work = loads.kept ? loads.joints[index].work : 0;
    const double workSeconds = loads.kept ? loads.joints[index].workSeconds : 0;
    // A pile keeps no account of work.
    return work * now.perStep() + now.state.joints[index].load.motor * readingOrZero(now, index).velocity *
                                      max(1 - workSeconds * now.perStep(), 0);
}

double jointLoadAt(const Snapshot& now, Index index, std::size_t place, Figure figure) {
    const JointLoad<double>& load = now.state.joints[index].load;
    const std::array means{load.force,    load.torque,    load.motor,     load.linear.x, load.linear.y,
                           load.linear.z, load.angular.x, load.angular.y, load.angular.z};
    const double mean = place == jointPower ? meanJointPower(now, index) : means[place];
    return now.state.loads.kept ? now.state.loads.joints[index].extremes.of(place, mean, figure) : mean;
}

void addJoint(const Snapshot& now, Index index, std::span<const std::size_t> further, Figure figure,
              Rows& rows) {
    const JointDesign& design = now.model.jointDesigns[index];
    const JointReading reading = readingOrZero(now, index);
    const auto figureAt = [&](std::size_t place) { return jointLoadAt(now, index, place, figure); };
    rows.add(design.name, now.state.joints[index].built ? 1.0 : 0.0, reading.position, reading.velocity,
             figureAt(0), figureAt(1), figureAt(2), design.problem);
    for (const std::size_t place : further)
        rows.add(figureAt(usualJointLoads + place));
}

template <std::size_t Column>
double jointCell(const Snapshot& now, Index rank, Figure figure) {
    const Index index = now.model.listedJoints[rank];
    if constexpr (Column == 0)
        return now.state.joints[index].built ? 1 : 0;
    else if constexpr (Column < firstJointLoad)
        return Column == 1 ? readingOrZero(now, index).position : readingOrZero(now, index).velocity;
    else
        return jointLoadAt(now, index, Column - firstJointLoad, figure);
}

template <std::size_t... Column>
Cell::Reader jointCellReader(std::size_t column, std::index_sequence<Column...> /*all*/) {
    return std::array{&jointCell<Column>...}[column];
}

std::vector<Cell> jointCells(const Level& level, const Selection& selection, std::size_t column) {
    const Cell::Reader reader =
        jointCellReader(column, std::make_index_sequence<firstJointLoad + jointPower + 1>());
    std::vector<Cell> cells;
    for (const Index rank : jointsNamed(level, selection.keys[0]))
        cells.push_back({reader, rank, selection.figure});
    return cells;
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
                             selectJoints,
                             nullptr,
                             jointCells};
    return table;
}

} // namespace ferretsim
