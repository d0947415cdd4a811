#include "support/model.hpp"
#include "support/near.hpp"
#include "support/pick.hpp"
#include "support/soft_parts.hpp"

#include <algorithm>
#include <numbers>

namespace ferretsim::testing {
namespace {

/// Where a joint holds its first end at the start, in the world.
Vec3 startingAnchor(const Model& model, Index listed) {
    const Index joint = model.listedJoints[listed];
    return poseOf(model.initialBodies[model.joints[joint].bodyA]) *
           model.jointDesigns[joint].frames.a.position;
}

TEST_CASE("a soft body's mass comes from its density unless it is given") {
    const Model model =
        modelOf(withSoft(level({}), {softRope("rope", 2, 5), softCloth("cloth", 2, 3),
                                     softCube("cube", 0.1, 3), softRope("given", 2, 5).with("mass", 3)}));
    const auto massOf = [&](const char* name) { return model.bodies[bodyNamed(model, name)].mass; };
    CHECK(massOf("rope") == near(1000 * std::numbers::pi * square(0.005) * 2, 1e-12));
    CHECK(massOf("cloth") == near(1000 * 4 * 0.01, 1e-12));
    CHECK(massOf("cube") == near(1, 1e-12));
    CHECK(massOf("given") == near(3, 1e-12));
    CHECK_THROWS_WITH(modelOf(withSoft(level({}), {softCube("vast", 1e200, 2)})),
                      mentions("too large or small"));
}

TEST_CASE("regions hold the particles that a search through all of them finds") {
    FOR_SEEDS(20);
    const Pose pose{pick.vector(-9, 9), pick.rotation()};
    const bool world = seed % 2 == 0;
    const Pose seen = world ? pose : Pose{};
    const Json shape = seed % 3 == 0   ? softRope("s", 1, 30)
                       : seed % 3 == 1 ? softCloth("s", 1, 9)
                                       : softCube("s", 1, 6);
    const Vec3 inside = seen * Vec3{pick(-0.5, 0.5), 0, 0};
    const Vec3 low = inside - pick.vector(0.2, 0.6);
    const Vec3 high = inside + pick.vector(0.2, 0.6);
    const Vec3 point = seen * pick.vector(-0.8, 0.8);
    const Vec3 anchor = pick.vector(-1, 1);
    const Model model = modelOf(withSoft(
        level({}), {shape.with("position", pose.position).with("rotation", pose.rotation)},
        {holding("box", "Ball", "s", within(low, high).with("world", world)).with("anchorSelf", anchor),
         holding("nearest", "Ball", "s", nearestTo(point).with("world", world))}));

    const SoftBody& soft = model.softBodies[0];
    const std::vector<Vec3>& places = soft.mesh.places;
    std::vector<Index> boxed;
    for (Index i = 0; i < countOf(places); ++i)
        if (largest(max(low - seen * places[i], seen * places[i] - high)) <= 0)
            boxed.push_back(i);
    const auto region =
        std::ranges::find(soft.regions, model.joints[model.listedJoints[0]].bodyA, &SoftRegion::proxy);
    REQUIRE(region != soft.regions.end());
    CHECK(region->particles == boxed);
    CHECK(startingAnchor(model, 0) == near(pose * (centreOf(soft.mesh, boxed) + anchor), 1e-12));
    const Vec3 nearest =
        std::ranges::min(places, {}, [&](const Vec3& at) { return length(seen * at - point); });
    CHECK(startingAnchor(model, 1) == near(pose * nearest, 1e-12));
}

TEST_CASE("a box with no thickness holds the particles that lie in it") {
    const Json cloth = softCloth("s", 0.7, 16)
                           .with("position", {0.1, 3.3, 0})
                           .with("rotation", turn({1, 0, 0}, std::numbers::pi / 2));
    const Json edge = within({-1e300, 3.65, 0}, {1e300, 3.65, 0}).with("world", true);
    const Model model = modelOf(withSoft(level({}), {cloth}, {holding("top", "Fixed", "s", edge)}));
    CHECK(model.softBodies[0].regions.at(0).particles.size() == 16);
}

TEST_CASE("joints on the same particles share a region, which only a Fixed joint on a Box clamps") {
    const Json end = within({0.9, -1, -1}, {1.1, 1, 1});
    const Model model = modelOf(
        withSoft(level({}), {softRope("s", 2, 3)},
                 {holding("c", "Fixed", "s", end), holding("b", "Ball", "s", end),
                  holding("a", "Fixed", "s", nearestTo({1, 0, 0})), holding("whole", "Ball", "s", {})}));
    const SoftBody& soft = model.softBodies[0];
    REQUIRE(soft.regions.size() == 1);
    CHECK(soft.regions[0].clamps == std::vector{model.listedJoints[0]});
    CHECK(model.joints[model.listedJoints[3]].bodyA == soft.body);
    CHECK(model.listedBodies == std::vector{soft.body});
    CHECK(bodyNamed(model, "s") == soft.body);
}

TEST_CASE("a marker on a soft body is a joint's anchor where it stands, whichever region carries it") {
    const Json marker = object({{"name", "tip"}, {"parent", "s"}, {"position", Vec3{1, 0.1, 0}}});
    const Json rope = softRope("s", 2, 3).with("position", {0, 5, 0});
    const Model model =
        modelOf(withSoft(level({ground()}), {rope}, {holding("j", "Ball", "tip", nearestTo({1, 0, 0}))})
                    .with("markers", Json::list({marker})));
    CHECK(model.markers[0].body == model.softBodies[0].body);
    CHECK(startingAnchor(model, 0) == near({1, 5.1, 0}, 1e-12));
}

TEST_CASE("layers, winds and the timeline reach soft bodies") {
    const Json change = object({{"time", 1}, {"set", object({{"softBodies.b.friction.scale", 0.5}})}});
    const Model model = modelOf(
        withSoft(level({ground().with("layer", "floor")}),
                 {softRope("a", 1, 2).with("ignoreLayers", Json::list({"floor"})), softRope("b", 1, 2)})
            .with("wind", object({{"bodies", Json::list({"b"})}}))
            .with("timeline", Json::list({change})));
    const auto named = [&](const char* name) { return model.bodies[bodyNamed(model, name)]; };
    CHECK(!model.layersCollide(named("a").layer, named("ground").layer));
    CHECK(model.layersCollide(named("b").layer, named("ground").layer));
    CHECK(!model.windSelects(model.initialSettings.winds[0], model.colliders[named("a").firstCollider]));
    CHECK(model.windSelects(model.initialSettings.winds[0], model.colliders[named("b").firstCollider]));
    CHECK(model.script.timeline.at(0).targets == std::vector{bodyNamed(model, "b")});
}

} // namespace
} // namespace ferretsim::testing
