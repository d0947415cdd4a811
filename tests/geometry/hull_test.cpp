#include "geometry/bounds.hpp"
#include "geometry/hull.hpp"
#include "geometry/mass.hpp"
#include "geometry/mesh.hpp"
#include "support/draws.hpp"
#include "support/near.hpp"

#include <algorithm>
#include <numbers>
#include <set>

namespace ferretsim::testing {
namespace {

/// A lattice that fills a box, so most points are inside it or on its faces and edges.
std::vector<Vec3> latticeIn(const Vec3& half, const Pose& pose) {
    std::vector<Vec3> points;
    for (const double x : {-1, 0, 1})
        for (const double y : {-1, 0, 1})
            for (const double z : {-1, 0, 1})
                points.push_back(pose * scaled(half, {x, y, z}));
    return points;
}

Hull solidHull(const std::vector<Vec3>& points) {
    const std::optional<Hull> hull = makeHull(points);
    REQUIRE(hull.has_value());
    return hull.value_or(Hull{});
}

/// Whether each edge is gone along as often in one direction as in the other.
bool isClosed(const std::vector<std::array<Index, 3>>& triangles) {
    std::multiset<std::pair<Index, Index>> edges;
    for (const auto& [a, b, c] : triangles)
        edges.insert({{a, b}, {b, c}, {c, a}});
    return std::ranges::all_of(edges, [&](const auto& edge) {
        return edges.count({edge.second, edge.first}) == edges.count(edge);
    });
}

void checkSameMass(const MassProperties& found, const MassProperties& wanted, double share) {
    CHECK_THAT(found.mass, WithinRel(wanted.mass, share));
    CHECK(found.centre == near(wanted.centre, share));
    for (const Vec3& axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}})
        CHECK(found.inertia * axis == near(wanted.inertia * axis, share * length(wanted.inertia * axis)));
}

} // namespace

TEST_CASE("The hull of a box's points is that box") {
    Draws draws(21);
    for (int trial = 0; trial < 50; ++trial) {
        const Box box{draws.vector(0.1, 1)};
        const Pose inner = draws.pose(3);
        const Pose outer = draws.pose(3);
        const Hull hull = solidHull(latticeIn(box.halfSize, inner));
        CAPTURE(trial);
        REQUIRE(hull->faces.size() == 6);
        checkSameMass(massOf(hull, outer, 700), massOf(box, outer * inner, 700), 1e-12);
        CHECK(boundsOf(hull, outer).low == near(boundsOf(box, outer * inner).low, 1e-12));
        CHECK(boundsOf(hull, outer).high == near(boundsOf(box, outer * inner).high, 1e-12));
        CHECK(innerRadius(hull) == near(innerRadius(box), 1e-11));
        CHECK(turningRadius(hull, outer) == near(turningRadius(box, outer * inner), 1e-12));
    }
}

TEST_CASE("A box keeps six faces when a file has rounded its corners") {
    Draws draws(22);
    for (int trial = 0; trial < 50; ++trial) {
        std::vector<Vec3> points = latticeIn(draws.vector(0.3, 1), draws.pose(1));
        for (Vec3& point : points)
            point += draws.vector(-1e-7, 1e-7);
        CHECK(solidHull(points)->faces.size() == 6);
    }
}

TEST_CASE("A pyramid has its closed forms") {
    const Hull pyramid =
        solidHull({{-3, 0, -3}, {3, 0, -3}, {3, 0, 3}, {-3, 0, 3}, {0, 4, 0}, {0, 1, 0}, {3, 0, 3}});
    const double mass = 36.0 * 4 / 3;
    const double across = mass * (36.0 / 20 + 3 * 16.0 / 80);
    checkSameMass(massOf(pyramid, {}, 1), {mass, {0, 1, 0}, {across, mass * 36 / 10, across}}, 1e-14);
    CHECK(innerRadius(pyramid) == near(1.5, 1e-11));
    CHECK(pyramid->vertices.size() == 5);
}

TEST_CASE("A hull is closed, holds its points, and does not depend on their order") {
    Draws draws(GENERATE(23, 24, 25));
    for (const int count : {4, 10, 100, 1000}) {
        std::vector<Vec3> points(count);
        for (Vec3& point : points) {
            const double radius = draws.between(0.99, 1);
            point = normalized(draws.vector(-1, 1)) * radius;
        }
        const Hull hull = solidHull(points);
        CHECK(hull->triangles.size() == 2 * hull->vertices.size() - 4); // Euler's formula
        CHECK(isClosed(hull->triangles));
        for (const Polyhedron::Face& face : hull->faces) {
            const auto corner = [&](int i) { return hull->vertices[hull->cornersOf(face)[i]]; };
            REQUIRE(dot(cross(corner(1) - corner(0), corner(2) - corner(0)), face.normal) > 0);
            REQUIRE(std::ranges::all_of(
                points, [&](const Vec3& point) { return dot(point, face.normal) <= face.offset + 1e-5; }));
        }
        std::ranges::reverse(points);
        CHECK(solidHull(points)->corners == hull->corners);
    }
}

TEST_CASE("A hull is closed when its points all but coincide, or all but lie in line") {
    Draws draws(27);
    for (int trial = 0; trial < 600; ++trial) {
        const double noise = std::pow(10, draws.between(-16, -10));
        const Box box{draws.vector(0.3, 1)};
        std::vector<Vec3> points;
        for (const Vec3& point : latticeIn(box.halfSize, draws.pose(1)))
            for (int copy = 0; copy <= trial % 3; ++copy)
                points.push_back(point + draws.vector(-noise, noise));
        const Hull hull = solidHull(points);
        CAPTURE(trial);
        REQUIRE(hull->triangles.size() == 2 * hull->vertices.size() - 4); // Euler's formula
        REQUIRE(isClosed(hull->triangles));
        REQUIRE_THAT(massOf(hull, {}, 1).mass, WithinRel(massOf(box, {}, 1).mass, 1e-8));
    }
}

TEST_CASE("A dome so shallow that its faces overlap has the mass of its volume") {
    const double drop = GENERATE(2e-4, 2e-5);
    Draws draws(26);
    std::vector<Vec3> points = latticeIn({1, 0, 1}, {});
    const auto addTop = [&](double x, double z) { points.push_back({x, 1 - drop * (x * x + z * z), z}); };
    for (int i = 0; i <= 20; ++i) {
        for (const double side : {-1, 1}) {
            addTop(side, i / 10.0 - 1);
            addTop(i / 10.0 - 1, side);
        }
    }
    for (int i = 0; i < 1000; ++i) {
        const Vec3 place = draws.vector(-1, 1);
        addTop(place.x, place.z);
    }
    // Flat triangles cut a little off the dome.
    CHECK(massOf(solidHull(points), {}, 1).mass == near(4 * (1 - drop * 2 / 3), 0.02 * drop));
}

TEST_CASE("Points without volume have no hull") {
    const Pose tilted = Draws(24).pose(1);
    CHECK_FALSE(makeHull({}));
    CHECK_FALSE(makeHull(latticeIn({}, tilted)));
    CHECK_FALSE(makeHull(latticeIn({1, 0, 0}, tilted)));
    CHECK_FALSE(makeHull(latticeIn({1, 0, 1}, {})));
    CHECK_FALSE(makeHull(latticeIn({1, 1e-9, 1}, tilted)));
    CHECK_FALSE(makeHull(latticeIn({1, infinity, 1}, tilted)));
    CHECK(innerRadius(solidHull(latticeIn({1, 1e-4, 1}, tilted))) == near(1e-4, 1e-11));
}

TEST_CASE("Cylinders and capsules match the hulls of many points on them") {
    const double radius = 0.4;
    const double half = 0.7;
    std::vector<Vec3> rims;
    std::vector<Vec3> domes;
    for (int i = 0; i < 120; ++i) {
        const Vec3 out =
            Vec3{std::cos(i * std::numbers::pi / 60), 0, std::sin(i * std::numbers::pi / 60)} * radius;
        for (const double side : {-1, 1}) {
            rims.push_back(out + Vec3{0, side * half, 0});
            for (int j = 0; j < 30; ++j) {
                const double latitude = j * std::numbers::pi / 60;
                domes.push_back(out * std::cos(latitude) +
                                Vec3{0, side * (half + radius * std::sin(latitude)), 0});
            }
        }
    }
    const Pose pose = Draws(25).pose(1);
    const auto compare = [&](const Shape& round, const Hull& hull) {
        checkSameMass(massOf(round, pose, 900), massOf(hull, pose, 900), 2e-3);
        CHECK(boundsOf(round, pose).low == near(boundsOf(hull, pose).low, 1e-3));
        CHECK(innerRadius(round) == near(innerRadius(hull), 1e-3));
    };
    compare(Cylinder{radius, half}, solidHull(rims));
    compare(Capsule{radius, half}, solidHull(domes));
    CHECK(turningRadius(Cylinder{radius, half}, pose) == near(turningRadius(solidHull(rims), pose), 1e-3));
    CHECK(turningRadius(Capsule{radius, half}, {}) == half);
}

TEST_CASE("A mesh drops triangles without area, and finds the others by their bounds") {
    const Mesh mesh = makeMesh({{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {0, 0, 1}, {2, 0, 1}},
                               {{0, 1, 2}, {0, 1, 3}, {3, 3, 4}, {1, 2, 4}});
    REQUIRE(mesh->triangles.size() == 2);
    std::vector<Index> found;
    mesh->tree.query(grown({{1.8, 0, 0.2}, {1.8, 0, 0.2}}, 0.1), [&](Index item) { found.push_back(item); });
    CHECK(found == std::vector<Index>{1});
    CHECK(mesh->triangle(1).vertices[2] == Vec3{2, 0, 1});
    CHECK(boundsOf(mesh, {{0, 5, 0}, {}}).high == Vec3{2, 5, 1});
    CHECK(innerRadius(mesh) == infinity);
}

TEST_CASE("A plane along an axis is bounded on its open side") {
    const Bounds floor = boundsOf(Plane{{0, 1, 0}, 2}, {{7, 1, 7}, {}});
    CHECK(floor.high == Vec3{infinity, 3, infinity});
    CHECK(floor.low == Vec3{-infinity, -infinity, -infinity});
    CHECK(boundsOf(Plane{{-1, 0, 0}, 2}, {}).low == Vec3{-2, -infinity, -infinity});
}

} // namespace ferretsim::testing
