#include "support/catch.hpp"
#include "support/draws.hpp"
#include "support/peeling.hpp"

namespace ferretsim::testing {
namespace {

TEST_CASE("peeling takes each branch off a ring, from its leaves inwards, and leaves the ring") {
    Draws draws(GENERATE(range(1, 20)));
    const auto ring = static_cast<Index>(draws.between(3, 8));
    const Index nodes = ring + static_cast<Index>(draws.between(0, 40));
    std::vector<Peeling::Edge> edges(nodes);
    for (Index node = 0; node < nodes; ++node)
        edges[node] = {node, node < ring ? (node + 1) % ring : static_cast<Index>(draws.between(0, node))};

    Peeling peeling;
    const std::span<const Peeling::Peeled> peeled = peeling.peel(nodes, edges);
    CHECK(countOf(peeled) == nodes - ring);
    std::vector<bool> isOff(nodes);
    for (const auto [edge, leaf, stem] : peeled) {
        CHECK(leaf >= ring);
        CHECK(edges[edge].a == leaf);
        CHECK(edges[edge].b == stem);
        CHECK_FALSE(isOff[stem]);
        isOff[leaf] = true;
    }
}

TEST_CASE("a free chain is peeled to its middle, and a hung one to the ground") {
    constexpr Index nodes = 7;
    std::vector<Peeling::Edge> edges;
    for (Index node = 1; node < nodes; ++node)
        edges.push_back({node - 1, node});
    Peeling peeling;
    CHECK(abs(peeling.peel(nodes, edges).back().stem - 3.0) <= 1);

    edges.push_back({0, nodes});
    const std::span<const Peeling::Peeled> hung = peeling.peel(nodes, edges);
    CHECK(hung.size() == edges.size());
    CHECK(hung.back().stem == nodes);
}

} // namespace
} // namespace ferretsim::testing
