#include "manifold_shapes.hpp"
#include "support/near.hpp"

#include <algorithm>
#include <numbers>

namespace ferretsim::reference {
namespace {

using testing::near;

constexpr CollisionQuery resting{0.02, 1e-3, {}};
constexpr double quarterTurn = std::numbers::pi / 2;

Quat turnAbout(const Vec3& axis, double angle) {
    const Vec3 v = axis * std::sin(angle / 2);
    return {v.x, v.y, v.z, std::cos(angle / 2)};
}

/// Turns a shape's y axis onto z.
Quat lying() {
    return turnAbout({1, 0, 0}, quarterTurn);
}

/// Wide solids whose tops are at y = 0.
std::vector<Solid> flatFloors() {
    const Box slab{{5, 1, 5}};
    const Pose sunk{{0.3, -1, 0.2}, turnAbout({0, 1, 0}, 0.4)};
    return {{Plane{}, {}},
            {slab, sunk},
            {hullOf(slab), sunk},
            {Cylinder{5, 1}, sunk},
            {Triangle{{Vec3{-9, 0, -9}, {9, 0, -9}, {0, 0, 9}}}, {}},
            {Triangle{{Vec3{9, 0, -9}, {-9, 0, -9}, {0, 0, 9}}}, {}}};
}

void checkLevel(const Manifold& manifold, int count, double gap) {
    REQUIRE(manifold.count == count);
    CHECK(manifold.normal == near(Vec3{0, 1, 0}, 1e-13));
    for (const ManifoldPoint& point : pointsOf(manifold))
        CHECK(point.gap == near(gap, 1e-13));
}

Hull prismOf(int sides) {
    std::vector<Vec3> points;
    for (int i = 0; i < sides; ++i)
        for (const double y : {-0.5, 0.5})
            points.push_back(rotate(turnAbout({0, 1, 0}, 4 * quarterTurn * i / sides), {1, y, 0}));
    return makeHull(points).value_or(Hull{});
}

} // namespace

TEST_CASE("A cylinder or a capsule rolls on two points of any flat face, without bumps") {
    const Shape log = GENERATE(Shape{Cylinder{0.3, 0.5}}, Shape{Capsule{0.3, 0.5}});
    const double gap = GENERATE(-0.01, 0.0, 0.01);
    for (const Solid& floor : flatFloors()) {
        CAPTURE(log.index(), gap, floor.shape.index());
        const Manifold first = collide({log, {{0, 0.3 + gap, 0}, lying()}}, floor, resting);
        for (int step = 0; step < 20; ++step) {
            const double x = 0.1 * step;
            const Manifold manifold =
                collide({log, {{x, 0.3 + gap, 0}, turnAbout({0, 0, 1}, -x / 0.3) * lying()}}, floor, resting);
            checkLevel(manifold, 2, gap);
            CHECK(manifold.source == NormalSource::FaceOfB);
            CHECK(manifold.radiusA == near(0.3, 1e-13));
            CHECK(manifold.points[0].position == near(Vec3{x, gap / 2, -0.5}, 1e-13));
            CHECK(manifold.points[1].id == first.points[1].id);
        }
    }
}

TEST_CASE("A cylinder stands on four points of its rim, one of them the lowest") {
    const double tilt = GENERATE(0.0, 1e-7, 0.01, 0.5);
    const Quat rotation = turnAbout({0.6, 0, 0.8}, tilt) * turnAbout({0, 1, 0}, 1);
    const double height = 0.5 * std::cos(tilt) + 0.3 * std::sin(tilt);
    for (const Solid& floor : flatFloors()) {
        CAPTURE(tilt, floor.shape.index());
        const Manifold manifold = collide({Cylinder{0.3, 0.5}, {{0, height, 0}, rotation}}, floor, resting);
        REQUIRE(manifold.count == 4);
        CHECK(manifold.source == NormalSource::FaceOfB);
        CHECK(leastGapOf(manifold) == near(0, 1e-13));
        CHECK(manifold.points[0].gap + manifold.points[2].gap == near(0.6 * std::sin(tilt), 1e-13));
    }
}

TEST_CASE("Like shapes stack on a full patch") {
    const Shape shape =
        GENERATE(Shape{Cylinder{1, 0.5}}, Shape{hullOf(Box{{1, 0.5, 1}})}, Shape{prismOf(200)});
    const double gap = GENERATE(-0.01, 0.0, 0.01);
    const double yaw = GENERATE(0.0, 0.3);
    CAPTURE(shape.index(), gap, yaw);
    const Manifold manifold =
        collide({shape, {{0, 1 + gap, 0}, turnAbout({0, 1, 0}, yaw)}}, {shape, {}}, resting);
    checkLevel(manifold, 4, gap);
    const auto& p = manifold.points;
    CHECK(length(cross(p[2].position - p[0].position, p[3].position - p[1].position)) / 2 > 1.8);
}

TEST_CASE("Parallel logs touch at both ends of the stretch that they share, and crossed ones at one point") {
    const Shape upper = GENERATE(Shape{Cylinder{0.3, 0.5}}, Shape{Capsule{0.3, 0.5}});
    const Shape lower = GENERATE(Shape{Cylinder{0.2, 0.5}}, Shape{Capsule{0.2, 0.5}});
    const double gap = GENERATE(-0.01, 0.0, 0.01);
    CAPTURE(upper.index(), lower.index(), gap);
    const Manifold parallel =
        collide({upper, {{0, 0.5 + gap, 0.3}, lying()}}, {lower, {{}, lying()}}, resting);
    checkLevel(parallel, 2, gap);
    CHECK(parallel.points[0].position.z == near(-0.2, 1e-13));
    CHECK(parallel.points[1].position.z == near(0.5, 1e-13));
    CHECK(parallel.radiusB == near(0.2, 1e-13));

    const Manifold crossed = collide({upper, {{0, 0.5 + gap, 0.3}, turnAbout({0, 1, 0}, 1) * lying()}},
                                     {lower, {{}, lying()}}, resting);
    checkLevel(crossed, 1, gap);
    CHECK(crossed.source == NormalSource::Edges);
}

TEST_CASE("A shape that slides toward a flush tile is not stopped by its rim") {
    const Box cube{{0.2, 0.2, 0.2}};
    const Shape slider = GENERATE_COPY(Shape{hullOf(cube)}, Shape{Cylinder{0.2, 0.2}});
    const Solid tile = GENERATE(Solid{Box{{1, 1, 1}}, {{1, -1, 0}, {}}},
                                Solid{Triangle{{Vec3{0, 0, -1}, {0, 0, 1}, {1, 0, 0}}}, {}});
    const double distance = GENERATE(-5e-4, 0.0, 1e-4, 0.01);
    const double travel = GENERATE(0.0, 5e-4, 0.05);
    const double depth = GENERATE(0.0, 5e-4);
    CAPTURE(slider.index(), tile.shape.index(), distance, travel, depth);
    const Manifold manifold =
        collide({slider, {{-0.2 - distance, 0.2 - depth, 0}, {}}}, tile, {0.1, 1e-3, {travel, 0, 0}});
    CHECK((manifold.count == 0 || manifold.normal.y == 1));
}

TEST_CASE("A tip that stands on the corner of a triangle is held by its face") {
    const std::vector<Vec3> points{{0, 0, 0}, {1, 1, 0}, {-1, 1, 1}, {-1, 1, -1}};
    const Manifold manifold = collide({makeHull(points).value_or(Hull{}), {}},
                                      {Triangle{{Vec3{}, {1, 0, 0}, {0, 0, 1}}}, {}}, resting);
    CHECK(manifold.source == NormalSource::FaceOfB);
    CHECK(leastGapOf(manifold) == near(0, 1e-13));
}

TEST_CASE("Hulls of hundreds of vertices have the gap of their normal, and no face has a wider one") {
    Draws draws(18);
    const Hull hull = drawHull(draws, 400);
    for (int trial = 0; trial < 10; ++trial) {
        const Solid a{hull, draws.pose(0.1 * trial)};
        const Solid b{hull, draws.pose(0.1 * trial)};
        const Manifold manifold = collide(a, b, {infinity, 0, {}});
        const Skeleton skeletonA = skeletonOf(a);
        const Skeleton skeletonB = skeletonOf(b);
        CHECK(gapAlong(skeletonA, skeletonB, manifold.normal) == near(manifold.separation, 1e-10));
        CHECK(leastGapOf(manifold) == near(manifold.separation, 1e-10));
        CHECK(std::all_of(hull->faces.begin(), hull->faces.end(), [&](const Polyhedron::Face& face) {
            return gapAlong(skeletonA, skeletonB, rotate(b.pose.rotation, face.normal)) <=
                   manifold.separation + 1e-10;
        }));
    }
}

} // namespace ferretsim::reference
