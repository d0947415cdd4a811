// What the examples show that no measure can put in their `expect`.
#include "support/run.hpp"
#include "support/shapes.hpp"

namespace ferretsim::testing {
namespace {

Run runExample(const std::string& name) {
    Diagnostics warnings;
    const Level example = loadLevel(FERRETSIM_SOURCE_DIR "/levels/" + name + ".json", {}, warnings);
    return {compile(example), example.time.seconds};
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

TEST_CASE("the marble run example") {
    const Run run = runExample("marble-run");
    const auto turnsAbout = [&](const Vec3& axis, double low, double high) {
        double angle = 0;
        const std::vector<Sample> samples = run.of("marble");
        for (std::size_t i = 1; i < samples.size(); ++i) {
            const Vec3 from = onGround(samples[i - 1].position) - axis;
            const Vec3 to = onGround(samples[i].position) - axis;
            if (low < samples[i].position.y && samples[i].position.y < high)
                angle += std::atan2(cross(to, from).y, dot(from, to));
        }
        return angle / (2 * pi);
    };
    CHECK(turnsAbout({0.15, 0, 0}, 0.42, 1) > 2);
    CHECK(turnsAbout(zero, 0.14, 0.36) == near(2, 0.1));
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
        previous = fell;
    }
}

TEST_CASE("the falling leaf example") {
    const Run run = runExample("falling-leaf");
    CHECK(run.most("curled", [](const Sample& s) { return abs(s.position.x); }) > 0.1);
    const double rockedOver = firstTime(run, "curled", [](const Sample& s) { return leanOf(s) > 0.1; });
    const double rockedBack =
        firstTime(run, "curled", [&](const Sample& s) { return s.time > rockedOver && leanOf(s) < -0.1; });
    CHECK(rockedBack < 2);
}

} // namespace
} // namespace ferretsim::testing
