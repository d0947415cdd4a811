#include "geometry/flow_shape.hpp"
#include "geometry/nearest_point.hpp"
#include "support/near.hpp"
#include "support/pick.hpp"
#include "wet_solids.hpp"

#include <numbers>

namespace ferretsim::testing {
namespace {

constexpr double unitDisc = std::numbers::pi;

TEST_CASE("the ellipsoid of a box has Lamb's added masses and Oberbeck's drag") {
    const FlowShape cube = flowShapeOf(Box{{1, 1, 1}}, Silhouettes::AlongAxes);
    CHECK(cube.addedMass == near(Vec3{0.5, 0.5, 0.5}, 1e-12));
    CHECK(cube.addedInertia == Vec3{});
    CHECK(cube.stokesDrag.x == near(6 * unitDisc * sqrt(5.0 / 3), 1e-10));

    // Lamb's table for a spheroid twice as long as it is wide.
    const FlowShape spheroid = flowShapeOf(Box{{2, 1, 1}}, Silhouettes::AlongAxes);
    CHECK(spheroid.addedMass == near(Vec3{0.210, 0.704, 0.704}, 1e-3));
    CHECK(spheroid.addedInertia / (5.0 / 3) == near(Vec3{0, 0.239, 0.239}, 1e-3));

    // A disc of radius r carries 8r³/3 and 16r⁵/45 of fluid, and creeps against 16r and 32r/3.
    const FlowShape disc = flowShapeOf(Box{Vec3{1, 1e-5, 1} * sqrt(0.6)}, Silhouettes::AlongAxes);
    const double volume = 4 * unitDisc / 3 * 1e-5;
    CHECK(disc.addedMass.y * volume == near(8.0 / 3, 1e-3));
    CHECK(disc.addedInertia * volume == near(Vec3{1, 0, 1} * (16.0 / 45), 1e-3));
    CHECK(disc.stokesDrag == near(Vec3{32.0 / 3, 16, 32.0 / 3}, 1e-3));
}

TEST_CASE("a box is the same to a flow as a turned hull or a mesh of it") {
    FOR_SEEDS(4);
    const Box box{{pick(0.1, 0.2), pick(0.3, 0.4), pick(0.5, 1)}};
    const Pose pose{pick.vector(-1, 1), pick.rotation()};
    const FlowShape wanted = flowShapeOf(box, Silhouettes::AlongAxes);
    for (const FlowShape& found :
         {flowShapeOf(hullOfBoxAt(box, pose), Silhouettes::AlongAxes),
          flowShapeOf(meshOfBoxesAt(box, {pose.position}), Silhouettes::AlongAxes)}) {
        CHECK(found.frame.position == near(pose.position, 1e-12));
        CHECK(found.volume == near(wanted.volume, 1e-12));
        CHECK(found.areas == near(wanted.areas, 1e-9));
        CHECK(found.addedMass == near(wanted.addedMass, 1e-9));
        CHECK(found.paddleArea == near(wanted.paddleArea, 1e-9));
    }
}

TEST_CASE("a lathe is round to a flow, and shows only its outside") {
    const FlowShape tube = flowShapeOf(tubeLathe(), Silhouettes::All);
    CHECK(tube.volume == near(6 * unitDisc, 1e-12));
    CHECK(tube.areas == near(Vec3{8, 3 * unitDisc, 8}, 0.03));
    CHECK(tube.roundRadii == Vec3{0, 2, 0});
    CHECK(tube.paddleArea.y == 0);
    CHECK(tube.bluntAhead == near(Vec3{2.0 / 3, 1, 2.0 / 3}, 0.01));
    const Vec3 askew = normalized(Vec3{0.3, -0.5, 0.6});
    CHECK(tube.silhouettes.at(askew) / silhouetteOf(tubeLathe(), askew) == near(1, 0.02));
}

TEST_CASE("a convex solid has one silhouette, however it is given") {
    FOR_SEEDS(6);
    const Vec3 direction = normalized(pick.vector(-1, 1));
    const Box box{pick.vector(0.2, 1)};
    CHECK(silhouetteOf(hullOfBoxAt(box), direction) == near(silhouetteOf(box, direction), 1e-12));
    CHECK(silhouetteOf(meshOfBoxesAt(box, {{}}), direction) == near(silhouetteOf(box, direction), 1e-9));
    CHECK(SilhouetteTable(facetsOf(box)).at(direction) == near(silhouetteOf(box, direction), 1e-9));
    CHECK(silhouetteOf(latheFrom({{0, -1}, {0.5, -1}, {0.5, 1}, {0, 1}}), direction) ==
          near(silhouetteOf(Cylinder{0.5, 1}, direction), 1e-3));
}

TEST_CASE("what is hidden counts once in a silhouette") {
    const Solid pair = meshOfBoxesAt({{0.5, 0.5, 0.5}}, {{}, {3, 0.5, 0.25}});
    CHECK(silhouetteOf(pair, {1, 0, 0}) == near(2 - 0.5 * 0.75, 1e-3));
    CHECK(silhouetteOf(pair, {0, 1, 0}) == near(2, 1e-9));
    CHECK(silhouetteOf(tubeLathe(), {0, 0, 1}) == near(8, 8e-3));
    CHECK(silhouetteOf(tubeLathe(), {0, 1, 0}) == near(3 * unitDisc, 8e-3));
}

TEST_CASE("a box and a cylinder have the same nearest points however they are given") {
    FOR_SEEDS(40);
    const Box box{pick.vector(0.5, 1)};
    const Vec3 point = pick.vector(-1.3, 1.3);
    CHECK(nearestPointOf(hullOfBoxAt(box), point) == near(nearestPointOf(box, point), 1e-12));
    CHECK(nearestPointOf(meshOfBoxesAt(box, {{}}), point) == near(nearestPointOf(box, point), 1e-12));
    CHECK(nearestPointOf(latheFrom({{0, -1}, {0.8, -1}, {0.8, 1}, {0, 1}}), point) ==
          near(nearestPointOf(Cylinder{0.8, 1}, point), 1e-12));
}

TEST_CASE("a hollow is outside a solid") {
    CHECK(nearestPointOf(tubeLathe(), {0, 0.5, 0.2}) == near(Vec3{0, 0.5, 1}, 1e-15));
    CHECK(nearestPointOf(tubeLathe(), {0, 0.5, 1.2}) == Vec3{0, 0.5, 1.2});
    const Solid pair = meshOfBoxesAt({{0.5, 0.5, 0.5}}, {{}, {3, 0, 0}});
    CHECK(nearestPointOf(pair, {2, 0.1, 0.2}) == near(Vec3{2.5, 0.1, 0.2}, 1e-15));
    CHECK(nearestPointOf(Capsule{1, 2}, {3, 6, 0}) == near(Vec3{0.6, 2.8, 0}, 1e-15));
}

} // namespace
} // namespace ferretsim::testing
