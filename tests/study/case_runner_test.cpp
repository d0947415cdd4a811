#include "state/checksum.hpp"
#include "study/case_runner.hpp"
#include "study/run.hpp"
#include "support/model.hpp"
#include "support/near.hpp"
#include "support/pick.hpp"

namespace ferretsim::testing {
namespace {

/// Puts each case's checksum, or its error, in its place.
class ListDriver final : public CaseDriver {
public:
    ListDriver(const std::vector<Json>& levels, std::vector<std::string>& outcomes)
        : levels_(levels), outcomes_(outcomes) {}

    const Level& prepare(std::int64_t index) override {
        Diagnostics warnings;
        return level_ = parseLevel(levels_[index].text(), "level.json", {}, warnings);
    }

    std::span<Observer* const> start(const Model& model) override {
        model_ = &model;
        return {};
    }

    void finish(std::int64_t index, const std::string& error, const State* state) override {
        outcomes_[index] += state == nullptr ? error : checksumOf(*model_, *state);
    }

private:
    const std::vector<Json>& levels_;
    std::vector<std::string>& outcomes_;
    Level level_;
    const Model* model_ = nullptr;
};

/// Pucks and dice in any number, with their own clocks, some nudged between two steps.
Json unlikeCase(Pick& pick) {
    std::vector<Json> bodies{ground(), puck("puck", pick(0, 3), 3)};
    for (int i = 0, dice = static_cast<int>(pick(0, 4)); i < dice; ++i)
        bodies.push_back(box(numbered("die", i), {0.1, 0.1, 0.1}, {0.03 * i, 0.2 + 0.2 * i, 0})
                             .with("angularVelocity", pick.vector(-9, 9)));
    const Json nudge =
        object({{"time", pick(0, 2)}, {"impulse", object({{"body", "puck"}, {"impulse", up}})}});
    return level(bodies, stuff(pick(0.1, 1), pick(0, 0.6)))
        .with("time", object({{"seconds", pick(0, 1.5)},
                              {"rate", pick(40, 90)},
                              {"substeps", static_cast<int>(pick(1, 6))}}))
        .with("timeline", Json::list({nudge}));
}

TEST_CASE("cases that share lanes and threads end as each does alone, beside cases that fail") {
    FOR_SEEDS(2);
    std::vector<Json> levels(40);
    for (Json& each : levels)
        each = unlikeCase(pick);
    levels[0] = level({ball("bad", -1, zero)});
    levels[17] = level({ball("wild", 1, zero).with("mass", 1).with("force", up * 1e308)})
                     .with("time", object({{"seconds", 9}}));

    std::vector<std::string> outcomes(levels.size());
    CaseRunner runner([&] { return std::make_unique<ListDriver>(levels, outcomes); },
                      {.threads = GENERATE(1, 3)});
    REQUIRE(runner.run(0, 25));
    REQUIRE(runner.run(25, 40));
    CHECK_THAT(outcomes[0], mentions("radius"));
    CHECK_THAT(outcomes[17], mentions("'wild' stopped being finite"));
    for (std::size_t i = 1; i < levels.size(); ++i) {
        if (i == 17)
            continue;
        const Model model = modelOf(levels[i]);
        ferretsim::Run alone(model);
        alone.toEnd({});
        CHECK(outcomes[i] == checksumOf(model, alone.state()));
    }
}

} // namespace
} // namespace ferretsim::testing
