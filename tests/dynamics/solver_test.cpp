// The solver against the laws of its rows, on random problems that no mechanism need have.
#include "dynamics/solve/newton.hpp"
#include "support/catch.hpp"
#include "support/draws.hpp"

namespace ferretsim::testing {
namespace {

Spatial randomSpatial(Draws& draws) {
    Spatial vector{};
    for (int i = 0; i < 6; ++i)
        vector.set(i, draws.between(-1, 1));
    return vector;
}

RowTerm randomTerm(Draws& draws) {
    const Spatial jacobian = randomSpatial(draws);
    return {jacobian, dot(jacobian, jacobian)};
}

/// Each node of a square grid is coupled to the next along each side.
std::vector<Coupling> gridCouplings(Index side) {
    std::vector<Coupling> couplings;
    for (Index node = 0; node < side * side; ++node) {
        if (node % side > 0)
            couplings.push_back({node - 1, node});
        if (node >= side)
            couplings.push_back({node - side, node});
    }
    return couplings;
}

TEST_CASE("a block matrix solves what was added to it, whichever way it is ordered") {
    Draws draws(1);
    const bool symmetric = GENERATE(true, false);
    const Index side = GENERATE(1, 5, 45); // the largest is dissected
    const std::vector<Coupling> couplings = gridCouplings(side);
    std::vector<Spatial> wanted(side * side);
    for (Spatial& each : wanted)
        each = randomSpatial(draws);

    BlockMatrix matrix;
    const Articulations noTrees;
    matrix.arrange(side * side, couplings, noTrees);
    matrix.reset(symmetric);
    std::vector<Spatial> x = wanted;
    for (const auto [a, b] : couplings) {
        const std::array left{randomSpatial(draws), randomSpatial(draws)};
        const std::array right{left[0] + randomSpatial(draws) * (symmetric ? 0 : 0.1), left[1]};
        matrix.add(std::array{a, b}, left.data(), right.data(), 1, 1);
        const double rate = dot(right[0], wanted[a]) + dot(right[1], wanted[b]);
        x[a] += left[0] * rate;
        x[b] += left[1] * rate;
    }
    matrix.factor();
    matrix.solveInPlace(x);
    double worst = 0;
    for (Index node = 0; node < countOf(x); ++node)
        worst = max(worst, dot(x[node] - wanted[node], x[node] - wanted[node]));
    CHECK(std::sqrt(worst) < 1e-11);
}

TEST_CASE("a chain is factored without fill, and a grid in work that grows as the cube of its side") {
    Elimination elimination;
    std::vector<Coupling> chain;
    for (Index node = 1; node < 1000; ++node)
        chain.push_back({node - 1, node});
    REQUIRE(elimination.find(1000, chain, infinity));
    CHECK(elimination.blockCount() == 999);

    REQUIRE(elimination.find(100 * 100, gridCouplings(100), infinity));
    CHECK(elimination.work() < 10 * 100 * 100 * 100); // George's bound for nested dissection
    CHECK_FALSE(elimination.find(100 * 100, gridCouplings(100), elimination.work() / 2));
}

void addRandomRow(Problem& problem, Draws& draws, std::span<const Index> ends,
                  std::span<const Spatial> velocities) {
    const std::array terms{randomTerm(draws), randomTerm(draws), randomTerm(draws)};
    if (ends.size() == 1)
        problem.addRow(terms[0]);
    else if (ends.size() == 2)
        problem.addRow(terms[0], terms[1]);
    else
        problem.addRow(terms[0], terms[1], terms[2]);
    for (std::size_t end = 0; end < ends.size(); ++end)
        problem.rows.back().error += dot(terms[end].jacobian, velocities[ends[end]]);
}

/// Rows with every kind of bound, on up to three nodes each, and more of them than the nodes have freedoms.
/// Each row's error is its rate, so standing still would meet them all.
Problem randomProblem(Draws& draws, Index nodes, std::vector<Spatial>& velocities) {
    Problem problem;
    for (Index node = 0; node < nodes; ++node) {
        problem.masses.push_back(1);
        velocities.push_back(randomSpatial(draws));
    }
    problem.weigh();
    problem.clear();
    for (Index i = 0; i < 3 * nodes; ++i) {
        const std::array all{i % nodes, (i + 1) % nodes, (i + 3) % nodes};
        const auto ends = std::span(all).first(1 + i % 3);
        const bool rubs = i % 2 == 0;
        problem.beginConstraint(ends, rubs ? 4 : 1);
        for (int row = 0; row < (rubs ? 4 : 1); ++row) {
            addRandomRow(problem, draws, ends, velocities);
            const double most = i % 4 == 1 ? infinity : 0.2;
            problem.rows.back().setBounds(rubs ? 0 : -most, rubs ? infinity : most);
        }
        if (rubs) {
            problem.closeCone(2);
            problem.cones.back().coefficient = 0.3;
        }
    }
    return problem;
}

void checkLaws(const Problem& problem, const Constraint& constraint, double tolerance) {
    for (const Row& row : std::span(problem.rows).subspan(constraint.firstRow, constraint.boundedCount)) {
        CHECK(min(row.impulse - row.lower, row.upper - row.impulse) > -tolerance);
        CHECK(min(row.error, row.impulse - row.lower) < tolerance);
        CHECK(min(-row.error, row.upper - row.impulse) < tolerance);
    }
    for (const Cone& cone : std::span(problem.cones).subspan(constraint.firstCone, constraint.coneCount)) {
        const double limit = cone.coefficient * problem.loadOf(constraint);
        CHECK(length(problem.impulseOf(cone)) < limit + tolerance);
        // It dissipates all that it can.
        CHECK(dot(problem.impulseOf(cone), problem.errorOf(cone)) <
              -limit * length(problem.errorOf(cone)) + tolerance);
    }
}

TEST_CASE("a solve meets the law of every row, and adds no energy") {
    Draws draws(GENERATE(range(1, 30)));
    std::vector<Spatial> velocities;
    Problem problem = randomProblem(draws, static_cast<Index>(draws.between(4, 30)), velocities);
    NewtonSolver solver;
    solver.restart(infinity);
    const Convergence convergence = solver.solve(problem, {0, 1e-6, 1e-6});
    REQUIRE(convergence.last < 1e-5);
    for (const Constraint& constraint : problem.constraints)
        checkLaws(problem, constraint, 1e-4);

    double gain = 0;
    for (Index node = 0; node < countOf(velocities); ++node)
        gain += dot(problem.changes[node], velocities[node] * 2 + problem.changes[node]);
    CHECK(gain < 0);
}

} // namespace
} // namespace ferretsim::testing
