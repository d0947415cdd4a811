#include "gauges/gauge.hpp"
#include "level/load.hpp"
#include "model/compile.hpp"
#include "observe/measure.hpp"
#include "study/run.hpp"
#include "support/near.hpp"
#include "support/parts.hpp"
#include "support/pick.hpp"

namespace ferretsim::testing {

namespace {

Level levelLasting(const Json& json, double seconds) {
    Diagnostics diagnostics;
    return parseLevel(json.with("time", object({{"seconds", seconds}})).text(), "level.json", {},
                      diagnostics);
}

std::optional<double> runWith(Measure& measure, const Level& level) {
    const Model model = compile(level);
    measure.start(model.clock);
    Run(model).toEnd(std::array<Observer*, 1>{&measure});
    return measure.value();
}

std::optional<double> measured(const Level& level, const std::string& text) {
    Measure measure(level, text);
    return runWith(measure, level);
}

double numberOf(const Level& level, const std::string& text) {
    return measured(level, text).value_or(infinity);
}

Json thrown(double height, double speed) {
    return level({ground(), ball("low", 0.1, {0, height, 0}).with("velocity", {3, speed, 0}),
                  ball("high", 0.1, {9, 60, 0})});
}

} // namespace

TEST_CASE("measures of a throw agree with the parabola") {
    FOR_SEEDS(5);
    const double speed = pick(2, 4);
    const double end = pick(0.9, 1);
    const Level level = levelLasting(thrown(20, speed), end);
    CHECK(numberOf(level, "bodies.low.x") == near(3 * end, 1e-9));
    CHECK(numberOf(level, "bodies[1].Velocity.y") == near(speed - g * end, 1e-9));
    CHECK(numberOf(level, "bodies.low.speed@0") == near(std::hypot(3, speed), 1e-12));
    CHECK(numberOf(level, "bodies.low.vy@0.123") == near(speed - g * 0.123, 1e-9));
    CHECK(numberOf(level, "max(bodies.low.y)") == near(20 + speed * speed / (2 * g), g / 8 / 3600));
    CHECK(numberOf(level, "mean(bodies.low.vy)") == near(speed - g * end / 2, 1e-9));
    CHECK(numberOf(level, "when(bodies.low.vy < 0)") == near(speed / g, 1e-9));
    CHECK(numberOf(level, "min(bodies.*.y@0)") == 20);
    CHECK(numberOf(level, "bodies.ground.y") == 0);
    CHECK_FALSE(measured(level, "when(bodies.*.z > 1)"));
}

TEST_CASE("a measure serves again when the bodies have changed places") {
    Measure measure(levelLasting(thrown(20, 0), 0), "max(bodies.low.y)");
    for (const double height : {900.0, 20.0, 70.0})
        CHECK(runWith(measure, levelLasting(thrown(height, 0), 0)) == height);
}

TEST_CASE("the energy table of a spinning box") {
    FOR_SEEDS(3);
    const Vec3 size{1, 2, 3};
    const Vec3 position = pick.vector(-5, 5);
    const Vec3 velocity = pick.vector(-2, 2);
    const Vec3 turning = pick.vector(-2, 2);
    const Quat rotation = pick.rotation();
    const Level start = levelLasting(level({box("box", size, position)
                                                .with("mass", 3)
                                                .with("gravityScale", 0.5)
                                                .with("rotation", rotation)
                                                .with("velocity", velocity)
                                                .with("angularVelocity", turning)}),
                                     0);
    const Vec3 spin = axesOf(rotation) * scaled(boxInertia(3, size), unrotate(rotation, turning));
    const double kinetic = (3 * lengthSquared(velocity) + dot(spin, turning)) / 2;
    CHECK(numberOf(start, "energy.kinetic") == near(kinetic, 1e-9));
    CHECK(numberOf(start, "energy.total") == near(kinetic + 1.5 * g * position.y, 1e-9));
    CHECK(numberOf(start, "energy.pz") == near(3 * velocity.z, 1e-9));
    CHECK(numberOf(start, "energy.ly") == near((cross(position, velocity) * 3.0 + spin).y, 1e-9));
}

TEST_CASE("a contact is measured from the side that is named first") {
    const Level sliding = levelLasting(level({ground(), puck(), puck("other", 0, 5)}), 0.2);
    CHECK(numberOf(sliding, "contacts.puck.ground.normalForce") == near(g, 1e-3));
    CHECK(numberOf(sliding, "max(contacts.*.ground.frictionForce@0.1)") == near(g / 2, 1e-3));
    CHECK(numberOf(sliding, "contacts.puck.ground.ny") == 1);
    CHECK(numberOf(sliding, "contacts.ground.puck.ny") == -1);
    CHECK_FALSE(measured(sliding, "contacts.puck.other.depth"));
}

TEST_CASE("a measure that is not one number of this run is refused") {
    const Level level = levelLasting(thrown(20, 0), 1);
    CHECK_THROWS_WITH(measured(level, "bodies.*.y"), mentions("max()"));
    CHECK_THROWS_WITH(measured(level, "bodies.lwo.y"), mentions("\"low\""));
    CHECK_THROWS_WITH(measured(level, "bodies.low.mass"), mentions("speed"));
    CHECK_THROWS_WITH(measured(level, "bodies.low"), mentions("bodies.NAME.COLUMN"));
    CHECK_THROWS_WITH(measured(level, "bodies.low.y@1.001"), mentions("ends before"));
    CHECK_THROWS_WITH(measured(level, "bodies.low.y@1e300"), mentions("ends before"));
    CHECK_THROWS_WITH(measured(level, "weather.rain"), mentions("no table"));
}

TEST_CASE("measures over any stretch of a throw agree with its integrals") {
    FOR_SEEDS(10);
    const double speed = pick(3, 6);
    const double from = pick(0, 0.25);
    const double to = pick(0.7, 1);
    const Level level = levelLasting(thrown(20, speed), 1);
    const auto over = [&](const std::string& text) {
        return numberOf(level, text + '@' + numberText(from) + ".." + numberText(to));
    };
    const auto rise = [&](double time) { return speed * time - g * time * time / 2; };
    CHECK(over("integral(bodies.low.vy)") == near(rise(to) - rise(from), 1e-9));
    CHECK(over("mean(time)") == near((from + to) / 2, 1e-12));
    CHECK(over("(max(bodies.low.x) - min(bodies.low.x))") == near(3 * (to - from), 1e-9));
    CHECK(over("rms(time)") == near(std::sqrt((to * to + to * from + from * from) / 3), 1e-4));
    CHECK(over("argmax(bodies.low.y)") == near(speed / g, 1.0 / 120 + 1e-9));
    CHECK(over("when(bodies.low.x > 0)") == near(from, 1e-12));
    CHECK(over("integral(bodies.low.ay)") == near(-g * (to - from), 1e-9));
}

TEST_CASE("when interpolates each comparison of a condition, row by row") {
    const Level level = levelLasting(thrown(20, 0), 1);
    CHECK(numberOf(level, "when(time > 0.101 and bodies.low.x > 0.315)") == near(0.105, 1e-12));
    CHECK(numberOf(level, "when(time > 0.101 or bodies.low.x > 0.315)") == near(0.101, 1e-12));
    CHECK(numberOf(level, "when(not (time < 0.101 or bodies.low.x < 0.315))") == near(0.105, 1e-12));
    CHECK(numberOf(level, "when(bodies.low.x >= 1.01 - time)") == near(0.2525, 1e-12));
    CHECK(numberOf(level, "when(bodies.*.x > 1 and bodies.*.vx > 0)") == near(1.0 / 3, 1e-12));
    CHECK(numberOf(level, "when(min(bodies.*.x) > 0.71)") == near(0.71 / 3, 1e-12));
    CHECK(numberOf(level, "when(bodies.low.x >= 0)") == 0);
    CHECK_FALSE(measured(level, "when(bodies.low.z > 0)"));
}

TEST_CASE("paths with the same pattern speak of the same row, at any time") {
    const Level level = levelLasting(thrown(20, 0), 1);
    CHECK(numberOf(level, "sum(bodies.*.x * bodies.*.vx)") == near(9, 1e-9));
    CHECK(numberOf(level, "max(bodies.*.x - bodies.*.x@0)") == near(3, 1e-9));
    CHECK(numberOf(level, "count(bodies.*.x@0.5 > bodies.*.x@0.25)") == 1);
    CHECK(numberOf(level, "count(bodies.*.x > 1)@0.2") == 1);
    CHECK(numberOf(level, "mean(bodies.*.y)@0") == 40);
    CHECK(numberOf(level, "sum(distance(*, h*))@0") == near(41, 1e-12));
    CHECK(numberOf(level, "count(bodies.*.x <= bodies.**h.x)") == 2);
}

TEST_CASE("an empty operand makes a measure empty") {
    const Level level = levelLasting(thrown(20, 0), 1);
    for (const char* text : {"events.touch.low + 1", "max(events.touch.low, 1)", "1 / bodies.low.z",
                             "count(bodies.*.x > events.touch.low@0)", "2 * contacts.low.ground.depth"})
        CHECK_FALSE(measured(level, text));
    CHECK(numberOf(level, "count(events.touch.low) + sum(contacts.low.ground.depth)") == 0);
    CHECK(numberOf(level, "if(1, 5, contacts.low.ground.depth)") == 5);
}

TEST_CASE("a measure that cannot be worked out in one pass is refused") {
    const Level level = levelLasting(thrown(20, 0), 1);
    CHECK_THROWS_WITH(measured(level, "max(bodies.low.x - mean(bodies.low.x))"), mentions("only later"));
    CHECK_THROWS_WITH(measured(level, "when(bodies.low.x > bodies.low.x@0.5)"), mentions("only later"));
    CHECK_THROWS_WITH(measured(level, "bodies.low.x@when(time > 0.5)"), mentions("before the run"));
    CHECK_THROWS_WITH(measured(level, "bodies.low.x@0..1"), mentions("many values"));
    CHECK_THROWS_WITH(measured(level, "max(bodies.low.x)@1"), mentions("@0.."));
    CHECK_THROWS_WITH(measured(level, "max(events.touch.low * time)"), mentions("nothing else"));
    CHECK(numberOf(level, "max(bodies.low.x - mean(bodies.low.x)@0..0.5)@0.5..1") == near(2.25, 1e-9));
}

TEST_CASE("a measure takes a parameter from the level of each run") {
    Level level = levelLasting(thrown(20, 0).with("parameters", object({{"delay", 0.25}})), 1);
    Measure measure(level, "delay + bodies.low.x@(2 * delay)");
    const Model model = compile(level);
    for (const double delay : {0.25, 0.4}) {
        level.parameters.front().value = delay;
        measure.start(level, model.clock);
        Run(model).toEnd(std::array<Observer*, 1>{&measure});
        CHECK(measure.value().value_or(0) == near(7 * delay, 1e-9));
    }
}

TEST_CASE("a gauge gives the bits of the table for every column") {
    const Json hinge = object({{"jointType", "Hinge"},
                               {"entityId", "low"},
                               {"anchorSelf", Vec3{1, 0, 0}},
                               {"axis", Vec3{0, 0, 1}}});
    const Json marker = object({{"name", "tip"}, {"parent", "low"}, {"position", Vec3{0.1, 0.2, 0.3}}});
    const Level level = levelLasting(
        thrown(20, 1).with("joints", Json::list({hinge})).with("markers", Json::list({marker})), 1);
    const Model model = compile(level);
    Simulation simulation(model);
    simulation.keepLoads();
    simulation.step();
    const Snapshot now(model, simulation.state());
    for (const auto& [table, name] : {std::pair("bodies", "low"), {"bodies", "tip"}, {"joints", "joint0"}}) {
        const TableLayout& usual = tableNamed(table).layout;
        Selection selection{.keys = {{PathStep::Kind::Word, name}}};
        for (const Quantity& column : usual.further)
            selection.columns.emplace_back(column.name);
        const TableLayout layout = usual.with(furtherColumns(usual, selection));
        Rows rows(layout);
        tableNamed(table).select(level, selection).addRows(now, rows);
        for (std::size_t i = 0; i < rows.numbers(0).size(); ++i) {
            const std::string path = pathTo(pathTo(table, name), layout.numberColumns()[i]);
            CHECK(Gauge(level, path).read(now) == rows.numbers(0)[i]);
        }
    }
}

} // namespace ferretsim::testing
