#include "dynamics/joints/joint_pattern.hpp"
#include "dynamics/joints/sparse_factor.hpp"
#include "support/catch.hpp"
#include "support/draws.hpp"

namespace ferretsim::testing {
namespace {

using Single = Lane<double, 1>;

/// A ring with chords, whose joints have every number of rows.
JointPattern ringOfEveryWidth(Draws& draws) {
    constexpr Index nodes = 10;
    std::vector<JointShape> shapes;
    for (Index rows = 0; rows <= JointRows::capacity; ++rows) {
        const Index step = rows < nodes ? 1 : static_cast<Index>(draws.between(2, 6));
        shapes.push_back({rows % nodes, (rows + step) % nodes, static_cast<std::uint8_t>(rows)});
    }
    return JointPattern::of(shapes, nodes, nodes, 1'000'000).value_or(JointPattern{});
}

/// Calls visit(row, column) for each pair of rows that hold the same node, in the order of `products`.
template <class Visit>
void forCouplings(const JointPattern& pattern, const Visit& visit) {
    Index first = 0;
    for (const JointPattern::Meeting& meeting : pattern.meetings) {
        for (Index i = first; i < meeting.endHold; ++i)
            for (Index j = first; j <= i; ++j)
                visit(pattern.holds[i].row, pattern.holds[j].row);
        first = meeting.endHold;
    }
}

TEST_CASE("the factor solves joints of any width, and leaves out a row without a diagonal") {
    Draws draws(GENERATE(1, 2, 3));
    const JointPattern pattern = ringOfEveryWidth(draws);
    REQUIRE(pattern.rows.size() == triangular(JointRows::capacity));
    const auto omitted = static_cast<Index>(draws.between(0, countOf(pattern.rows)));
    std::vector<double> wanted(pattern.rows.size());
    for (double& value : wanted)
        value = draws.between(-1, 1);
    wanted[omitted] = 0;

    // The diagonal dominates, so the matrix is positive definite.
    std::vector<Single> entries(pattern.matrix.entryCount);
    std::vector<Single> x(wanted.size());
    auto product = pattern.products.begin();
    forCouplings(pattern, [&](Index row, Index column) {
        const double value = row == column ? 60 : draws.between(-1, 1);
        entries[*product++] += value;
        x[row] += value * wanted[column];
        if (row != column)
            x[column] += value * wanted[row];
    });

    SparseFactor<Single> factor;
    factor.factor(pattern.matrix, entries,
                  [&](Index row, Single entry) { return row == omitted ? Single(0) : entry; });
    factor.solveInPlace(pattern.matrix, x.data());
    for (Index row = 0; row < countOf(x); ++row)
        CHECK(std::abs(x[row][0] - wanted[row]) < 1e-13);
}

} // namespace
} // namespace ferretsim::testing
