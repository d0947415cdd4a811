#pragma once

#include "dynamics/joints/sparse_pattern.hpp"
#include "math/lane_record.hpp"

namespace ferretsim {

/// L·D·Lᵀ of one positive semidefinite matrix in each lane, all with one pattern. The loops across a panel
/// are compiled for each width, so that a row of it stays in registers.
template <class L>
class SparseFactor {
public:
    /// Factors the matrix whose entries are given. diagonalOf(column, entry) gives the diagonal to use
    /// in place of that entry; a row whose diagonal is zero or less is left out, and solves to zero.
    template <class DiagonalOf>
    void factor(const SparsePattern& pattern, const std::vector<L>& entries, const DiagonalOf& diagonalOf) {
        values_ = entries;
        const Index* update = pattern.updates.data();
        for (const Panel& panel : pattern.panels)
            withWidth(panel, [&]<int Width>() {
                factorTriangle<Width>(panel, entries.data(), diagonalOf);
                update = eliminateBelow<Width>(panel, update);
            });
    }

    [[gnu::flatten]] void solveInPlace(const SparsePattern& pattern, L* x) const {
        const Index* below = pattern.below.data();
        for (const Panel& panel : pattern.panels)
            withWidth(panel, [&]<int Width>() { substituteForward<Width>(panel, below, x); });
        for (Index i = countOf(pattern.panels); i-- > 0;)
            withWidth(pattern.panels[i],
                      [&]<int Width>() { substituteBack<Width>(pattern.panels[i], below, x); });
    }

private:
    using Panel = SparsePattern::Panel;

    /// Under this share of its diagonal entry, a pivot is rounding error.
    static constexpr double leastPivot = 1e-14;

    template <int Width = SparsePattern::widestPanel, class Visit>
    FERRETSIM_INLINE static void withWidth(const Panel& panel, const Visit& visit) {
        if (panel.width == Width)
            visit.template operator()<Width>();
        else if constexpr (Width > 1)
            withWidth<Width - 1>(panel, visit);
    }

    /// Calls step(0), …, step(count - 1) for a count that is known once the callers are unrolled.
    template <class Step>
    FERRETSIM_INLINE static void across(int count, const Step& step) {
#pragma GCC unroll 6
        for (int i = 0; i < count; ++i)
            step(i);
    }

    template <std::size_t Width>
    FERRETSIM_INLINE static L dotAcross(const std::array<L, Width>& a, const L* b) {
        L sum = a[0] * b[0];
        across(Width - 1, [&](int i) { sum += a[i + 1] * b[i + 1]; });
        return sum;
    }

    /// The first `count` numbers of a row, with the triangle's unit lower factor divided out.
    template <int Width>
    FERRETSIM_INLINE static std::array<L, Width> reduced(const L* triangle, const L* row, int count = Width) {
        std::array<L, Width> result;
        across(count, [&](int i) {
            result[i] = row[i];
            across(i, [&](int j) { result[i] -= triangle[triangular(i) + j] * result[j]; });
        });
        return result;
    }

    /// Leaves the inverse of each pivot on the diagonal.
    template <int Width, class DiagonalOf>
    [[gnu::flatten]] void factorTriangle(const Panel& panel, const L* entries, const DiagonalOf& diagonalOf) {
        L* triangle = &values_[panel.firstEntry];
        across(Width, [&](int i) {
            L* row = triangle + triangular(i);
            const L entry = entries[panel.firstEntry + triangular(i) + i];
            const L diagonal = diagonalOf(panel.firstColumn + i, entry);
            const std::array<L, Width> left = reduced<Width>(triangle, row, i);
            L pivot = row[i] + (diagonal - entry);
            across(i, [&](int j) {
                row[j] = left[j] * triangle[triangular(j) + j];
                pivot -= row[j] * left[j];
            });
            row[i] = select(diagonal > 0.0 && pivot > diagonal * leastPivot, 1.0 / pivot, 0.0);
        });
    }

    /// Returns where the next panel's updates begin.
    template <int Width>
    [[gnu::flatten]] const Index* eliminateBelow(const Panel& panel, const Index* update) {
        L* values = values_.data();
        L* triangle = values + panel.firstEntry;
        L* begin = triangle + triangular(Width);
        const L* end = begin + std::size_t{panel.endBelow - panel.firstBelow} * Width;
        for (L* row = begin; row != end; row += Width) {
            const std::array<L, Width> left = reduced<Width>(triangle, row);
            across(Width, [&](int i) { row[i] = left[i]; });
        }
        for (L* row = begin; row != end; row += Width) {
            std::array<L, Width> multipliers;
            across(Width, [&](int i) { multipliers[i] = row[i] * triangle[triangular(i) + i]; });
            for (const L* other = row; other != end; other += Width)
                values[*update++] -= dotAcross(multipliers, other);
            across(Width, [&](int i) { row[i] = multipliers[i]; });
        }
        return update;
    }

    template <int Width>
    FERRETSIM_INLINE void substituteForward(const Panel& panel, const Index* below, L* x) const {
        const L* triangle = &values_[panel.firstEntry];
        L* own = x + panel.firstColumn;
        const std::array<L, Width> known = reduced<Width>(triangle, own);
        across(Width, [&](int i) { own[i] = known[i] * triangle[triangular(i) + i]; });
        const L* row = triangle + triangular(Width);
        for (Index i = panel.firstBelow; i < panel.endBelow; ++i, row += Width)
            x[below[i]] -= dotAcross(known, row);
    }

    /// From the far end, so that the value that was found last is needed last.
    template <int Width>
    FERRETSIM_INLINE void substituteBack(const Panel& panel, const Index* below, L* x) const {
        const L* triangle = &values_[panel.firstEntry];
        L* own = x + panel.firstColumn;
        std::array<L, Width> sums;
        across(Width, [&](int i) { sums[i] = own[i]; });
        const auto subtract = [&](const L* row, int count, L known) {
            across(count, [&](int i) { sums[i] -= row[i] * known; });
        };
        for (std::size_t i = panel.endBelow - panel.firstBelow; i-- > 0;)
            subtract(triangle + triangular(Width) + i * Width, Width, x[below[panel.firstBelow + i]]);
        across(Width, [&](int fromEnd) {
            const int i = Width - 1 - fromEnd;
            own[i] = sums[i];
            subtract(triangle + triangular(i), i, sums[i]);
        });
    }

    std::vector<L> values_;
};

} // namespace ferretsim
