#include "dynamics/solve/residual.hpp"

#include "dynamics/rows/laws.hpp"

namespace ferretsim {

Residual residualOf(const Problem& problem, std::span<const double> limits) {
    Residual residual;
    for (Index index = 0; index < countOf(problem.constraints); ++index) {
        const Constraint& constraint = problem.constraints[index];
        double largest = 0;
        double load = 0;
        for (const Row& row : std::span(problem.rows).subspan(constraint.firstRow, constraint.boundedCount)) {
            load += row.impulse;
            if (row.mobility == 0)
                continue;
            const double mobility = row.mobility + row.compliance;
            const double miss =
                withinBounds(-row.error - row.compliance * row.impulse, (row.lower - row.impulse) * mobility,
                             (row.upper - row.impulse) * mobility);
            // A soft row yields, and passes on only a share.
            largest = max(largest, row.compliance > row.mobility ? abs(miss) * row.mobility / row.compliance
                                                                 : abs(miss));
        }
        load = max(load, 0);
        for (Index each = constraint.firstCone; each < constraint.endCone(); ++each) {
            const Cone& cone = problem.cones[each];
            const double limit = limits.empty() ? cone.coefficient * load : limits[each];
            const double mobility = problem.rows[cone.firstRow].mobility;
            const Vec3 made = problem.impulseOf(cone) * mobility;
            if (limit == 0 && made == Vec3{})
                continue;
            const Vec3 wanted = made - problem.errorOf(cone);
            const double share = shareWithinCone(lengthSquared(wanted), limit * mobility);
            largest = max(largest, ferretsim::largest(abs(wanted * share - made)));
        }
        residual.squares += square(largest);
        if (largest > residual.largest) {
            residual.largest = largest;
            residual.worst = index;
        }
    }
    // A comparison loses a NaN, and a sum keeps it.
    if (std::isnan(residual.squares))
        residual.largest = residual.squares = infinity;
    return residual;
}

void BestImpulses::consider(const Problem& problem, const Residual& found) {
    if (!(found.squares < residual.squares))
        return;
    residual = found;
    impulses.reserve(problem.rows.capacity());
    impulses.resize(problem.rows.size());
    for (Index row = 0; row < countOf(problem.rows); ++row)
        impulses[row] = problem.rows[row].impulse;
}

} // namespace ferretsim
