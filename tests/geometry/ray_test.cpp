#include "geometry/hull.hpp"
#include "geometry/mesh.hpp"
#include "geometry/ray.hpp"
#include "support/catch.hpp"
#include "support/draws.hpp"

#include <algorithm>
#include <functional>
#include <set>

namespace ferretsim {
namespace {

/// A shape, and a function of a point in its frame that is negative inside it and zero on its surface.
struct KnownSolid {
    Shape shape;
    std::function<double(const Vec3&)> excess;
};

std::vector<KnownSolid> knownSolids() {
    const std::array<Vec3, 6> tips{{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};
    return {
        {Sphere{0.8}, [](const Vec3& p) { return length(p) - 0.8; }},
        {Box{{0.3, 1, 0.6}},
         [](const Vec3& p) {
             return largest(abs(p) - Vec3{0.3, 1, 0.6});
         }},
        {Plane{{0.6, 0.8, 0}, 0.2}, [](const Vec3& p) { return 0.6 * p.x + 0.8 * p.y - 0.2; }},
        {Cylinder{0.5, 0.7}, [](const Vec3& p) { return max(std::hypot(p.x, p.z) - 0.5, abs(p.y) - 0.7); }},
        {Capsule{0.4, 0.5}, [](const Vec3& p) { return std::hypot(p.x, max(abs(p.y) - 0.5, 0), p.z) - 0.4; }},
        {makeHull(tips).value_or(Hull{}), [](const Vec3& p) { return abs(p.x) + abs(p.y) + abs(p.z) - 1; }},
    };
}

Ray rayThrough(const Vec3& from, const Vec3& to) {
    return {from, normalized(to - from)};
}

double lengthThrough(const Shape& shape, const Pose& pose, const Ray& ray, double reach) {
    const std::optional<Chord> chord = chordOf(shape, pose, ray);
    return chord ? chord->lengthWithin(reach) : 0;
}

} // namespace

TEST_CASE("A segment's length inside a solid is the share of its points that are inside") {
    Draws draws(1);
    constexpr int points = 400;
    for (const auto& [shape, excess] : knownSolids()) {
        for (int trial = 0; trial < 40; ++trial) {
            const Pose pose = draws.pose(5);
            const Vec3 from = draws.vector(-1.2, 1.2);
            const Vec3 to = draws.vector(-1.2, 1.2);
            const double step = length(to - from) / points;
            double inside = 0;
            for (int i = 0; i < points; ++i)
                inside += excess(from + (to - from) * ((i + 0.5) / points)) < 0 ? step : 0;
            CHECK(abs(lengthThrough(shape, pose, rayThrough(pose * from, pose * to), length(to - from)) -
                      inside) <= step);
        }
    }
}

TEST_CASE("A ray aimed into a solid meets its surface with the outward normal, unless it starts inside") {
    Draws draws(2);
    for (const KnownSolid& solid : knownSolids()) {
        for (int trial = 0; trial < 60; ++trial) {
            const Pose pose = draws.pose(5);
            const Vec3 from = draws.vector(-1.5, 1.5);
            const Ray ray = rayThrough(pose * from, pose * draws.vector(-0.1, 0.1));
            const std::optional<RayHit> hit = castRay(solid.shape, pose, ray);
            REQUIRE(hit.has_value() == (solid.excess(from) > 0));
            if (!hit)
                continue;
            const Vec3 point = inverse(pose) * ray.at(hit->distance);
            const auto slope = [&](const Vec3& step) {
                return solid.excess(point + step) - solid.excess(point - step);
            };
            const Vec3 outward =
                normalized(Vec3{slope({1e-7, 0, 0}), slope({0, 1e-7, 0}), slope({0, 0, 1e-7})});
            CHECK(abs(solid.excess(point)) < 1e-12);
            CHECK(length(hit->normal - rotate(pose.rotation, outward)) < 1e-6);
            CHECK(!castRay(solid.shape, pose, ray, hit->distance * 0.999));
        }
    }
}

TEST_CASE("Lines along an axis, along a surface and from afar have their exact lengths") {
    const Ray upwards{{0, -5, 0}, {0, 1, 0}};
    CHECK(lengthThrough(Cylinder{1, 2}, {}, upwards, 10) == 4);
    CHECK(lengthThrough(Capsule{1, 2}, {}, upwards, 10) == 6);
    CHECK(lengthThrough(Plane{}, {}, upwards, 10) == 5);
    CHECK(lengthThrough(Plane{}, {}, {{}, {1, 0, 0}}, 10) == 0);
    CHECK(lengthThrough(Box{{1, 1, 1}}, {{1, 0, 0}, {}}, upwards, 10) == 0);
    CHECK_THAT(lengthThrough(Sphere{0.005}, {{0.003, 1e6, 0}, {}}, upwards, 2e6), WithinRel(0.008, 1e-6));
}

TEST_CASE("No ray leaves a closed mesh, even through an edge or a corner") {
    const std::vector<Vec3> corners{{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}};
    const Shape mesh = makeMesh(corners, {{0, 1, 2}, {0, 1, 3}, {0, 2, 3}, {1, 2, 3}});
    Draws draws(3);
    for (int trial = 0; trial < 200; ++trial) {
        const double along = trial < 8 ? 0 : draws.between(0, 1);
        const Vec3 target = corners[trial % 4] * (1 - along) + corners[(trial + 1) % 4] * along;
        const Vec3 from = trial < 8 ? Vec3{} : draws.vector(-0.2, 0.2);
        const Ray ray = rayThrough(from, target);
        const RayHit hit = castRay(mesh, {}, ray).value_or(RayHit{});
        CHECK_THAT(hit.distance, WithinRel(length(target - from), 1e-12));
        CHECK(dot(hit.normal, ray.direction) < 0);
        CHECK(!chordOf(mesh, {}, ray));
    }
}

TEST_CASE("A ray cast through a tree finds every box that it meets, however far from the origin") {
    Draws draws(4);
    for (const double far : {0.0, 1e7}) {
        const Vec3 centre{far, 0, 0};
        std::vector<Bounds> boxes(300);
        for (Bounds& box : boxes)
            box = boundsOf(Sphere{draws.between(0.05, 0.5)}, {centre + draws.vector(-3, 3), {}});
        BoundsTree tree;
        tree.build(boxes);
        for (int trial = 0; trial < 30; ++trial) {
            const Ray ray{centre + draws.vector(-3, 3),
                          trial < 10 ? Vec3{0, 0, -1} : normalized(draws.vector(-1, 1))};
            std::set<Index> found;
            tree.cast(ray.origin, ray.direction, 4, [&](Index item) {
                found.insert(item);
                return 4.0;
            });
            std::set<Index> met;
            for (Index i = 0; i < countOf(boxes); ++i)
                if (const auto& [low, high] = boxes[i];
                    lengthThrough(Box{(high - low) / 2}, {(high + low) / 2, {}}, ray, 4) > 0)
                    met.insert(i);
            CHECK(std::ranges::includes(found, met));
            CHECK((far > 0 || found == met));
        }
    }
}

} // namespace ferretsim
