#include "manifold_reference.hpp"
#include "support/catch.hpp"
#include "support/draws.hpp"

namespace ferretsim::reference {
namespace {

constexpr int trials = 3000;
constexpr double rounding = 1e-10;

Solid drawBox(Draws& draws) {
    return {Box{draws.vector(0.1, 1)}, draws.pose(1)};
}

Solid drawSolid(Draws& draws, bool mayBePlane) {
    const double kind = draws.between(0, mayBePlane ? 5 : 4);
    if (kind < 3)
        return drawBox(draws);
    if (kind < 4)
        return {Sphere{draws.between(0.1, 1)}, draws.pose(1)};
    return {Plane{normalized(draws.vector(-1, 1)), draws.between(-1, 1)}, draws.pose(1)};
}

} // namespace

TEST_CASE("Depth, normal and points agree with the reference") {
    Draws draws(1);
    for (int trial = 0; trial < trials; ++trial) {
        const Solid a = drawSolid(draws, false);
        const Solid b = drawSolid(draws, true);
        const Manifold manifold = collide(a, b, {.margin = 10, .slop = 0, .sweep = {}});
        const double separation = separationOf(a, b);
        CAPTURE(trial, separation, manifold.source);
        REQUIRE_THAT(manifold.separation, WithinAbs(separation, rounding));
        REQUIRE_THAT(length(manifold.normal), WithinAbs(1, 1e-14));
        REQUIRE_THAT(gapAlong(a, b, manifold.normal), WithinAbs(separation, rounding));
        REQUIRE(manifold.separation <= leastGapOf(manifold));
        if (separation < 0)
            REQUIRE_THAT(leastGapOf(manifold), WithinAbs(separation, rounding));

        // Points between nearly flat edges are paired along the face's normal, up to 0.2 rad from theirs.
        const double skew = manifold.source == NormalSource::Edges ? 0.11 : 0;
        for (const ManifoldPoint& point : pointsOf(manifold)) {
            const Vec3 half = manifold.normal * (point.gap / 2);
            REQUIRE(abs(heightOver(a, point.position + half)) <= rounding + skew * abs(point.gap));
            REQUIRE(abs(heightOver(b, point.position - half)) <= rounding + skew * abs(point.gap));
        }
    }
}

TEST_CASE("Swapping the shapes mirrors the manifold") {
    Draws draws(2);
    for (int trial = 0; trial < trials; ++trial) {
        const Solid one = drawSolid(draws, false);
        const Solid other = drawSolid(draws, true);
        const Vec3 sweep = draws.vector(-0.3, 0.3);
        const Manifold forward = collide(one, other, {10, 0, sweep});
        const Manifold backward = collide(other, one, {10, 0, -sweep});
        CAPTURE(trial);
        REQUIRE(length(forward.normal + backward.normal) < rounding);
        REQUIRE(forward.radiusA == backward.radiusB);
        REQUIRE((forward.source == NormalSource::FaceOfA) == (backward.source == NormalSource::FaceOfB));
        if (forward.source == NormalSource::Edges)
            continue; // their patch is laid on a face of b where there is a choice
        REQUIRE_THAT(forward.separation, WithinAbs(backward.separation, rounding));
        REQUIRE(forward.count == backward.count);
        for (int i = 0; i < forward.count; ++i)
            REQUIRE_THAT(forward.points[i].gap, WithinAbs(backward.points[i].gap, rounding));
    }
}

TEST_CASE("Beyond the margin there are no points, and the separation is a lower bound") {
    Draws draws(3);
    for (int trial = 0; trial < trials; ++trial) {
        const Solid a = drawSolid(draws, false);
        const Solid b = drawSolid(draws, true);
        const CollisionQuery query{draws.between(0, 0.2), 1e-3, draws.vector(-0.1, 0.1)};
        const Manifold manifold = collide(a, b, query);
        const double separation = separationOf(a, b);
        CAPTURE(trial);
        REQUIRE(manifold.separation <= separation + rounding);
        REQUIRE((manifold.separation > query.margin) == (separation > query.margin));
        if (separation > query.margin)
            REQUIRE(manifold.count == 0);
    }
}

TEST_CASE("Ids are distinct, and outlast a tiny motion") {
    Draws draws(4);
    for (int trial = 0; trial < trials; ++trial) {
        const Solid a = drawSolid(draws, false);
        const Solid b = drawSolid(draws, true);
        const CollisionQuery query{0.2, 1e-3, {}};
        const Manifold before = collide(a, b, query);
        const Manifold after = collide({a.shape, draws.near(a.pose, 1e-9)}, b, query);
        CAPTURE(trial);
        REQUIRE(before.count == after.count);
        for (int i = 0; i < before.count; ++i) {
            REQUIRE(before.points[i].id == after.points[i].id);
            for (int j = 0; j < i; ++j)
                REQUIRE(before.points[i].id != before.points[j].id);
        }
    }
}

TEST_CASE("A box that the sweep would drive into another is stopped as it arrives") {
    Draws draws(5);
    int hits = 0;
    for (int trial = 0; trial < trials; ++trial) {
        const Solid b = drawBox(draws);
        Solid a = drawBox(draws);
        const bool hitsMidway = separationOf(a, b) < -0.01;
        const Vec3 sweep = normalized(draws.vector(-1, 1)) * 12.0;
        a.pose.position -= sweep * 0.5;
        if (!hitsMidway)
            continue;
        ++hits;
        const Manifold manifold = collide(a, b, {12, 1e-6, sweep});
        CAPTURE(trial, manifold.source);
        REQUIRE(manifold.count > 0);
        const double time = leastGapOf(manifold) / -dot(sweep, manifold.normal);
        a.pose.position += sweep * time;
        REQUIRE_THAT(separationOf(a, b), WithinAbs(0, 1e-4));
    }
    CHECK(hits > trials / 4);
}

} // namespace ferretsim::reference
