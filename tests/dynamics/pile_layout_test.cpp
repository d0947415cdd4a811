#include "collision/contact_finder.hpp"
#include "dynamics/pile/pile_layout.hpp"
#include "support/catch.hpp"
#include "support/model.hpp"

#include <set>

namespace ferretsim::testing {
namespace {

TEST_CASE("no colour holds a dynamic body twice, even one that touches a hundred others") {
    const Model model =
        modelOf(level({ground(), box("slab", {12, 1, 12}, {4.5, 0.5, 4.5}),
                       ball("ball", 0.5, {0, 1.5, 0}).with("repeat", repeat({10, 1, 10}, {1, 1, 1}))}));
    State state;
    reset(state, model);
    Workers workers(1);
    ContactFinder().find(model, state, 0.01, workers);
    IslandFinder finder;
    const std::span<const Island> islands = finder.find(model, state, 0.01);
    REQUIRE(islands.size() == 1);

    const Index width = GENERATE(1, 4, 16);
    PileLayout layout;
    layout.build(islands.front(), width);
    std::set<Index> contacts;
    const std::span<const Index> starts = layout.contacts().colourStarts;
    for (std::size_t colour = 0; colour + 1 < starts.size(); ++colour) {
        std::set<Index> nodes;
        for (const auto& slot :
             std::span(layout.contacts().slots)
                 .subspan(starts[colour] * width, (starts[colour + 1] - starts[colour]) * width)) {
            if (slot.link == noIndex)
                continue;
            CHECK(contacts.insert(slot.link).second);
            CHECK(nodes.insert(slot.nodeA).second);
            CHECK((slot.nodeB >= model.dynamicCount || nodes.insert(slot.nodeB).second));
        }
    }
    CHECK(contacts.size() == 1 + 100 + 2 * 90); // the ground, each ball on the slab, and its neighbours
}

} // namespace
} // namespace ferretsim::testing
