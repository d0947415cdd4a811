#include "collision/manifold.hpp"
#include "geometry/lathe.hpp"
#include "geometry/solid.hpp"
#include "support/catch.hpp"
#include "support/near.hpp"
#include "support/pick.hpp"

namespace ferretsim::testing {
namespace {

Lathe beaker() {
    return makeLathe({{0, 0}, {0.5, 0}, {1, 1}, {0.9, 1}, {0.45, 0.1}, {0, 0.1}}).value_or(Lathe{});
}

Pose randomPlacing(Pick& pick, double reach) {
    const Vec3 axis = pick.vector(-1, 1);
    return {pick.vector(-reach, reach), normalized(Quat{axis.x, axis.y, axis.z, pick(-1, 1)})};
}

TEST_CASE("a convex shape is as far from a solid as from the nearest of its triangles") {
    FOR_SEEDS(150);
    const Mesh facets = beaker()->facets;
    static const Shape solid =
        makeSolid(std::get<ClosedSurface>(closeSurface(facets->vertices, facets->triangles)))
            .value_or(Solid{});
    const std::array<Shape, 4> shapes{Sphere{0.1}, Box{{0.05, 0.1, 0.2}}, Capsule{0.05, 0.2},
                                      Cylinder{0.15, 0.05}};
    const Shape& shape = shapes.at(seed % shapes.size());
    const Pose pose = randomPlacing(pick, 1);
    Pose other = randomPlacing(pick, 0.6);
    other.position.y += 0.6;
    other = pose * other;
    const CollisionQuery query{.margin = infinity, .slop = 1e-6, .sweep = {}};
    double nearest = infinity;
    for (Index i = 0; i < countOf(facets->triangles); ++i)
        nearest = min(nearest, collide(shape, other, facets->triangle(i), pose, query).separation);
    const Manifold manifold = collide(solid, pose, shape, other, query);
    if (nearest > 0) {
        CHECK(manifold.separation == near(nearest, 1e-5));
        CHECK(manifold.count > 0);
    } else {
        CHECK(manifold.separation <= 0);
    }
}

TEST_CASE("a ball is as far from a lathe as its centre is from the outline, less its radius") {
    FOR_SEEDS(200);
    const Lathe lathe = beaker();
    const Pose pose = randomPlacing(pick, 1);
    const Vec3 centre = Vec3{0, 0.5, 0} + pick.vector(-1, 1);
    double distance = infinity;
    for (const Band& band : lathe->bands)
        distance = min(distance, length(inProfile(centre) - band.nearestTo(inProfile(centre))));
    const Manifold manifold = collide(lathe, pose, Sphere{0.02}, {pose * centre, {}},
                                      {.margin = infinity, .slop = 1e-6, .sweep = {}});
    if (lathe->holds(inProfile(centre))) {
        CHECK(manifold.separation < 0);
    } else {
        REQUIRE(manifold.count == 1);
        // From afar, a sector may answer for its neighbour along a slightly different normal.
        CHECK(manifold.points[0].gap == near(distance - 0.02, 1e-6 + 1e-3 * abs(distance - 0.02)));
        CHECK(manifold.separation <= manifold.points[0].gap);
    }
}

} // namespace
} // namespace ferretsim::testing
