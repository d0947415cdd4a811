#include "geometry/bounds.hpp"
#include "support/catch.hpp"
#include "support/draws.hpp"

namespace ferretsim {

TEST_CASE("A box's bounds and turning radius are those of its corners") {
    Draws draws(1);
    for (int trial = 0; trial < 100; ++trial) {
        const Box box{draws.vector(0.1, 2)};
        const Pose pose = draws.pose(3);
        Bounds corners{pose.position, pose.position};
        double farthest = 0;
        for (const double x : {-1, 1})
            for (const double y : {-1, 1})
                for (const double z : {-1, 1}) {
                    const Vec3 corner = pose * scaled(box.halfSize, {x, y, z});
                    corners = merged(corners, {corner, corner});
                    farthest = max(farthest, length(corner));
                }
        const Bounds bounds = boundsOf(box, pose);
        CHECK(length(bounds.low - corners.low) + length(bounds.high - corners.high) < 1e-13);
        CHECK_THAT(turningRadius(box, pose), WithinRel(farthest, 1e-14));
    }
    CHECK(innerRadius(Box{{3, 1, 2}}) == 1);
}

TEST_CASE("A ball turns in place, and a plane is unbounded") {
    const Pose pose{{3, 4, 0}, Draws(2).rotation()};
    CHECK(boundsOf(Sphere{2}, pose).low == Vec3{1, 2, -2});
    CHECK(boundsOf(Sphere{2}, pose).high == Vec3{5, 6, 2});
    CHECK(innerRadius(Sphere{2}) == 2);
    CHECK(turningRadius(Sphere{2}, {}) == 0);
    CHECK(turningRadius(Sphere{2}, pose) == 5);
    CHECK(contains(boundsOf(Plane{}, pose), grown({}, 1e300)));
    CHECK(innerRadius(Plane{}) == infinity);
    CHECK(turningRadius(Plane{}, pose) == infinity);
}

} // namespace ferretsim
