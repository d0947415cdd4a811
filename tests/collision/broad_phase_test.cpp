#include "simulation/simulation.hpp"
#include "support/model.hpp"
#include "support/pick.hpp"

namespace ferretsim::testing {
namespace {

using ColliderPairs = std::vector<std::pair<Index, Index>>;

ColliderPairs overlappingBounds(const Model& model, const State& state) {
    const std::vector<Bounds>& bounds = state.proximity.bounds;
    ColliderPairs pairs;
    for (Index a = 0; a < model.dynamicCount; ++a)
        for (Index b = a + 1; b < bounds.size(); ++b)
            if (overlap(bounds[a], bounds[b]))
                pairs.emplace_back(a, b);
    return pairs;
}

TEST_CASE("the pairs are always those whose bounds overlap, and no contact is lost") {
    FOR_SEEDS(3);
    std::vector<Json> bodies{ground()};
    for (int i = 0; i < 60; ++i)
        bodies.push_back(ball(numbered("ball", i), pick(0.1, 0.45), gridPoint(i, 4, 4) + up)
                             .with("velocity", pick.vector(-4, 4)));
    const Model model = modelOf(level(bodies, stuff(0.3, 0.7)));
    Simulation simulation(model);
    for (int step = 0; step < 90; ++step) {
        simulation.step();
        const State& state = simulation.state();
        ColliderPairs pairs;
        std::size_t contacts = 0;
        for (const Pair& pair : state.pairs) {
            pairs.emplace_back(pair.colliderA, pair.colliderB);
            contacts += pair.contact == noIndex ? 0 : 1;
        }
        REQUIRE(pairs == overlappingBounds(model, state));
        REQUIRE(contacts + state.freeContacts.size() == state.contacts.size());
    }
}

} // namespace
} // namespace ferretsim::testing
