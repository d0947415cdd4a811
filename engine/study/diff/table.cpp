#include "study/diff/table.hpp"

#include "study/diff/rows.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace ferretsim {
namespace {

/// A table with its next row in view.
class RowCursor {
public:
    explicit RowCursor(TableReader& reader) : reader_(&reader) { advance(); }

    void advance() { more_ = reader_->next(row_); }

    [[nodiscard]] bool more() const { return more_; }
    [[nodiscard]] const StoredRow& row() const { return row_; }

    /// Infinite after the last row.
    [[nodiscard]] double time() const { return more_ ? row_.time : std::numeric_limits<double>::infinity(); }

private:
    TableReader* reader_;
    StoredRow row_;
    bool more_ = false;
};

/// The same for all that a name may have become: 7.0 and 007 are 7, and TRUE is true.
std::string looseName(std::string_view name) {
    name = trimmed(name);
    if (const std::optional<double> number = parseNumber(name))
        return numberText(*number);
    return equalIgnoringCase(name, "true") || equalIgnoringCase(name, "false") ? lowercase(name)
                                                                               : std::string(name);
}

/// Pairs the rows of two tables. While they come in the same order, none is held back; a row that is out of
/// step waits for its partner until its sample ends.
class RowPairing {
public:
    RowPairing(const TableLayout& layout, Both<TableReader*> readers, const DiffTolerances& tolerances,
               DiffManner manner, const PairVisitor& visit)
        : layout_(&layout), visit_(&visit), looseNames_(manner.looseNames),
          comparison_(layout, readers, tolerances, manner.ofSweep), cursors_{RowCursor(*readers[0]),
                                                                             RowCursor(*readers[1])} {}

    TableFindings run() {
        while (cursors_[0].more() || cursors_[1].more()) {
            const Both<double> times{cursors_[0].time(), cursors_[1].time()};
            const std::size_t earlier = times[0] <= times[1] ? 0 : 1;
            if (layout_->rowSet == RowSet::Timed)
                pairEvent(earlier);
            else if (std::abs(times[0] - times[1]) <= sameTimeWithin)
                pairSample(times);
            else
                skipSample(earlier);
        }
        giveUpBefore(endOfTime);
        return comparison_.finish();
    }

private:
    static constexpr double endOfTime = std::numeric_limits<double>::infinity();
    static constexpr std::size_t mostEventsWaiting = 50'000;

    void pairSample(Both<double> times) {
        const auto inSample = [&](std::size_t side) { return cursors_[side].time() == times[side]; };
        while (inSample(0) || inSample(1)) {
            if (inSample(0) && inSample(1) && pairInStep())
                continue;
            for (const std::size_t side : {0, 1})
                if (inSample(side))
                    offer(side);
        }
        giveUpBefore(endOfTime);
    }

    void skipSample(std::size_t side) {
        RowCursor& cursor = cursors_[side];
        const double time = cursor.time();
        // Where rows vary, a sample that has none leaves no trace, so it is the rows that are missing.
        const bool varying = layout_->rowSet == RowSet::Varying;
        if (!varying)
            comparison_.addUnmatchedTime(side, time);
        for (; cursor.time() == time; cursor.advance())
            if (varying)
                comparison_.addUnmatchedRow(side, cursor.row());
    }

    /// An event pairs with the one that has the same names and as many like it before, whenever that is.
    void pairEvent(std::size_t side) {
        const double time = cursors_[side].time();
        if (cursors_[1 - side].more() && pairInStep())
            return;
        offer(side);
        if (waitingCount() > eventsWaitingLimit_) {
            giveUpBefore(time - comparison_.eventTimeTolerance(time));
            eventsWaitingLimit_ = std::max(mostEventsWaiting, 2 * waitingCount());
        }
    }

    bool pairInStep() {
        if (waitingCount() > 0 || cursors_[0].row().keys != cursors_[1].row().keys)
            return false;
        compare(cursors_[0].row(), cursors_[1].row());
        for (RowCursor& cursor : cursors_)
            cursor.advance();
        return true;
    }

    /// Pairs this side's row with the first of that name that waits, or else lets it wait.
    void offer(std::size_t side) {
        const StoredRow& row = cursors_[side].row();
        std::string name;
        for (const std::string& key : row.keys)
            name.append(looseNames_ ? looseName(key) : key).append(1, '\0');
        auto& others = waiting_[1 - side];
        const auto partner = others.lower_bound(name);
        if (partner == others.end() || partner->first != name) {
            waiting_[side].emplace(std::move(name), row);
        } else {
            compare(side == 0 ? row : partner->second, side == 0 ? partner->second : row);
            others.erase(partner);
        }
        cursors_[side].advance();
    }

    void compare(const StoredRow& a, const StoredRow& b) {
        comparison_.compare(a, b);
        if (*visit_)
            (*visit_)(a, b);
    }

    void giveUpBefore(double time) {
        for (const std::size_t side : {0, 1})
            std::erase_if(waiting_[side], [&](const auto& entry) {
                if (entry.second.time >= time)
                    return false;
                comparison_.addUnmatchedRow(side, entry.second);
                return true;
            });
    }

    [[nodiscard]] std::size_t waitingCount() const { return waiting_[0].size() + waiting_[1].size(); }

    const TableLayout* layout_;
    const PairVisitor* visit_;
    bool looseNames_;
    RowComparison comparison_;
    Both<RowCursor> cursors_;
    Both<std::multimap<std::string, StoredRow>> waiting_;
    std::size_t eventsWaitingLimit_ = mostEventsWaiting;
};

} // namespace

TableFindings compareTables(const TableLayout& layout, Both<TableReader*> readers,
                            const DiffTolerances& tolerances, DiffManner manner, const PairVisitor& visit) {
    return RowPairing(layout, readers, tolerances, manner, visit).run();
}

} // namespace ferretsim
