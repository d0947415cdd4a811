#include "laws/surface.hpp"
#include "support/model.hpp"
#include "support/near.hpp"
#include "support/pick.hpp"

#include <bit>

namespace ferretsim::testing {
namespace {

/// Where two named bodies meet, as they stand at the start.
Surface surfaceOf(const Json& scene, const std::string& a, const std::string& b, const Vec3& point = zero) {
    const Model model = modelOf(scene);
    const Collider& first = colliderOf(model, a);
    const Collider& second = colliderOf(model, b);
    return surfaceAt(model, model.initialSettings, first, model.initialBodies[first.body].rotation, second,
                     model.initialBodies[second.body].rotation, point);
}

/// A puck on the ground, with a friction of 1, so that the coefficient is the scale in force.
Json puckAmong(const std::vector<Json>& zones) {
    return level({ground(), puck()}, stuff(1)).with("zones", Json::list(zones));
}

double scaleAt(const Json& scene, const Vec3& point) {
    return surfaceOf(scene, "puck", "ground", point).coefficients.kineticFriction;
}

TEST_CASE("a scope scales friction, replaces pivot friction and leaves the rest") {
    const Json material =
        object({{"friction", 0.5}, {"restitution", 0.3}, {"rollingFriction", 0.25}, {"pivotFriction", 0.1}});
    const Json scene = level({ground(), puck()}, material);
    const Surface bare = surfaceOf(scene, "puck", "ground");
    CHECK(bare.coefficients.pivotFriction == 0.1);
    CHECK(bare.gripAxis == zero);
    CHECK(bare.gripAcross == 1);

    const Json scope =
        anisotropy({0, 0, 1e-200}, 7).with("scale", 0.5).with("rollingScale", 3).with("pivot", 0);
    const Surface surface = surfaceOf(scene.with("friction", scope), "puck", "ground");
    const PairCoefficients& pair = surface.coefficients;
    CHECK(Vec3{pair.staticFriction, pair.kineticFriction, pair.restitution} == Vec3{0.25, 0.2, 0.3});
    CHECK(Vec3{pair.rollingFriction, pair.pivotFriction, surface.gripAcross} == Vec3{0.75, 0, 7});
    CHECK(surface.gripAxis == near({0, 0, 1}, 1e-15));
}

TEST_CASE("a key comes from the dynamic body, else the zone, else the static body, else the level") {
    const unsigned setters = GENERATE(range(0U, 16U));
    CAPTURE(setters);
    const auto scope = [&](unsigned rank) {
        return (setters >> rank & 1U) != 0 ? scale(rank + 2.0) : object({{"pivot", 0.1}});
    };
    const Json scene =
        level({puck().with("friction", scope(0)), ground().with("friction", scope(2))}, stuff(1))
            .with("zones", Json::list({boxZone("zone", {-1, -1, -1}, {1, 1, 1}, scope(1))}))
            .with("friction", scope(3));
    CHECK(scaleAt(scene, zero) == (setters == 0 ? 1 : std::countr_zero(setters) + 2));
}

TEST_CASE("between two dynamic bodies the lower value and the stronger anisotropy win") {
    const Json a =
        puck("a").with("friction", anisotropy({1, 0, 0}, 2).with("scale", 0.25).with("pivot", 0.9));
    const Json b = puck("b", 0, 1).with(
        "friction", anisotropy({0, 0, 1}, 5).with("scale", 0.5).with("pivot", 0.3).with("rollingScale", 4));
    const Json scene = level({a, b}, stuff(1).with("rollingFriction", 0.125)).with("friction", scale(0.1));
    for (const Surface& surface : {surfaceOf(scene, "a", "b"), surfaceOf(scene, "b", "a")}) {
        const PairCoefficients& pair = surface.coefficients;
        CHECK(Vec3{pair.kineticFriction, pair.pivotFriction, pair.rollingFriction} == Vec3{0.25, 0.3, 0.5});
        CHECK(surface.gripAxis == Vec3{0, 0, 1});
        CHECK(surface.gripAcross == 5);
    }
}

TEST_CASE("equal anisotropies give the same axis whichever body is first") {
    const Json scene = level({puck("a").with("friction", anisotropy({1, 0, 0}, 3)),
                              puck("b", 0, 1).with("friction", anisotropy({0, 0, 1}, 3))});
    CHECK(surfaceOf(scene, "a", "b").gripAxis == surfaceOf(scene, "b", "a").gripAxis);
}

TEST_CASE("of overlapping zones the last that sets a key gives it") {
    const Json scene = puckAmong({boxZone("rink", {0, 0, 0}, {9, 1, 1}, scale(0.25)),
                                  boxZone("sand", {2, 0, 0}, {4, 1, 1}, scale(2)),
                                  boxZone("grit", {0, 0, 0}, {9, 1, 1}, object({{"pivot", 0.1}}))});
    CHECK(scaleAt(scene, {1, 0, 0.5}) == 0.25);
    CHECK(scaleAt(scene, {3, 0, 0.5}) == 2);
    CHECK(scaleAt(scene, {-1, 0, 0.5}) == 1);
}

TEST_CASE("a contact on a zone's face is inside it, even if it has sunk a little") {
    const Json scene = puckAmong({boxZone("rink", {0, 0, 0}, {1, 1, 1}, scale(0.25))});
    CHECK(scaleAt(scene, {1, 0, 0}) == 0.25);
    CHECK(scaleAt(scene, {0.5, -5e-4, 0.5}) == 0.25);
    CHECK(scaleAt(scene, {0.5, -5e-3, 0.5}) == 1);
    CHECK(scaleAt(scene, {1.005, 0, 0.5}) == 1);
}

TEST_CASE("a zone may be a turned box or a ball") {
    const Json strip = object({{"name", "strip"},
                               {"shape", object({{"type", "box"}, {"size", Vec3{4, 1, 0.2}}})},
                               {"position", Vec3{10, 0, 0}},
                               {"rotation", turn(up, -0.5)},
                               {"friction", scale(0.25)}});
    const Json dome = object(
        {{"name", "dome"}, {"shape", object({{"type", "sphere"}, {"radius", 1}})}, {"friction", scale(0.5)}});
    const Json scene = puckAmong({strip, dome});
    CHECK(scaleAt(scene, Vec3{10, 0, 0} + heading(0.5, 1.9)) == 0.25);
    CHECK(scaleAt(scene, Vec3{10, 0, 0} + heading(-0.5, 1.9)) == 1);
    CHECK(scaleAt(scene, heading(0.8, 1)) == 0.5);
    CHECK(scaleAt(scene, heading(0.8, 1.1)) == 1);
}

TEST_CASE("a body's anisotropy axis is in the level's frame of it, not its principal axes") {
    FOR_SEEDS(5);
    const Quat rotation = pick.rotation();
    const Vec3 axis = pick.vector(-3, 3);
    const Json skewed =
        puck().with("rotation", rotation).with("inertia", Json::list({2, 2.5, 3, 0.2, -0.3, 0.1}));
    const auto axisOf = [](const Json& dynamic, const Json& fixed) {
        return surfaceOf(level({dynamic, fixed}), "puck", "ground").gripAxis;
    };
    const Json own = anisotropy(axis, 2, "body");
    const Vec3 turned = rotate(rotation, normalized(axis));
    CHECK(axisOf(skewed.with("friction", own), ground()) == near(turned, 1e-14));
    CHECK(axisOf(skewed.with("friction", anisotropy(axis, 2)), ground()) == near(normalized(axis), 1e-14));
    CHECK(axisOf(puck(), ground().with("rotation", rotation).with("friction", own)) == near(turned, 1e-14));
}

} // namespace
} // namespace ferretsim::testing
