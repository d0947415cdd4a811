#include "geometry/containment.hpp"
#include "geometry/lathe.hpp"
#include "geometry/mass.hpp"
#include "geometry/ray.hpp"
#include "geometry/solid.hpp"
#include "support/catch.hpp"
#include "support/near.hpp"
#include "support/pick.hpp"

#include <numbers>

namespace ferretsim::testing {
namespace {

/// Triangles that share no vertices, as in an STL file.
struct LooseTriangles {
    std::vector<Vec3> vertices;
    std::vector<std::array<Index, 3>> triangles;

    void addBox(const Vec3& centre, const Vec3& half) {
        for (int face = 0; face < 6; ++face) {
            const auto corner = [&](double u, double v) {
                Vec3 point;
                point[face / 2] = face % 2 == 0 ? 1 : -1;
                point[(face / 2 + 1) % 3] = u * point[face / 2];
                point[(face / 2 + 2) % 3] = v;
                vertices.push_back(centre + scaled(point, half));
                return countOf(vertices) - 1;
            };
            triangles.push_back({corner(-1, -1), corner(1, -1), corner(1, 1)});
            triangles.push_back({corner(-1, -1), corner(1, 1), corner(-1, 1)});
        }
    }

    [[nodiscard]] auto closed() const { return closeSurface(vertices, triangles); }
    [[nodiscard]] Shape solid() const {
        return makeSolid(std::get<ClosedSurface>(closed())).value_or(Solid{});
    }
};

Shape turnedShape(const std::vector<ProfilePoint>& outline) {
    return makeLathe(outline).value_or(Lathe{});
}

void checkLikeMass(const MassProperties& got, const MassProperties& want, double share) {
    CHECK(got.mass == near(want.mass, share * want.mass));
    CHECK(length(got.centre - want.centre) <= share);
    for (const Vec3& axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}})
        CHECK(length(got.inertia * axis - want.inertia * axis) <= share * length(want.inertia * axis));
}

TEST_CASE("a surface is closed whatever its rounding and winding") {
    FOR_SEEDS(20);
    const Vec3 half = pick.vector(0.1, 1);
    LooseTriangles box;
    box.addBox({}, half);
    for (Vec3& vertex : box.vertices)
        vertex += pick.vector(-1e-7, 1e-7);
    const double turnedShare = seed % 3 / 2.0;
    for (std::array<Index, 3>& corners : box.triangles)
        if (pick(0, 1) < turnedShare)
            std::swap(corners[0], corners[1]);
    checkLikeMass(massOf(box.solid(), {}, 700), massOf(Box{half}, {}, 700), 1e-5);
}

TEST_CASE("a surface with a triangle missing is open at an edge of that one") {
    LooseTriangles box;
    box.addBox({}, {1, 2, 3});
    box.triangles.erase(box.triangles.begin());
    const auto opening = std::get<Opening>(box.closed());
    CHECK(opening.kind == Opening::Kind::Hole);
    CHECK(opening.from.x == 1);
    CHECK(opening.to.x == 1);
}

TEST_CASE("a sheet with two sides encloses nothing") {
    const LooseTriangles sheet{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, {{0, 1, 2}, {0, 2, 1}}};
    CHECK(std::get<Opening>(sheet.closed()).kind == Opening::Kind::Flat);
}

TEST_CASE("a shell within another is a cavity, and one beside it is solid") {
    LooseTriangles parts;
    parts.addBox({}, {1, 1, 1});
    parts.addBox({0.1, 0, 0}, {0.5, 0.5, 0.5});
    parts.addBox({2, 2, 0}, {1, 1, 1}); // they share an edge
    const Shape solid = parts.solid();
    CHECK(massOf(solid, {}, 1).mass == near(15, 1e-12));
    CHECK(holdsPoint(solid, {0.8, 0, 0}, 0));
    CHECK(holdsPoint(solid, {2, 2, 0}, 0));
    CHECK(!holdsPoint(solid, {0, 0, 0}, 0));
    CHECK(!holdsPoint(solid, {2, 0, 0}, 0));
    CHECK(lengthInside(solid, {}, {{-5, 0, 0}, {1, 0, 0}}, 10) == near(1, 1e-12));
}

TEST_CASE("a lathe has the mass of the cylinders and cones that it is made of") {
    FOR_SEEDS(10);
    const double radius = pick(0.5, 2);
    const double bore = radius * pick(0.1, 0.9);
    const double half = pick(0.1, 2);
    std::vector<ProfilePoint> outline{{bore, -half}, {radius, -half}, {radius, half}, {bore, half}};
    if (seed % 2 == 0)
        std::ranges::reverse(outline);
    const MassProperties filled =
        joined(massOf(turnedShape(outline), {}, 3), massOf(Cylinder{bore, half}, {}, 3));
    checkLikeMass(filled, massOf(Cylinder{radius, half}, {}, 3), 1e-12);

    const double mass = std::numbers::pi * square(radius) * half / 3;
    const double across = mass * (3 * square(radius) / 20 + 3 * square(half) / 80);
    checkLikeMass(massOf(turnedShape({{0, 0}, {radius, 0}, {0, half}}), {}, 1),
                  {mass, {0, half / 4, 0}, {across, 0.3 * mass * square(radius), across}}, 1e-12);
}

TEST_CASE("a ray is inside a lathe wherever its points are") {
    FOR_SEEDS(30);
    const Shape cup = turnedShape({{0, 0}, {0.4, 0}, {1, 1}, {0.8, 1}, {0.3, 0.2}, {0, 0.3}});
    const Vec3 origin = pick.vector(-1, 1);
    const Ray ray{origin, normalized(Vec3{0, 0.4, 0} + pick.vector(-0.4, 0.4) - origin)};
    constexpr int samples = 2000;
    double inside = 0;
    for (int i = 0; i < samples; ++i)
        inside += holdsPoint(cup, ray.at(2 * (i + 0.5) / samples), 0) ? 2.0 / samples : 0;
    CHECK(lengthInside(cup, {}, ray, 2) == near(inside, 4e-3));
    if (const std::optional<RayHit> hit = castRay(cup, {}, ray)) {
        CHECK(holdsPoint(cup, ray.at(hit->distance) - hit->normal * 1e-9, 0));
        CHECK(!holdsPoint(cup, ray.at(hit->distance) + hit->normal * 1e-9, 0));
    }
}

TEST_CASE("an outline that crosses itself is known by its edges") {
    const std::vector<ProfilePoint> bow{{0, 0}, {1, 1}, {1, 0}, {0, 1}};
    CHECK(crossingOf(bow) == std::array<Index, 2>{0, 2});
    const std::vector<ProfilePoint> closedTwice{{0, 0}, {1, 0}, {1, 0}, {1, 1}, {0, 0}};
    CHECK(!crossingOf(closedTwice));
}

} // namespace
} // namespace ferretsim::testing
