// One row for each pair of shapes that touch, or that pushed during the step. The normal points from b to a.
#include "gauges/body_selection.hpp"
#include "gauges/table.hpp"

#include <algorithm>
#include <iterator>
#include <optional>

namespace ferretsim {
namespace {

/// The columns of a ContactRecord that every row has.
constexpr std::size_t usualContactLoads = 2;

struct ContactColumns {
    std::vector<std::size_t> further;
    Figure figure = Figure::Mean;

    void add(const Snapshot& now, const ListedTouch& listed, Rows& rows) const {
        const Touch& touch = listed.touch;
        const ContactRecord record = listed.record != nullptr ? *listed.record : ContactRecord{};
        const Vec3 impulse = record.sum.normal + record.sum.friction;
        const std::array sums{record.normal, record.friction, impulse.x, impulse.y, impulse.z};
        const auto figureAt = [&](std::size_t place, Figure which) {
            return record.extremes.of(place, sums[place] * now.perStep(), which);
        };
        rows.add(now.model.bodyNames[now.model.listedBodies[listed.rankA]],
                 now.model.bodyNames[now.model.listedBodies[listed.rankB]], touch.point, touch.normal,
                 touch.depth, figureAt(0, figure), figureAt(1, figure), touch.friction,
                 touch.sliding ? 1.0 : 0.0);
        const Figure opposite = figure == Figure::Lowest    ? Figure::Highest
                                : figure == Figure::Highest ? Figure::Lowest
                                                            : figure;
        for (const std::size_t place : further)
            rows.add(touch.colliderA < touch.colliderB ? figureAt(usualContactLoads + place, figure)
                                                       : -figureAt(usualContactLoads + place, opposite));
    }
};

/// The contacts that any of these bodies has; with none given, all.
RowReader contactsOf(std::optional<std::vector<Index>> bodies, const ContactColumns& columns) {
    return {[columns, bodies = std::move(bodies)](const Snapshot& now, Rows& rows) {
                for (const ListedTouch& touch : now.touches())
                    if (!bodies || std::ranges::binary_search(*bodies, touch.rankA) ||
                        std::ranges::binary_search(*bodies, touch.rankB))
                        columns.add(now, touch, rows);
            },
            true, true};
}

/// Each is turned so that its a is among the first bodies.
RowReader contactsBetween(const std::vector<Index>& first, const std::vector<Index>& second,
                          const ContactColumns& columns) {
    const auto fits = [first, second](Index a, Index b) {
        return std::ranges::binary_search(first, a) && std::ranges::binary_search(second, b);
    };
    std::vector<Index> either;
    std::ranges::set_union(first, second, std::back_inserter(either));
    return {[columns, fits, either = std::move(either)](const Snapshot& now, Rows& rows) {
                for (const Index rank : either)
                    for (const ListedTouch& touch :
                         std::span(std::ranges::lower_bound(now.touches(), rank, {}, &ListedTouch::rankA),
                                   std::ranges::upper_bound(now.touches(), rank, {}, &ListedTouch::rankA))) {
                        if (fits(touch.rankA, touch.rankB))
                            columns.add(now, touch, rows);
                        else if (fits(touch.rankB, touch.rankA))
                            columns.add(now, touch.swapped(), rows);
                    }
            },
            first.size() > 1 || second.size() > 1, true};
}

RowReader selectContacts(const Level& level, const Selection& selection) {
    const ContactColumns columns{furtherColumns(contactsTable().layout, selection), selection.figure};
    if (selection.keys.empty())
        return contactsOf(selection.bodies.empty() ? std::nullopt
                                                   : std::optional(bodiesNamed(level, selection.bodies)),
                          columns);
    return contactsBetween(bodiesNamed(level, selection.keys[0]), bodiesNamed(level, selection.keys[1]),
                           columns);
}

} // namespace

const Table& contactsTable() {
    static const Table table{{"contacts",
                              RowSet::Varying,
                              {"a", "b"},
                              {{"position", "m", {"x", "y", "z"}},
                               {"normal", "1", {"nx", "ny", "nz"}},
                               {"depth", "m"},
                               {"normalForce", "N", {}, true},
                               {"frictionForce", "N", {}, true},
                               {"friction", "1"},
                               {"sliding", "1"}},
                              {},
                              false,
                              {{"fx", "N", {}, true}, {"fy", "N", {}, true}, {"fz", "N", {}, true}}},
                             selectContacts};
    return table;
}

} // namespace ferretsim
