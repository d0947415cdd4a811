#include "support/run.hpp"

namespace ferretsim::testing {
namespace {

/// Runs a level of the repository, which must read without a warning, to its end unless told otherwise.
Run runExample(const std::string& name, std::optional<double> seconds = {}) {
    Diagnostics warnings;
    const Level example = loadLevel(FERRETSIM_SOURCE_DIR "/levels/" + name + ".json", {}, warnings);
    INFO(warnings.text());
    CHECK(warnings.warningCount() == 0);
    CHECK(!example.description.empty());
    return {compile(example), seconds.value_or(example.time.seconds)};
}

auto stopsAfter(double speed, double mu) {
    const double distance = square(speed) / (2 * mu * g);
    return near(distance, 1e-3 * distance);
}

TEST_CASE("the greased puck example") {
    const Run run = runExample("greased-puck", 0.5);
    CHECK(run.last("normal").velocity.x == near(1.6456, 1e-6));
    CHECK(run.last("greased").velocity.x == near(3.88228, 1e-6));
}

TEST_CASE("the icy room example") {
    const Run run = runExample("icy-room");
    CHECK(run.last("onIce").position.x == stopsAfter(2, 0.05 * 0.48));
    CHECK(run.last("onRug").position.x == stopsAfter(2, 0.8 * 0.48));
    CHECK(run.last("studded").position.x == stopsAfter(2, 0.48));
}

TEST_CASE("the skate example") {
    const Run run = runExample("skate");
    CHECK(run.at("skate", 1).velocity.z == near(0, 0.01));
    CHECK(run.last("skate").velocity.x > 2.5);
    CHECK(run.last("block").velocity == near(normalized(Vec3{1, 0, 1}) * (sqrt(18.0) - 0.016 * g * 3), 1e-3));
}

TEST_CASE("the rolling ball example") {
    const Run run = runExample("rolling-ball");
    CHECK(run.last("rolled").position.x == stopsAfter(1, 5.0 / 7 * 0.05));
    CHECK(run.last("slid").velocity.x == near(5.0 / 7, 1e-3));
}

TEST_CASE("the spinning top example") {
    const Run run = runExample("spinning-top");
    CHECK(run.at("top", 4).spin.y == near(20 - 4 * 4.905, 0.01));
    CHECK(run.last("top").spin.y == near(0, 1e-6));
    CHECK(run.last("polished").spin.y == near(20, 1e-6));
}

TEST_CASE("the Roblox materials example") {
    const Run run = runExample("roblox-materials");
    const auto onConcrete = [](double friction, double weight) {
        return (0.7 * 0.3 + friction * weight) / (0.3 + weight);
    };
    CHECK(run.last("ice").position.x == stopsAfter(3, onConcrete(0.02, 3)));
    CHECK(run.last("wood").position.x == stopsAfter(3, onConcrete(0.48, 1)));
    CHECK(run.last("soap").position.x == stopsAfter(3, onConcrete(0.1, 10)));
}

TEST_CASE("the material file example") {
    const Run run = runExample("material-file");
    const auto rebound = [](const Sample& s) { return s.time > 0.46 ? s.position.y - 0.05 : 0; };
    CHECK(run.last("steelBlock").position.x == stopsAfter(3, 0.3));
    CHECK(run.last("rubberBlock").position.x == stopsAfter(3, 0.7));
    CHECK(run.most("steelBall", rebound) == near(0.25, 2e-3));
    CHECK(run.most("rubberBall", rebound) == near(0.64, 2e-3));
}

TEST_CASE("the pyramid example") {
    const Run run = runExample("pyramid", 0.25);
    CHECK(run.model().dynamicCount == 5050);
    CHECK(run.last("row99_0").position == near(up * 99.5, 0.05));
}

} // namespace
} // namespace ferretsim::testing
