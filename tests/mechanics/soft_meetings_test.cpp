// Soft bodies against each other and themselves.
#include "simulation/stepper.hpp"
#include "support/pick.hpp"
#include "support/run.hpp"
#include "support/soft_parts.hpp"

namespace ferretsim::testing {
namespace {

constexpr double softRadius = 0.005; // m; the default

Json sheet(const std::string& name, double edge, int particles, double height) {
    return softCloth(name, edge, particles).with("mass", 0.2 * edge * edge).with("position", up * height);
}

Json cord(const std::string& name, double length, int particles, double height) {
    return softRope(name, length, particles).with("mass", 0.1 * length).with("position", up * height);
}

/// 0.4 m long, with its underside at that height. A box is 0.1 m high, and keeps a tenth of a radius away.
Json softOfKind(const std::string& name, char kind, double underside) {
    if (kind == 'b')
        return softCube(name, 0.4, 3)
            .with("size", {0.4, 0.1, 0.4})
            .with("youngModulus", 1e7)
            .with("position", up * (underside + softRadius / 10 + 0.05));
    return kind == 'r' ? cord(name, 0.4, 5, underside + softRadius)
                       : sheet(name, 0.4, 5, underside + softRadius);
}

double heightOfKind(char kind) {
    return kind == 'b' ? 0.1 + softRadius / 5 : 2 * softRadius;
}

/// Calls look(model, state) at the start and after each step, and returns the last state.
template <class Look>
State watchSoft(const Json& scene, double seconds, const Look& look, const Execution& execution = {}) {
    const Model model = modelOf(scene);
    Simulation simulation(model, execution);
    look(model, simulation.state());
    for (int step = 0; step < seconds * model.clock.rate; ++step) {
        simulation.step();
        look(model, simulation.state());
    }
    return simulation.state();
}

State softEnd(const Json& scene, double seconds, const Execution& execution = {}) {
    return watchSoft(
        scene, seconds, [](const Model&, const State&) {}, execution);
}

struct SoftTotals {
    double energy = 0;
    Vec3 momentum;
};

SoftTotals softTotalsOf(const Model& model, const State& state) {
    SoftTotals totals;
    for (Index index = 0; index < countOf(model.softBodies); ++index) {
        const SoftBody& soft = model.softBodies[index];
        totals.energy += state.softRecords[index].strainEnergy;
        for (std::size_t i = 0; i < soft.mesh.masses.size(); ++i) {
            const auto& [position, velocity] = particlesOf(soft, state)[i];
            totals.energy +=
                soft.mesh.masses[i] * (lengthSquared(velocity) / 2 - dot(state.settings.gravity, position));
            totals.momentum += velocity * soft.mesh.masses[i];
        }
    }
    return totals;
}

bool haveSameParticles(std::span<const Particle> a, std::span<const Particle> b) {
    return std::ranges::equal(a, b, [](const Particle& p, const Particle& q) {
        return p.position == q.position && p.velocity == q.velocity;
    });
}

/// How often an edge of a cloth goes through one of its triangles.
int crossingsIn(const SoftBody& cloth, const State& state) {
    const auto volume = [&](Index a, Index b, Index c, Index d) {
        const auto at = [&](Index i) { return state.particles[i].position - state.particles[a].position; };
        return dot(cross(at(b), at(c)), at(d));
    };
    int crossings = 0;
    for (const SoftFacet& facet : cloth.surface.facets) {
        for (const Index b : {facet.corners[1], facet.corners[3]}) {
            const Index a = facet.corners[0];
            const Index c = facet.corners[2];
            for (const SoftEdge& edge : cloth.surface.edges) {
                const auto [p, q] = edge.ends;
                if (p != a && p != b && p != c && q != a && q != b && q != c &&
                    volume(a, b, c, p) * volume(a, b, c, q) < 0 &&
                    volume(p, q, a, b) * volume(p, q, b, c) > 0 &&
                    volume(p, q, b, c) * volume(p, q, c, a) > 0)
                    ++crossings;
            }
        }
    }
    return crossings;
}

/// A cloth that lands on its edge and folds up.
Json fallingOnEdge(Pick& pick) {
    return sheet("cloth", 0.6, 12, pick(0.4, 0.8))
        .with("rotation", turn({1, 0, pick(-0.3, 0.3)}, pick(1.4, 1.55)));
}

TEST_CASE("soft bodies of any two kinds rebound or go on together, with their momentum and no more energy") {
    const char lower = GENERATE('r', 'c', 'b');
    const char upper = GENERATE('r', 'c', 'b');
    CAPTURE(lower, upper);
    FOR_SEEDS(2);
    const double speed = pick(2, 8);
    const Json thrown = softOfKind("upper", upper, 0.2)
                            .with("mass", 4)
                            .with("velocity", up * -speed)
                            .with("rotation", turn(up, pick(0.5, 1.5)));
    const Json scene = withSoft(space({}), {softOfKind("lower", lower, 0).with("mass", 4), thrown});
    watchSoft(scene, 0.15, [&](const Model& model, const State& state) {
        const SoftTotals totals = softTotalsOf(model, state);
        CHECK(totals.momentum == near(up * (-4 * speed), 1e-9));
        CHECK(totals.energy <= 2 * square(speed) * (1 + 1e-9));
    });
    CHECK(Run(scene, 0.15).last("lower").velocity.y < -0.1 * speed);
}

TEST_CASE("a soft body of any kind rests on a cloth or box at the sum of their radii") {
    const char lower = GENERATE('c', 'b');
    const char upper = GENERATE('r', 'c', 'b');
    CAPTURE(lower, upper);
    const Json wide = lower == 'c' ? sheet("lower", 1, 6, softRadius)
                                   : softOfKind("lower", 'b', 0).with("size", {0.7, 0.1, 0.7});
    const Json dropped = softOfKind("upper", upper, heightOfKind(lower) + 0.01)
                             .with("rotation", turn(up, 0.4))
                             .with("linearDamping", 5);
    // Boxes of this stiffness are squeezed by less than 0.2 mm.
    CHECK(Run(withSoft(level({ground()}), {wide, dropped}), 0.6).last("upper").position.y ==
          near(heightOfKind(lower) + heightOfKind(upper) / 2, lower == 'b' || upper == 'b' ? 3e-4 : 2e-5));
}

TEST_CASE("a thin cloth or rope that falls from metres stays on top of a cloth, and both sleep") {
    FOR_SEEDS(2);
    const Json falling = (seed == 1 ? sheet("upper", 0.4, 5, 0.3) : cord("upper", 0.4, 9, 0.3))
                             .with("radius", 0.001)
                             .with("velocity", up * -pick(7, 10))
                             .with("rotation", turn(pick.vector(-1, 1), 0.2));
    const State end = softEnd(
        withSoft(level({ground()}), {sheet("lower", 1.5, 8, 0.001).with("radius", 0.001), falling}), 1.5);
    for (const Particle& particle : std::span(end.particles).subspan(64))
        CHECK(particle.position.y == near(0.003, 1e-5));
    CHECK((end.activity[0].asleep && end.activity[1].asleep));
}

TEST_CASE("a rope that falls from metres across a taut one is caught") {
    FOR_SEEDS(3);
    const Json washing = cord("washing", 1, 16, 0.2)
                             .with("rotation", turn(up, pick(1, 2)))
                             .with("velocity", up * -pick(5, 10));
    const Json scene = withSoft(level({}), {cord("line", 1, 16, 0), washing},
                                {holding("left", "Ball", "line", nearestTo({-1, 0, 0})),
                                 holding("right", "Ball", "line", nearestTo({1, 0, 0}))});
    CHECK(Run(scene, 0.4).most("washing", [](const Sample& sample) { return -sample.position.y; }) < 0.3);
}

TEST_CASE("a soft body slides on another as far as the pair's kinetic friction and scope let it") {
    const char lower = GENERATE('c', 'b');
    const char upper = GENERATE('r', 'c', 'b');
    CAPTURE(lower, upper);
    const Json floor = (lower == 'c' ? sheet("lower", 1.5, 8, softRadius)
                                     : softOfKind("lower", 'b', 0).with("size", {1.5, 0.1, 1}))
                           .with("mass", 150);
    const Json sliding = softOfKind("upper", upper, heightOfKind(lower))
                             .with("mass", 4)
                             .with("velocity", {1, 0, 0})
                             .with("friction", scale(0.5));
    const Json rough = object({{"friction", 0.9}, {"kineticFriction", 0.6}});
    const double distance = 1 / (2 * 0.3 * g);
    CHECK(Run(withSoft(level({ground()}, rough), {floor, sliding}), 0.5).last("upper").position.x ==
          near(distance, 0.02 * distance));
}

TEST_CASE("a cloth on a cloth holds on a slope up to its static friction, and no steeper") {
    const auto slideOn = [](double gradient) {
        const Json rough = object({{"friction", 0.6}, {"kineticFriction", 0.3}});
        const Json scene = withSoft(level({ground()}, rough),
                                    {sheet("lower", 1.5, 8, softRadius),
                                     sheet("upper", 0.4, 5, 3 * softRadius).with("rotation", turn(up, 0.4))},
                                    {holding("nails", "Fixed", "lower", within({-9, -9, -9}, {-0.7, 9, 9}))});
        return Run(scene.with("gravity", slope(std::atan(gradient))), 0.4).last("upper").position.x;
    };
    CHECK(slideOn(0.55) == near(0, 1e-4));
    const Vec3 gravity = slope(std::atan(0.65));
    CHECK(slideOn(0.65) == near((gravity.x + 0.3 * gravity.y) * square(0.4) / 2, 0.005));
}

TEST_CASE("two cloths carry a rigid body that is thousands of times heavier than a particle") {
    const Json load = box("load", {0.2, 0.2, 0.2}, {0.02, 0.15, 0.01}).with("mass", 10);
    const Run run(withSoft(level({ground(), load}),
                           {sheet("lower", 1, 8, softRadius),
                            sheet("upper", 0.5, 6, 3 * softRadius).with("rotation", turn(up, 0.5))}),
                  0.3);
    CHECK(run.last("load").position == near({0.02, 0.1 + 4 * softRadius, 0.01}, 5e-4));
    CHECK(run.last("load").velocity == near(zero, 1e-3));
    CHECK(run.last("upper").position.y == near(3 * softRadius, 1e-4));
}

TEST_CASE("a soft body passes through one whose layer it ignores, or that it is jointed to") {
    const Json lower = sheet("lower", 1, 4, softRadius).with("layer", "rugs");
    const Json upper = sheet("upper", 0.4, 3, 0.05);
    const Json ignoring =
        withSoft(level({ground()}), {lower, upper.with("ignoreLayers", Json::list({"rugs"}))});
    CHECK(Run(ignoring, 0.3).last("upper").position.y == near(softRadius, 1e-5));
    const Json slack = holding("cord", "Spring", "upper", nearestTo({1, 0, 1}))
                           .with("connectedEntityId", "lower")
                           .with("regionOther", nearestTo({1, 0, 1}))
                           .with("collide", false)
                           .with("stiffness", 0)
                           .with("damping", 0);
    CHECK(Run(withSoft(level({ground()}), {lower, upper}, {slack}), 0.3).last("upper").position.y ==
          near(softRadius, 1e-5));
}

TEST_CASE("soft bodies that start inside each other part slowly") {
    const char lower = GENERATE('r', 'c', 'b');
    const char upper = GENERATE('r', 'c', 'b');
    CAPTURE(lower, upper);
    FOR_SEEDS(2);
    const Json second = softOfKind("upper", upper, seed == 1 ? 0 : pick(0, 0.01))
                            .with("rotation", seed == 1 ? Quat{} : pick.rotation());
    const Json scene = withSoft(space({}), {softOfKind("lower", lower, 0), second});
    watchSoft(scene, 0.3, [](const Model& model, const State& state) {
        const double mass = model.softBodies[0].mesh.grid.mass + model.softBodies[1].mesh.grid.mass;
        CHECK(softTotalsOf(model, state).energy < mass * g * 0.01); // as if they had fallen 1 cm
    });
}

TEST_CASE("two ropes that hang from one point do not push each other there") {
    const auto tilted = [](const std::string& name, double side) {
        return cord(name, 1, 8, 0)
            .with("position", {0.3 * side, -0.4, 0})
            .with("rotation", turn({0, 0, 1}, std::atan2(-0.4, 0.3 * side)));
    };
    const Json scene = withSoft(space({}), {tilted("left", -1), tilted("right", 1)},
                                {holding("a", "Ball", "left", nearestTo({-1, 0, 0})),
                                 holding("b", "Ball", "right", nearestTo({-1, 0, 0}))});
    for (const Particle& particle : softEnd(scene, 0.2).particles)
        CHECK(particle.velocity == near(zero, 1e-6));
}

TEST_CASE("a soft body that does not touch itself moves as if it could not, however thick") {
    const Json held = GENERATE(cord("soft", 0.5, 40, 0).with("radius", 0.04),
                               sheet("soft", 0.5, 12, 0).with("radius", 0.06),
                               softOfKind("soft", 'b', 0).with("youngModulus", 2e4));
    const auto swing = [&](bool selfCollide) {
        return softEnd(withSoft(level({}), {held.with("selfCollide", selfCollide)},
                                {holding("clamp", "Fixed", "soft", within({-9, -9, -9}, {-0.19, 9, 9}))}),
                       0.2);
    };
    CHECK(haveSameParticles(swing(true).particles, swing(false).particles));
}

TEST_CASE("a cloth that lands on its edge folds without passing through itself or gaining energy") {
    FOR_SEEDS(3);
    const Json cloth = fallingOnEdge(pick);
    double least = infinity;
    const Json scene = withSoft(level({ground()}), {cloth});
    const State end = watchSoft(scene, 1.2, [&](const Model& model, const State& state) {
        const double energy = softTotalsOf(model, state).energy;
        CHECK(energy < least + 1e-4);
        least = min(least, energy);
    });
    CHECK_FALSE(end.softRecords[0].meetings.empty());
    CHECK(crossingsIn(modelOf(scene).softBodies[0], end) == 0);
}

TEST_CASE("a rope that falls on its end piles up, and keeps its thickness") {
    const Json rope =
        cord("rope", 1.5, 61, 0.8).with("radius", 0.015).with("rotation", turn({0.02, 0, 1}, 1.565));
    const auto closestOf = [](const Json& soft) {
        const State end = softEnd(withSoft(level({ground()}), {soft}), 1);
        double closest = infinity;
        for (std::size_t i = 0; i < end.particles.size(); ++i)
            for (std::size_t j = i + 3; j < end.particles.size(); ++j)
                closest = min(closest, length(end.particles[i].position - end.particles[j].position));
        return closest;
    };
    CHECK(closestOf(rope) > 0.029);
    CHECK(closestOf(rope.with("selfCollide", false)) < 0.015);
}

TEST_CASE("soft bodies that meet have the same bits on any threads, in a copy, and beside distant ones") {
    Pick pick(1);
    const std::vector<Json> heap{fallingOnEdge(pick), softOfKind("box", 'b', 0), cord("rope", 0.6, 12, 0.12)};
    const Json rigid = level({ground(), ball("ball", 0.05, {0.1, 0.2, 0}).with("mass", 0.3)});
    const Json scene = withSoft(rigid, heap);
    const State wanted = softEnd(scene, 0.5, {.threads = 1, .target = VectorTarget::Scalar});
    CHECK(haveSameParticles(wanted.particles, softEnd(scene, 0.5, {.threads = 3}).particles));

    const Model model = modelOf(scene);
    State copy = softEnd(scene, 0.25);
    while (copy.steps < wanted.steps) {
        Stepper(Execution{})
            .advance(model, copy, 1 / model.clock.rate,
                     static_cast<double>(copy.steps + 1) / model.clock.rate);
        ++copy.steps;
    }
    CHECK(haveSameParticles(wanted.particles, copy.particles));

    std::vector<Json> more{sheet("rug", 1, 4, 0).with("position", {-20, 0.005, 0}),
                           cord("far", 1, 4, 0).with("position", {-20, 0.5, 0})};
    more.insert(more.end(), heap.begin(), heap.end());
    CHECK(haveSameParticles(
        wanted.particles,
        std::span<const Particle>(softEnd(withSoft(rigid, more), 0.5).particles).subspan(20)));
}

} // namespace
} // namespace ferretsim::testing
