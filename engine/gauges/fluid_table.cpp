// The force of all fluids on each body, their torque about its centre of mass, and how deep it lies.
#include "gauges/body_selection.hpp"
#include "gauges/table.hpp"
#include "laws/immersion.hpp"

namespace ferretsim {
namespace {

RowReader selectFluid(const Level& level, const Selection& selection) {
    std::vector<Index> ranks = selectedSolids(level, selection);
    const bool several = ranks.size() > 1;
    return {[ranks = std::move(ranks)](const Snapshot& now, Rows& rows) {
                for (const Index rank : ranks) {
                    const Index body = now.model.listedBodies[rank];
                    const Immersion immersion = immersionOf(now.model, now.state, body);
                    rows.add(now.model.bodyNames[body], immersion.force, immersion.torque,
                             submergedShareOf(now.model, immersion));
                }
            },
            several};
}

} // namespace

const Table& fluidTable() {
    static const Table table{
        {"fluid",
         RowSet::Fixed,
         {"body"},
         {{"force", "N", {"fx", "fy", "fz"}}, {"torque", "N m", {"tx", "ty", "tz"}}, {"submerged", ""}}},
        selectFluid};
    return table;
}

} // namespace ferretsim
