#include "support/catch.hpp"
#include "support/workers.hpp"

#include <stdexcept>

namespace ferretsim::testing {
namespace {

TEST_CASE("workers visit every item once") {
    Workers workers(GENERATE(1, 2, 7));
    for (const Index count : {0U, 1U, 15U, 16U, 1001U}) {
        std::vector<int> visits(count);
        const auto visit = [&](Index begin, Index end) {
            for (Index i = begin; i < end; ++i)
                ++visits[i];
        };
        for (int repeat = 0; repeat < 50; ++repeat) {
            workers.forEvenRanges(count, 8, visit);
            workers.forUnevenRanges(count, 8, [&](Index, Index begin, Index end) { visit(begin, end); });
        }
        CHECK(visits == std::vector<int>(count, 100));
    }
}

TEST_CASE("an exception in a worker reaches the caller, and the workers go on") {
    Workers workers(3);
    const auto failInShare2 = [](Index share) {
        if (share == 2)
            throw std::runtime_error("share 2");
    };
    CHECK_THROWS_WITH(workers.forShares(3, failInShare2), "share 2");
    std::atomic<Index> sum = 0;
    workers.forShares(3, [&](Index share) { sum += share; });
    CHECK(sum == 3);
}

} // namespace
} // namespace ferretsim::testing
