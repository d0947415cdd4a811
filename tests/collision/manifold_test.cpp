#include "manifold_reference.hpp"
#include "support/catch.hpp"
#include "support/draws.hpp"

#include <numbers>

namespace ferretsim::reference {
namespace {

constexpr Vec3 upward{0, 1, 0};
constexpr CollisionQuery atRest{0.02, 1e-3, {}};

Solid cubeAt(const Vec3& position, const Vec3& axis = upward, double angle = 0) {
    const Vec3 v = normalized(axis) * std::sin(angle / 2);
    return {Box{{0.5, 0.5, 0.5}}, {position, {v.x, v.y, v.z, std::cos(angle / 2)}}};
}

Vec3 middleOf(const Manifold& manifold) {
    Vec3 sum;
    for (const ManifoldPoint& point : pointsOf(manifold))
        sum += point.position;
    return sum / static_cast<double>(manifold.count);
}

double areaOf(const Manifold& manifold) {
    const auto& p = manifold.points;
    return length(cross(p[2].position - p[0].position, p[3].position - p[1].position)) / 2;
}

} // namespace

TEST_CASE("Stacked cubes keep four points, their ids and their face while they tremble") {
    const auto [shift, yaw, area] =
        GENERATE(table<double, double, double>({{0, 0, 1},
                                                {0.5, 0, 0.5},
                                                {-0.5, std::numbers::pi / 2, 0.5},
                                                {0, std::numbers::pi / 4, 2 - std::numbers::sqrt2}}));
    const double depth = GENERATE(0.0, 5e-4, 1e-3, 5e-3);
    CAPTURE(shift, yaw, depth);
    const Solid upper = cubeAt({shift, 1 - depth, 0}, upward, yaw);
    const Manifold still = collide(upper, cubeAt({}), atRest);
    REQUIRE(still.count == 4);
    CHECK(length(still.normal - upward) < 1e-15);
    CHECK(length(middleOf(still) - Vec3{shift / 2, 0.5 - depth / 2, 0}) < 1e-14);
    CHECK_THAT(areaOf(still), WithinRel(area, 1e-14));

    Draws draws(1);
    for (int trial = 0; trial < 200; ++trial) {
        const Manifold moved = collide({upper.shape, draws.near(upper.pose, 1e-5)}, cubeAt({}), atRest);
        REQUIRE(moved.source == still.source);
        REQUIRE(moved.count == 4);
        for (int i = 0; i < 4; ++i)
            REQUIRE(moved.points[i].id == still.points[i].id);
    }
}

TEST_CASE("A cube turned on another is held symmetrically") {
    for (int degrees = 1; degrees < 90; ++degrees) {
        const Manifold manifold =
            collide(cubeAt(upward, upward, degrees * std::numbers::pi / 180), cubeAt({}), atRest);
        CAPTURE(degrees);
        REQUIRE(manifold.count == 4);
        CHECK(length(middleOf(manifold) - upward * 0.5) < 1e-14);
        CHECK(areaOf(manifold) > 0.58);
    }
}

TEST_CASE("Edges that cross give one point, or the whole patch when nearly flat") {
    const double ridge = std::numbers::sqrt2 / 2;
    const Manifold steep = collide(cubeAt({0.1, 2 * ridge - 0.01, 0.2}, {1, 0, 0}, std::numbers::pi / 4),
                                   cubeAt({}, {0, 0, 1}, std::numbers::pi / 4), atRest);
    CHECK(steep.source == NormalSource::Edges);
    REQUIRE(steep.count == 1);
    CHECK(length(steep.points[0].position - Vec3{0, ridge - 0.005, 0.2}) < 1e-14);
    CHECK_THAT(steep.points[0].gap, WithinAbs(-0.01, 1e-14));

    const Solid tilted = cubeAt({0.4, 1, 0.4}, {1, 0, 1}, 0.05);
    const Manifold flat = collide(tilted, cubeAt({}), atRest);
    CHECK(flat.source == NormalSource::Edges);
    CHECK(flat.count == 4);
    CHECK_THAT(leastGapOf(flat), WithinAbs(separationOf(tilted, cubeAt({})), 1e-14));
}

TEST_CASE("A cube slides onto a flush tile without meeting its side") {
    const double depth = GENERATE(-1e-4, 0.0, 5e-4);
    const double x = GENERATE(-1.05, -1.0, -0.9999, -0.99, -0.5);
    Draws draws(2);
    for (int trial = 0; trial < 50; ++trial) {
        const Solid cube{cubeAt({}).shape, draws.near({{x, 1 - depth, 0}, {}}, 1e-5)};
        const Manifold manifold = collide(cube, cubeAt({}), {0.2, 1e-3, {0.1, 0, 0}});
        CAPTURE(depth, x, trial);
        REQUIRE(length(manifold.normal - upward) < 1e-4);
        REQUIRE(manifold.count == (x > -0.999 ? 4 : 0));
    }
}

TEST_CASE("A cube is stopped by a step that is higher than the slop") {
    const Manifold manifold = collide(cubeAt({-1.05, 0.99, 0}), cubeAt({}), {0.2, 1e-3, {0.1, 0, 0}});
    CHECK(manifold.normal == Vec3{-1, 0, 0});
    CHECK(manifold.count == 4);
    CHECK_THAT(leastGapOf(manifold), WithinAbs(0.05, 1e-14));
}

TEST_CASE("Cubes that share only an edge or a corner get no points") {
    Draws draws(3);
    for (int trial = 0; trial < 200; ++trial)
        for (const Vec3& position : {Vec3{1, 1, 0}, Vec3{0.5, 1, -1}, Vec3{1, -1, 1}})
            REQUIRE(collide({cubeAt({}).shape, draws.near({position, {}}, 1e-5)}, cubeAt({}), atRest).count ==
                    0);
}

TEST_CASE("A cube that flies past a corner gets no points, and one that will land does") {
    CHECK(collide(cubeAt({-2, 3, 0}), cubeAt({}), {9, 1e-3, {6, -3, 0}}).count == 0);

    const Manifold landing = collide(cubeAt({-2, 3, 0}), cubeAt({}), {9, 1e-3, {3, -3, 0}});
    CHECK(landing.normal == upward);
    REQUIRE(landing.count == 4);
    CHECK(length(middleOf(landing) - Vec3{-2, 1.5, 0}) < 1e-14);
    CHECK_THAT(leastGapOf(landing), WithinAbs(2, 1e-14));
}

TEST_CASE("A box gives a plane the corners of its lowest face") {
    const double angle = 0.3;
    const Manifold manifold = collide(cubeAt({0, 0.6, 0}, {0, 0, 1}, angle), {Plane{}, {}}, atRest);
    REQUIRE(manifold.count == 4);
    CHECK(manifold.source == NormalSource::FaceOfB);
    CHECK_THAT(manifold.separation, WithinAbs(0.6 - (std::cos(angle) + std::sin(angle)) / 2, 1e-15));
    CHECK_THAT(middleOf(manifold).x, WithinAbs(std::sin(angle) / 2, 1e-15));
}

TEST_CASE("A ball is not deflected by what it narrowly misses") {
    const CollisionQuery rolling{1, 1e-3, {0.5, 0, 0}};
    const auto ballAt = [](double y) { return Solid{Sphere{0.1}, {{-0.6, y, 0}, {}}}; };
    CHECK(collide(ballAt(0.6), cubeAt({}), rolling).count == 0);
    CHECK(collide(ballAt(0.59), cubeAt({}), rolling).count == 1);
    const Solid post{Sphere{0.1}, {{-0.3, 0, 0}, {}}};
    CHECK(collide(ballAt(0.2), post, rolling).count == 0);
    CHECK(collide(ballAt(0.19), post, rolling).count == 1);
}

TEST_CASE("Shapes with one centre still get a unit normal") {
    const Solid ball{Sphere{0.5}, {}};
    for (const Solid& a : {ball, cubeAt({})})
        for (const Solid& b : {ball, cubeAt({})}) {
            const Manifold manifold = collide(a, b, atRest);
            CHECK(length(manifold.normal) == 1);
            CHECK(leastGapOf(manifold) == -1);
        }
}

} // namespace ferretsim::reference
