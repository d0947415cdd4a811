#include "support/air.hpp"
#include "support/joints.hpp"

namespace ferretsim::testing {
namespace {

/// A level of the repository, which must read without a warning.
Level exampleNamed(const std::string& name) {
    Diagnostics warnings;
    Level example = loadLevel(FERRETSIM_SOURCE_DIR "/levels/" + name + ".json", {}, warnings);
    INFO(warnings.text());
    CHECK(warnings.warningCount() == 0);
    CHECK(!example.description.empty());
    return example;
}

/// To its end unless told otherwise.
Run runExample(const std::string& name, std::optional<double> seconds = {}) {
    const Level example = exampleNamed(name);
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

/// When something first held of a body; infinity if it never did.
template <class Condition>
double firstTime(const Run& run, const std::string& name, const Condition& holds) {
    return -run.most(name, [&](const Sample& s) { return holds(s) ? -s.time : -infinity; });
}

/// Of a body's own y axis from the vertical, in radians; positive towards +x.
double leanOf(const Sample& sample) {
    const Vec3 axis = rotate(sample.rotation, up);
    return std::atan2(axis.x, axis.y);
}

TEST_CASE("the plank example") {
    const Run run = runExample("plank");
    // The air overtakes it at u, with u′ = −k·(u² − settled²).
    const double k = halfRho * 1.5 / 1.5;
    const double settled = sqrt(0.48 * g / k);
    for (const double time : {0.25, 1.0, 3.0}) {
        const double u = settled / std::tanh(k * settled * time + std::atanh(settled / 8));
        CHECK(run.at("plank", time).velocity == near({0, 0, 8 - u}, 5e-3));
    }
    CHECK(run.last("plank").rotation == nearTurn({}, 1e-4));
}

TEST_CASE("the marble run example") {
    const Run run = runExample("marble-run");
    const auto turnsAbout = [&](const Vec3& axis, double low, double high) {
        double angle = 0;
        const std::vector<Sample> samples = run.of("marble");
        for (std::size_t i = 1; i < samples.size(); ++i) {
            const Vec3 from = onGround(samples[i - 1].position) - axis;
            const Vec3 to = onGround(samples[i].position) - axis;
            if (low < samples[i].position.y && samples[i].position.y < high) {
                angle += std::atan2(cross(to, from).y, dot(from, to));
            }
        }
        return angle / (2 * pi);
    };
    CHECK(turnsAbout({0.15, 0, 0}, 0.42, 1) > 2);
    CHECK(turnsAbout(zero, 0.14, 0.36) == near(2, 0.1));
    const Sample end = run.last("marble");
    CHECK(onGround(end.position) == near({0.15, 0, 0.1}, 0.11));
    CHECK(end.position.y == near(0.014, 1e-4));
    CHECK(end.velocity == near(zero, 1e-3));
}

TEST_CASE("the curling example") {
    const Run run = runExample("curling");
    CHECK(run.last("plain").position.x == stopsAfter(2.5, 0.012));
    CHECK(run.last("swept").position - run.last("plain").position == near({2, 0, 2}, 0.01));
    CHECK(run.last("swept").velocity == near(zero, 1e-6));
}

TEST_CASE("the dominoes example") {
    const Run run = runExample("dominoes");
    double previous = 1;
    for (int i = 0; i < 20; ++i) {
        const std::string name = numbered("domino_", i);
        CAPTURE(name);
        const double fell = firstTime(run, name, [](const Sample& s) { return leanOf(s) > 0.5; });
        CHECK(fell > previous);
        CHECK(leanOf(run.last(name)) > 1.2);
        CHECK(run.last(name).velocity == near(zero, 1e-3));
        previous = fell;
    }
    CHECK(leanOf(run.last("domino_19")) == near(pi / 2, 0.01));
}

TEST_CASE("the falling leaf example") {
    const Run run = runExample("falling-leaf");
    CHECK(run.at("flat", 2).velocity == near(up * -terminalSpeed(0.0004, 0.08 * 0.05), 1e-3));
    CHECK(onGround(run.at("flat", 2).position) == zero);
    CHECK(run.most("curled", [](const Sample& s) { return abs(s.position.x); }) > 0.1);
    const double rockedOver = firstTime(run, "curled", [](const Sample& s) { return leanOf(s) > 0.1; });
    const double rockedBack =
        firstTime(run, "curled", [&](const Sample& s) { return s.time > rockedOver && leanOf(s) < -0.1; });
    CHECK(rockedBack < 2);
    CHECK(run.last("flat").position.y == near(0.0002, 1e-4));
    CHECK(run.last("curled").position.y == near(0.0002, 1e-4));
}

TEST_CASE("the conveyor example") {
    const Run run = runExample("conveyor");
    for (const char* parcel : {"parcel_0", "parcel_1", "parcel_2"}) {
        CHECK(run.at(parcel, 0.2).velocity.x == near(0.48 * g * 0.2, 1e-3));
        CHECK(run.at(parcel, 1).velocity == near({1, 0, 0}, 1e-6));
        CHECK(run.last(parcel).position.x > 4);
        CHECK(run.last(parcel).position.y < 0.55);
    }
    CHECK(run.last("can").velocity == near({1.0 / 3, 0, 0}, 1e-3));
    CHECK(run.last("can").spin == near({0, 0, 2.0 / 3 / 0.04}, 0.02));
}

TEST_CASE("the door example") {
    const auto got =
        measuresOf(exampleNamed("door"), {"joints.hinge.position@1", "max(joints.hinge.position)",
                                          "joints.hinge.velocity@5", "joints.hinge.position"});
    const double inertia = 30 * (0.9 * 0.9 / 3 + 0.04 * 0.04 / 12);
    CHECK(got[0] == near(1 - inertia / 40 / 2, 1e-3));
    CHECK(got[1] == near(pi / 2, 1e-3));
    CHECK(got[2] == near(-0.5, 1e-6));
    CHECK(got[3] == near(0, 1e-6));
}

TEST_CASE("the bridge example") {
    const auto got =
        measuresOf(exampleNamed("bridge"), {"joints.pin0.force@0.9", "events.break.pin*", "bodies.crate.y"});
    // Each plank is steeper than the last by 0.12, which is its weight over the horizontal pull.
    CHECK(got[0] == near(10 * g * std::hypot(1 / 0.12, 3.5), 5));
    CHECK(got[1] == near(1.1, 0.1));
    CHECK(got[2] < 0.5);
}

TEST_CASE("the cart example") {
    const Run run = runExample("cart");
    CHECK(run.at("chassis", 1).velocity == near({30.0 / 32, 0, 0}, 1e-3));
    CHECK(run.last("chassis").velocity == near({2, 0, 0}, 1e-3));
}

TEST_CASE("the wrecking ball example") {
    const auto got = measuresOf(exampleNamed("wrecking-ball"),
                                {"max(bodies.ball.speed)", "events.touch.ball.block",
                                 "mean(bodies.block.y@4)", "max(energy.total)", "energy.total@0"});
    CHECK(got[0] == near(sqrt(2 * g * 4.4), 0.05));
    CHECK(got[1] < 1.5);
    CHECK(got[2] < 0.7);
    CHECK(got[3] == near(got[4], 1e-3 * got[4]));
}

TEST_CASE("the double pendulum example") {
    for (const double energy :
         measuresOf(exampleNamed("double-pendulum"), {"min(energy.total)", "max(energy.total)"}))
        CHECK(energy == near(0, 0.005 * 2 * g));
}

TEST_CASE("the flag example") {
    const Run run = runExample("flag");
    // It streams downwind, which is 7° off x, with its centre half its length from the pole.
    const Vec3 flying = run.at("flag", 2.5).position;
    CHECK(flying == near({0.5 * 8 / sqrt(65.0), 2.6, 0.5 / sqrt(65.0)}, 0.05));
    CHECK(length(onGround(run.last("flag").position)) < 0.3);
    CHECK(run.last("flag").position.y < 2.5);
    CHECK(run.last("flag").position.y > 2.3 - 0.5);
}

TEST_CASE("the jelly example") {
    const Run run = runExample("jelly");
    const double sag = 1000 * g * square(0.2) / (3 * 20000);
    CHECK(run.last("jelly").position == near(up * (1 - sag), 0.03 * sag));
    CHECK(run.most("jelly", [](const Sample& s) { return 1 - s.position.y; }) > 1.5 * sag);
}

} // namespace
} // namespace ferretsim::testing
