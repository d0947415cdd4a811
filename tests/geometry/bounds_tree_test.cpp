#include "geometry/bounds_tree.hpp"
#include "support/catch.hpp"
#include "support/draws.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

std::vector<Bounds> scatteredBounds(Draws& draws, int count, double origin) {
    std::vector<Bounds> items(count);
    for (Bounds& item : items) {
        item.low = draws.vector(origin, origin + 10);
        item.high = item.low + draws.vector(0, 2);
    }
    return items;
}

std::vector<Index> foundInTree(const BoundsTree& tree, const Bounds& bounds) {
    std::vector<Index> found;
    tree.query(bounds, [&](Index item) { found.push_back(item); });
    std::ranges::sort(found);
    return found;
}

/// Every item that overlaps is found once, and none that is more than `slack` away.
bool treeAgrees(const BoundsTree& tree, std::span<const Bounds> items, const Bounds& bounds, double slack) {
    std::vector<int> visits(items.size());
    tree.query(bounds, [&](Index item) { ++visits.at(item); });
    for (Index item = 0; item < countOf(items); ++item) {
        const int least = overlap(items[item], bounds) ? 1 : 0;
        const int most = overlap(items[item], grown(bounds, slack)) ? 1 : 0;
        if (visits[item] < least || visits[item] > most)
            return false;
    }
    return true;
}

} // namespace

TEST_CASE("The tree finds what a search of every item finds, after a refit too") {
    const double origin = GENERATE(0.0, -1e6, 1e12);
    const double slack = (abs(origin) + 12) * 0x1p-22;
    Draws draws(1);
    BoundsTree tree;
    for (const int count : {500, 0, 1, 2, 4, 5, 17, 64}) {
        CAPTURE(origin, count);
        std::vector<Bounds> items = scatteredBounds(draws, count, origin);
        tree.build(items);
        for (const Bounds& bounds : scatteredBounds(draws, 50, origin))
            REQUIRE(treeAgrees(tree, items, bounds, slack));

        items = scatteredBounds(draws, count, origin);
        tree.refit(items);
        for (const Bounds& item : items)
            REQUIRE(treeAgrees(tree, items, {item.high, item.high}, slack));
    }
}

TEST_CASE("The tree takes items that are all alike, or spread over every scale") {
    const double ratio = GENERATE(1.0, 1.05);
    std::vector<Bounds> items;
    double x = 1e-30;
    for (int i = 0; i < 2500; ++i) {
        items.push_back({{x, 0, 0}, {x, 1, 1}});
        x *= ratio;
    }
    BoundsTree tree;
    tree.build(items);
    CHECK(foundInTree(tree, grown({}, infinity)).size() == items.size());
    for (std::size_t i = 0; i < items.size(); i += 50)
        REQUIRE(treeAgrees(tree, items, items[i], 1e-6 * items[i].low.x));
}

TEST_CASE("Huge and non-finite bounds hide no other item") {
    Draws draws(2);
    std::vector<Bounds> items = scatteredBounds(draws, 40, 0);
    items[3] = grown({}, infinity);
    items[7] = grown({}, std::numeric_limits<double>::quiet_NaN());
    items[9] = {{1e300, 1e300, 1e300}, {2e300, 2e300, 2e300}};
    BoundsTree tree;
    tree.build(items);
    CHECK(foundInTree(tree, items[9]) == std::vector<Index>{3, 7, 9});
    CHECK(foundInTree(tree, items[3]).size() == items.size());
    for (Index item = 0; item < countOf(items); ++item) {
        const std::vector<Index> found = foundInTree(tree, items[item]);
        CHECK(std::ranges::binary_search(found, item));
    }
}

} // namespace ferretsim
