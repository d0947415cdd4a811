// One row for each pair of shapes that touch. The normal points from b to a.
#include "observe/body_selection.hpp"
#include "observe/table.hpp"

#include <algorithm>
#include <iterator>
#include <optional>

namespace ferretsim {
namespace {

void addContact(const Model& model, const ListedTouch& listed, Rows& rows) {
    const Touch& touch = listed.touch;
    rows.add(model.bodyNames[model.listedBodies[listed.rankA]],
             model.bodyNames[model.listedBodies[listed.rankB]], touch.point, touch.normal, touch.depth,
             touch.normalForce, touch.frictionForce, touch.friction, touch.sliding ? 1.0 : 0.0);
}

/// The contacts that any of these bodies has; with none given, all.
RowReader contactsOf(std::optional<std::vector<Index>> bodies) {
    return {[bodies = std::move(bodies)](const Snapshot& now, Rows& rows) {
                for (const ListedTouch& touch : now.touches())
                    if (!bodies || std::ranges::binary_search(*bodies, touch.rankA) ||
                        std::ranges::binary_search(*bodies, touch.rankB))
                        addContact(now.model, touch, rows);
            },
            true};
}

/// Each is turned so that its a is among the first bodies.
RowReader contactsBetween(const std::vector<Index>& first, const std::vector<Index>& second) {
    const auto fits = [first, second](Index a, Index b) {
        return std::ranges::binary_search(first, a) && std::ranges::binary_search(second, b);
    };
    std::vector<Index> either;
    std::ranges::set_union(first, second, std::back_inserter(either));
    return {[fits, either = std::move(either)](const Snapshot& now, Rows& rows) {
                for (const Index rank : either)
                    for (const ListedTouch& touch :
                         std::ranges::equal_range(now.touches(), rank, {}, &ListedTouch::rankA)) {
                        if (fits(touch.rankA, touch.rankB))
                            addContact(now.model, touch, rows);
                        else if (fits(touch.rankB, touch.rankA))
                            addContact(now.model, touch.swapped(), rows);
                    }
            },
            first.size() > 1 || second.size() > 1};
}

RowReader selectContacts(const Level& level, const Selection& selection) {
    if (selection.keys.empty())
        return contactsOf(selection.bodies.empty() ? std::nullopt
                                                   : std::optional(bodiesNamed(level, selection.bodies)));
    return contactsBetween(bodiesNamed(level, selection.keys[0]), bodiesNamed(level, selection.keys[1]));
}

} // namespace

const Table& contactsTable() {
    static const Table table{{"contacts",
                              RowSet::Varying,
                              {"a", "b"},
                              {{"position", "m", {"x", "y", "z"}},
                               {"normal", "1", {"nx", "ny", "nz"}},
                               {"depth", "m"},
                               {"normalForce", "N"},
                               {"frictionForce", "N"},
                               {"friction", "1"},
                               {"sliding", "1"}}},
                             selectContacts};
    return table;
}

} // namespace ferretsim
