// Compounds, markers, winds and the timeline, as they are compiled.
#include "support/model.hpp"
#include "support/near.hpp"

#include <numbers>

namespace ferretsim::testing {
namespace {

/// Two unit cubes side by side, of 1000 and 3000 kg, so the centre of mass is at x = 0.25.
std::string beamWith(const std::string& keys = R"("sensor": false)") {
    return R"({"name": "beam", "material": {"density": 1000}, "shapes": [
                {"type": "box", "size": [1, 1, 1], "position": [-0.5, 0, 0]},
                {"type": "box", "size": [1, 1, 1], "position": [0.5, 0, 0], "name": "head", "sensor": true,
                 "material": {"density": 3000}}], )" +
           keys + '}';
}

constexpr const char* threeBalls =
    R"({"name": "ball", "shape": "sphere", "radius": 1, "mass": 2, "velocity": [1, 0, 3], "lockTranslation": ["y"],
        "repeat": {"count": [3, 1, 1], "step": [-5, 0, 0]}})";

Model compiled(const std::string& bodies, const std::string& rest = R"("sleep": true)") {
    Diagnostics warnings;
    return compile(parseLevel(R"({"bodies": [)" + bodies + "], " + rest + '}', "level.json", {}, warnings));
}

/// What the whole timeline leaves behind if nothing moves in between.
struct Played {
    Model model;
    Settings settings = model.initialSettings;
    std::vector<BodyState> states = model.initialBodies;

    explicit Played(Model compiledModel) : model(std::move(compiledModel)) {
        for (const Change& change : model.script.timeline)
            applyChange(change, model, settings, states);
    }

    [[nodiscard]] const BodyState& state(const std::string& name) const {
        return states[bodyNamed(model, name)];
    }
};

} // namespace

TEST_CASE("a compound's mass comes from each part's material") {
    const Model model = compiled(beamWith());
    CHECK(model.bodies[0].mass == near(4000, 1e-9));
    CHECK(model.initialBodies[0].position == near({0.25, 0, 0}, 1e-15));
    CHECK(model.bodies[0].inertia == near({4000 / 6.0, 4000 / 6.0 + 750, 4000 / 6.0 + 750}, 1e-9));
    CHECK((!model.colliders[0].sensor && model.colliders[1].sensor));
    CHECK(model.partNames.at(model.colliders[1].name) == "head");
    CHECK(compiled(beamWith(R"("type": "kinematic")")).initialBodies[0].position ==
          near({0.25, 0, 0}, 1e-15));
}

TEST_CASE("a chain of markers ends in the inertial frame of its body") {
    const Model model = compiled(beamWith(R"("position": [10, 0, 0])"), R"("markers": [
        {"name": "tip", "parent": "elbow", "position": [1, 0, 0]},
        {"name": "elbow", "parent": "beam", "position": [0, 0, 2], "rotation": {"axis": [0, 0, 1], "degrees": 90}},
        {"position": [1, 2, 3]}])");
    CHECK(model.markers[0].body == 0);
    CHECK(poseOf(model.initialBodies[0]) * model.markers[0].pose.position == near({10, 1, 2}, 1e-14));
    CHECK((model.markers[2].body == noIndex && model.markers[2].pose.position == Vec3{1, 2, 3}));
}

TEST_CASE("a wind selects by body, copy and part") {
    const Model model = compiled(beamWith() + ',' + threeBalls, R"("wind": [
        {}, {"bodies": ["ball"]}, {"bodies": ["ball_2", "beam"]}, {"shapes": ["head"]},
        {"bodies": ["ball"], "shapes": ["head"]}])");
    std::vector<std::string> selected;
    for (const WindSettings& wind : model.initialSettings.winds) {
        std::string& marks = selected.emplace_back();
        for (const Index body : model.listedBodies)
            for (Index i = 0; i < model.bodies[body].colliderCount; ++i)
                marks += model.windSelects(wind, model.colliders[model.bodies[body].firstCollider + i]) ? 'x'
                                                                                                        : '.';
    }
    CHECK(selected == std::vector<std::string>{"xxxxx", "..xxx", "xx..x", ".x...", "....."});
}

TEST_CASE("changes go by time and then as listed, and a component leaves the others alone") {
    const Played run(compiled(threeBalls, R"("wind": {"lift": 2}, "timeline": [
        {"time": 2, "set": {"bodies.ball_1.velocity.x": 7, "gravity.x": 1, "wind.maxSpeed": 10}},
        {"time": 2, "set": {"gravity.x": 2, "bodies.*_2.velocity": [4, 5, 6], "bodies.ball_0.enabled": false}},
        {"time": 1, "impulse": {"body": "ball", "impulse": [2, 2, 2]}},
        {"time": 3, "impulse": {"body": "ball_0", "impulse": [9, 9, 9]}}])"));
    CHECK(run.state("ball_0").velocity == Vec3{2, 0, 4});
    CHECK(run.state("ball_1").velocity == Vec3{7, 0, 4});
    CHECK(run.state("ball_2").velocity == Vec3{4, 0, 6});
    CHECK(run.settings.gravity == Vec3{2, -9.81, 0});
    CHECK((run.settings.winds[0].lift == 2 && !run.settings.winds[0].maxSpeedIsDefault));
}

TEST_CASE("a friction scope changes key by key, and its axis stays of unit length") {
    const Played run(compiled(threeBalls, R"("timeline": [{"time": 1, "set": {
        "bodies.ball_1.friction.scale": 2, "bodies.ball.friction.anisotropy": {"axis": [3, 0, 0], "across": 5},
        "bodies.ball_1.friction.anisotropy.axis.z": 4}}])"));
    const auto scopeOf = [&](const char* name) {
        return run.settings.bodies[bodyNamed(run.model, name)].friction;
    };
    CHECK((scopeOf("ball_1").scale == 2 && !scopeOf("ball_2").scale));
    CHECK(scopeOf("ball_1").anisotropy.value_or(Anisotropy{}).axis == near({0.6, 0, 0.8}, 1e-15));
    CHECK(scopeOf("ball_2").anisotropy == Anisotropy{{1, 0, 0}, 5});
}

TEST_CASE("a pose from the timeline is that of the level's frame") {
    const Played run(compiled(beamWith(R"("position": [1, 2, 3])"), R"("timeline": [{"time": 1, "set": {
        "bodies.beam.rotation": {"axis": [0, 0, 1], "degrees": 90}, "bodies.beam.position.y": 10}}])"));
    CHECK(run.states[0].position == near({1, 10.25, 3}, 1e-14));
    CHECK((poseOf(run.states[0]) * run.model.bodies[0].frame).rotation ==
          nearTurn({0, 0, std::numbers::sqrt2 / 2, std::numbers::sqrt2 / 2}, 1e-14));
}

TEST_CASE("an impulse off the centre spins a body about its free axes") {
    const Played run(compiled(beamWith(R"("lockRotation": ["y"])"), R"("timeline": [
        {"time": 0, "impulse": {"body": "beam", "impulse": [0, 400, 800], "point": [1.25, 0, 0]}}])"));
    CHECK(run.states[0].velocity == near({0, 0.1, 0.2}, 1e-15));
    CHECK(run.states[0].angularVelocity == near({0, 0, 400 / (4000 / 6.0 + 750)}, 1e-14));
}

} // namespace ferretsim::testing
