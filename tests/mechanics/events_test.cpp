#include "gauges/table.hpp"
#include "state/checksum.hpp"
#include "support/pick.hpp"
#include "support/run.hpp"

#include <map>

namespace ferretsim::testing {

namespace {

struct Happening {
    double time = 0;
    std::string what; ///< such as "touch ball ground"
    double value = 0;

    auto operator<=>(const Happening&) const = default;
};

using Words = std::vector<std::string>;

std::vector<Happening> eventsOf(const Json& json, double seconds) {
    Diagnostics warnings;
    const Level level = parseLevel(json.text(), "level.json", {}, warnings);
    const Model model = compile(level);
    const RowReader reader = eventsTable().select(level, {});
    Rows rows(eventsTable().layout);
    Simulation simulation(model);
    simulation.keepHistory();
    reader.addRows({model, simulation.state()}, rows);
    while (simulation.state().time < seconds) {
        simulation.step();
        reader.addRows({model, simulation.state()}, rows);
    }
    std::vector<Happening> events(rows.size());
    for (std::size_t row = 0; row < rows.size(); ++row) {
        events[row] = {rows.time(row), "", rows.numbers(row)[0]};
        for (const std::string_view key : rows.keys(row))
            events[row].what.append(key.empty() || events[row].what.empty() ? "" : " ").append(key);
    }
    CHECK(std::ranges::is_sorted(events, {}, &Happening::time));
    return events;
}

Words wordsOf(const std::vector<Happening>& events) {
    Words words(events.size());
    std::ranges::transform(events, words.begin(), &Happening::what);
    return words;
}

Json gate(const Vec3& size, const Vec3& position) {
    return box("gate", size, position).with("type", "static").with("sensor", true);
}

Json bullet(double speed) {
    return ball("bullet", 0.01, zero).with("velocity", {speed, 0, 0});
}

std::vector<Json> tumblingHeap(Pick& pick) {
    std::vector<Json> bodies{ground()};
    for (int i = 0; i < 45; ++i)
        bodies.push_back(box(numbered("b", i), {0.4, 0.3, 0.2}, gridPoint(i, 3, 3) * 0.55 + up * 0.3)
                             .with("rotation", pick.rotation()));
    return bodies;
}

} // namespace

TEST_CASE("a ball falls through a sensor, lands and sleeps") {
    FOR_SEEDS(5);
    const double height = pick(3, 5);
    const auto fallTo = [&](double y) { return std::sqrt(2 * (height - y) / g); };
    const auto events =
        eventsOf(level({ground(), gate({2, 0.5, 2}, {0, 2, 0}), ball("ball", 0.1, {0, height, 0})}), 2);
    REQUIRE(wordsOf(events) ==
            Words{"enter ball gate", "leave ball gate", "touch ball ground", "sleep ball"});
    CHECK(events[0].time == near(fallTo(2.35), 5e-4));
    CHECK(events[1].time == near(fallTo(1.65), 5e-4));
    CHECK(events[2].time == near(fallTo(0.1), 1e-5));
    CHECK(events[2].value == near(g * fallTo(0.1), 1e-3));
    CHECK(events[3].time == near(fallTo(0.1) + 0.5, 2.0 / 60));
}

TEST_CASE("a bullet that crosses a sheet, bounces and comes back within one step is seen throughout") {
    const Json wall = box("wall", {0.1, 2, 2}, {1.06, 0, 0}).with("type", "static");
    const auto events =
        eventsOf(space({bullet(120), gate({0.002, 1, 1}, {0.5, 0, 0}), wall}, stuff(0, 1)), 0.01);
    REQUIRE(wordsOf(events) == Words{"enter bullet gate", "leave bullet gate", "touch bullet wall",
                                     "part bullet wall", "enter bullet gate", "leave bullet gate"});
    CHECK(events[0].time == near(0.489 / 120, 1e-6));
    CHECK(events[2].time == near(1.0 / 120, 1e-6));
    CHECK(events[2].value == near(120, 1e-6));
    CHECK(events[5].time == near(1.511 / 120, 2e-6));
}

TEST_CASE("a thin zone sees what crosses it, and not what passes close by") {
    FOR_SEEDS(10);
    const double speed = pick(50, 900);
    const double x = pick(1, 4);
    const Json zones = Json::list({boxZone("line", {x, -1, -1}, {x + 0.001, 1, 1}, Json()),
                                   boxZone("aside", {1, 0.011, -1}, {4, 1, 1}, Json())});
    const auto events = eventsOf(space({bullet(speed)}).with("zones", zones), 0.1);
    REQUIRE(wordsOf(events) == Words{"enter bullet line", "leave bullet line"});
    CHECK(events[0].time == near((x - 0.01) / speed, 1e-6));
}

TEST_CASE("a kinematic body trips a sensor") {
    const Json lift = box("lift", {1, 1, 1}, zero).with("type", "kinematic").with("velocity", up * 2.0);
    const auto events = eventsOf(level({lift, gate({2, 0.2, 2}, {0, 1.61, 0})}), 2);
    REQUIRE(wordsOf(events) == Words{"enter lift gate", "leave lift gate"});
    CHECK(events[0].time == near(0.505, 1e-4));
}

TEST_CASE("sliding and rolling over a plane or a heightfield is one touch") {
    const Json row = Json::list(std::vector<Json>(60, 0));
    const Json field = object({{"type", "heightfield"},
                               {"heights", Json::list(std::vector<Json>(10, row))},
                               {"spacing", Json::list({0.3, 0.3})}});
    const Json floor = GENERATE_COPY(ground(), body("ground", field, zero));
    const Json mover = GENERATE(ball("mover", 0.1, {0, 0.1, 0}), box("mover", {0.4, 0.2, 0.4}, {0, 0.1, 0}));
    const Json json = level({floor, mover.with("velocity", {4, 0, 0.3})}, stuff(0.1));
    CHECK(wordsOf(eventsOf(json, 1.5)) == Words{"touch mover ground"});
}

TEST_CASE("nothing parts in a pile that stands") {
    std::vector<Json> bodies{ground()};
    for (int storey = 0; storey < 9; ++storey)
        for (int i = 0; i < 9 - storey; ++i)
            bodies.push_back(
                box(numbered("b", storey * 9 + i), {1, 1, 1}, {1.1 * (i + storey / 2.0), storey + 0.5, 0}));
    const auto events = eventsOf(level(bodies).with("sleep", false), 2);
    CHECK(events.size() == 9 + 2 * 36);
    CHECK(events.back().time == 0);
}

TEST_CASE("events follow the timeline at its own times") {
    const auto enabling = [](double time, bool enabled) {
        return object({{"time", time}, {"set", object({{"bodies.ground.enabled", enabled}})}});
    };
    const Json json =
        level({ground(), puck("puck", 0)}).with("timeline", Json::list({enabling(1.005, false)}));
    const auto events = eventsOf(json, 1.1);
    REQUIRE(wordsOf(events) == Words{"touch puck ground", "sleep puck", "wake puck", "part puck ground"});
    CHECK(events[2].time == 1.005);
    CHECK(events[3].time == 1.005);
}

TEST_CASE("a heap's events alternate, and do not depend on the order of its list") {
    FOR_SEEDS(2);
    std::vector<Json> bodies = tumblingHeap(pick);
    auto events = eventsOf(level(bodies, stuff(0.5, 0.3)), 1.5);
    std::map<std::string, bool> touching;
    for (const Happening& event : events) {
        const std::string kind = event.what.substr(0, event.what.find(' '));
        if (kind == "touch" || kind == "part")
            REQUIRE(std::exchange(touching[event.what.substr(kind.size())], kind == "touch") ==
                    (kind == "part"));
    }
    CHECK(touching.size() > 45);

    std::ranges::reverse(bodies);
    auto reversed = eventsOf(level(bodies, stuff(0.5, 0.3)), 1.5);
    std::ranges::sort(events);
    std::ranges::sort(reversed);
    CHECK((events == reversed));
}

TEST_CASE("looking for events does not change the motion") {
    Pick pick(1);
    const Json shove =
        object({{"time", 0.41}, {"impulse", object({{"body", "b3"}, {"impulse", up * 50.0}})}});
    const Model model = modelOf(level(tumblingHeap(pick)).with("timeline", Json::list({shove})));
    Simulation watched(model);
    Simulation unwatched(model);
    watched.keepHistory();
    for (int step = 0; step < 60; ++step) {
        watched.step();
        unwatched.step();
    }
    CHECK(checksumOf(model, watched.state()) == checksumOf(model, unwatched.state()));
}

} // namespace ferretsim::testing
