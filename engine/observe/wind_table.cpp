// The force of all winds on each body, and their torque about its centre of mass, in world axes.
#include "laws/wind.hpp"
#include "observe/body_selection.hpp"
#include "observe/table.hpp"
#include "state/state.hpp"

namespace ferretsim {
namespace {

RowReader selectWind(const Level& level, const Selection& selection) {
    std::vector<Index> ranks = selectedBodies(level, selection);
    const bool several = ranks.size() > 1;
    return {[ranks = std::move(ranks)](const Model& model, const State& state, Rows& rows) {
                for (const Index rank : ranks) {
                    const Index body = model.listedBodies[rank];
                    const WindLoad load =
                        windLoadOn(model, state.settings, state.time, body, state.bodies[body]);
                    rows.add(model.bodyNames[body], load.force, load.torque);
                }
            },
            several};
}

} // namespace

const Table& windTable() {
    static const Table table{{"wind",
                              RowSet::Fixed,
                              {"body"},
                              {{"force", "N", {"fx", "fy", "fz"}}, {"torque", "N m", {"tx", "ty", "tz"}}}},
                             selectWind};
    return table;
}

} // namespace ferretsim
