#include "level/load.hpp"
#include "model/compile.hpp"
#include "state/checksum.hpp"
#include "study/recorder.hpp"
#include "study/run.hpp"
#include "support/near.hpp"
#include "support/parts.hpp"
#include "support/pick.hpp"

#include <algorithm>

namespace ferretsim::testing {

namespace {

struct KeptSamples final : SampleWriter {
    void write(const Sample& sample) override { samples.push_back(sample); }
    void finish(Completeness /*completeness*/) override {}

    std::vector<Sample> samples;
};

std::vector<Sample> recorded(const Level& level, const Model& model, Sampling sampling) {
    KeptSamples kept;
    Recorder recorder(level, standardTables(), {}, sampling);
    recorder.writeTo(&kept);
    Run(model).toEnd(std::array<Observer*, 1>{&recorder});
    return kept.samples;
}

Level levelOfOne(const Json& body) {
    Diagnostics diagnostics;
    return parseLevel(level({body}).text(), "level.json", {}, diagnostics);
}

} // namespace

TEST_CASE("samples run from 0 to the end, and their number is known beforehand") {
    FOR_SEEDS(20);
    Level level = levelOfOne(puck());
    level.time.seconds = seed % 2 == 0 ? pick(0, 1) : seed / 60.0;
    const Model model = compile(level);
    const Sampling sampling = Sampling::every(pick(0, 0.1), model.clock);
    const std::vector<Sample> samples = recorded(level, model, sampling);
    CHECK(std::ssize(samples) == sampling.sampleCount(model.clock));
    CHECK(samples.front().time == 0);
    CHECK(samples.back().time == level.time.seconds);
    CHECK(std::ranges::adjacent_find(samples, std::greater_equal(), &Sample::time) == samples.end());
}

TEST_CASE("a body's row has the pose of its frame, not of its centre of mass") {
    FOR_SEEDS(3);
    const Pose frame{pick.vector(-5, 5), pick.rotation()};
    const Level level = levelOfOne(box("box", {1, 2, 3}, frame.position)
                                       .with("rotation", frame.rotation)
                                       .with("centerOfMass", {0.1, 0.2, 0.3})
                                       .with("inertia", Json::list({5, 6, 7, 0.5, 0.2, 0.1})));
    const Model model = compile(level);
    const std::vector<Sample> samples = recorded(level, model, Sampling::everyStep());
    const auto row = samples.front().tables.front().numbers(0);
    CHECK(Vec3{row[0], row[1], row[2]} == near(frame.position, 1e-12));
    CHECK(Quat{row[3], row[4], row[5], row[6]} == nearTurn(frame.rotation, 1e-12));
}

TEST_CASE("the checksum sees the last bit of a number, but not the sign of a zero") {
    Model model;
    model.bodies.resize(2);
    State state;
    state.bodies.resize(2);
    const std::string atRest = checksumOf(model, state);
    state.bodies[1].velocity.y = -0.0;
    CHECK(checksumOf(model, state) == atRest);
    state.bodies[1].angularVelocity.z = 5e-324;
    CHECK(checksumOf(model, state) != atRest);
}

} // namespace ferretsim::testing
