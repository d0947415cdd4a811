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

} // namespace ferretsim::testing
