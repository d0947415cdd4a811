#pragma once

#include "dynamics/joints/sparse_pattern.hpp"
#include "math/lane.hpp"

#include <span>

namespace ferretsim {

/// L·D·Lᵀ of one positive semidefinite matrix in each lane, all with one pattern.
template <class L>
class SparseFactor {
public:
    /// Factors the matrix whose entries are given. diagonalOf(column, entry) gives the diagonal to use
    /// in place of that entry; a row whose diagonal is zero or less is left out, and solves to zero.
    template <class DiagonalOf>
    void factor(const SparsePattern& pattern, const std::vector<L>& entries, const DiagonalOf& diagonalOf) {
        values_ = entries;
        L* values = values_.data();
        const Index* update = pattern.updates.data();
        for (Index column = 0; column + 1 < countOf(pattern.columnStarts); ++column) {
            const Index start = pattern.columnStarts[column];
            const Index end = pattern.columnStarts[column + 1];
            const L diagonal = diagonalOf(column, entries[start]);
            const L pivot = values[start] + (diagonal - entries[start]);
            const L inverse = select(diagonal > 0.0 && pivot > diagonal * leastPivot, 1.0 / pivot, 0.0);
            values[start] = inverse;
            for (Index first = start + 1; first < end; ++first) {
                const L multiplier = values[first] * inverse;
                for (Index second = first; second < end; ++second)
                    values[*update++] -= multiplier * values[second];
                values[first] = multiplier;
            }
        }
    }

    void solveInPlace(const SparsePattern& pattern, L* x) const {
        const Index end = countOf(pattern.columnStarts) - 1;
        const L* values = values_.data();
        const Index* rows = pattern.rows.data();
        const Index* starts = pattern.columnStarts.data();
        for (Index column = 0; column < end; ++column) {
            const L known = x[column];
            for (Index entry = starts[column] + 1; entry < starts[column + 1]; ++entry)
                x[rows[entry]] -= values[entry] * known;
        }
        for (Index column = end; column-- > 0;) {
            L sum = x[column] * values[starts[column]];
            // From the far end, so that the value that was found last is needed last.
            for (Index entry = starts[column + 1] - 1; entry > starts[column]; --entry)
                sum -= values[entry] * x[rows[entry]];
            x[column] = sum;
        }
    }

private:
    /// Under this share of its diagonal entry, a pivot is rounding error.
    static constexpr double leastPivot = 1e-14;

    std::vector<L> values_;
};

} // namespace ferretsim
