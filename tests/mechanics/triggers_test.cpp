#include "support/pick.hpp"
#include "support/scripts.hpp"

namespace ferretsim::testing {
namespace {

Json stopWhen(const std::string& condition) {
    return object({{"when", condition}, {"stop", true}});
}

/// It first lands after 0.45 s.
Json bouncingBall() {
    return level({ground(), ball("ball", 0.1, {0, 1.1, 0}).with("mass", 1)}, stuff(0, 0.8));
}

} // namespace

TEST_CASE("a trigger acts at the end of the first step in which it holds, plus its exact delay") {
    FOR_SEEDS(5);
    const double speed = pick(1, 3);
    const double delay = pick(0, 0.5);
    const Json trigger = setWhen("bodies.ball.x > 1", "bodies.ball.velocity.x", 0).with("delay", delay);
    CHECK(Run(withTimeline(adrift({speed, 0, 0}), {trigger}), 2).last("ball").position.x ==
          near(speed * (std::ceil(60 / speed) / 60 + delay), 1e-9));
}

TEST_CASE("a trigger repeats each time that it turns true, and its delays may overlap") {
    const Json kick = object({{"when", "time % 0.5 > 0.24"},
                              {"delay", 0.8},
                              {"impulse", object({{"body", "ball"}, {"impulse", up}})}});
    CHECK(Run(withTimeline(adrift(), {kick}), 3).last("ball").velocity.y == 1);
    CHECK(Run(withTimeline(adrift(), {kick.with("repeat", true)}), 3).last("ball").velocity.y == 4);
}

TEST_CASE("events can be combined with conditions, and counted") {
    const double fall = std::sqrt(2 / g);
    const auto stopsAt = [](const char* condition) {
        return stateAfter(modelOf(withTimeline(bouncingBall(), {stopWhen(condition)})), 600).time;
    };
    const auto stepEndAfter = [](double time) { return near(std::ceil(time * 60) / 60, 1e-12); };
    CHECK(stopsAt("events.touch.ball.ground") == stepEndAfter(fall));
    CHECK(stopsAt("events.touch.ball.ground and time > 1") == stepEndAfter(fall * 2.6));
    CHECK(stopsAt("count(events.touch.ball.ground) == 3") == stepEndAfter(fall * 3.88));
    CHECK(stopsAt("events.touch.ball.ground.value < 4") == stepEndAfter(fall * 2.6));
    CHECK(stopsAt("events.sleep.ball or time >= 0.25") == 0.25);
}

TEST_CASE("an event of time 0, or one that a trigger causes, is seen at the end of the next step") {
    const Json json =
        adrift().with("zones", Json::list({boxZone("home", -up - Vec3{1, 0, 1}, {1, 1, 1}, scale(1))}));
    const Model model =
        modelOf(withTimeline(json, {setWhen("events.enter.ball.home", "bodies.ball.position.x", 9),
                                    stopWhen("events.leave.ball.home")}));
    CHECK(stateAfter(model, 10).steps == 2);
}

TEST_CASE("a stop ends the run at its exact time, even where steps could be left out") {
    const Json json = withTimeline(adrift({1, 0, 0}), {object({{"time", 100.004}, {"stop", true}})});
    const Model model = modelOf(json.with("time", object({{"seconds", 200}})));
    ferretsim::Run run(model);
    CHECK(run.toEnd({}));
    CHECK(run.steps() == 6001);
    CHECK(run.state().bodies[0].position.x == near(100.004, 1e-12));
}

TEST_CASE("changes to other keys of the same thing do not undo each other, in whatever order they come") {
    FOR_SEEDS(6);
    const Json turned = flywheel().with("rotation", object({{"axis", up}, {"degrees", 0}}));
    const Json json = jointed(space({turned, ball("other", 0.1, up * 5)}),
                              {joint("Spring", "other").with("anchorOther", up * 6)})
                          .with("wind", object({{"drag", 0}}));
    const auto changes = std::to_array<std::pair<const char*, Json>>({{"friction.scale", 2},
                                                                      {"friction.anisotropy.axis.z", 4},
                                                                      {"friction.anisotropy.axis.x", 3},
                                                                      {"gravity.x", 1e-30},
                                                                      {"gravity.z", 2e-30},
                                                                      {"wind.lift", 3},
                                                                      {"wind.bodies", Json::list({"wheel"})},
                                                                      {"wind.maxSpeed", 7},
                                                                      {"joints.other.motorMode", "Position"},
                                                                      {"joints.other.stiffness", 5},
                                                                      {"bodies.wheel.rotation.axis", alongZ},
                                                                      {"bodies.wheel.rotation.radians", 1}});
    std::vector<Json> entries;
    for (const auto& [path, value] : changes) {
        const double time = pick(0, 0.4);
        entries.push_back(pick(0, 1) < 0.5 ? setAt(time, path, value)
                                           : setWhen("time > " + textOfNumber(time), path, value));
    }
    const Model model = modelOf(withTimeline(json, entries));
    const State state = stateAfter(model, 30);
    const Settings& settings = state.settings;
    CHECK(settings.friction.scale == 2);
    CHECK(settings.friction.anisotropy.value_or(Anisotropy{}).axis == near(Vec3{0.6, 0, 0.8}, 1e-15));
    CHECK(settings.gravity == Vec3{1e-30, 0, 2e-30});
    CHECK((settings.winds[0].lift == 3 && settings.winds[0].maxSpeed == 7));
    CHECK(!model.windSelects(settings.winds[0], colliderOf(model, "other")));
    CHECK((settings.joints[0].stiffness == 5 && settings.joints[0].damping == 10));
    CHECK(frameOf(model, state, bodyNamed(model, "wheel")).rotation == nearTurn(turn(alongZ, 1), 1e-12));
}

TEST_CASE("a trigger that leaves limits crossed ends the run") {
    const Json json = jointed(space({flywheel()}), {joint("Hinge", "wheel").with("limits", between(-1, 1))});
    CHECK_THROWS_WITH(Run(withTimeline(json, {setAt(0.1, "joints.wheel.limits[1]", 0),
                                              setWhen("time > 0.2", "joints.wheel.limits[0]", 0.5)}),
                          1),
                      mentions("low limit"));
}

} // namespace ferretsim::testing
