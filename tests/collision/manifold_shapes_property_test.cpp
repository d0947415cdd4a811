#include "manifold_shapes.hpp"
#include "support/catch.hpp"

#include <numbers>

namespace ferretsim::reference {
namespace {

constexpr int pairTrials = 40;

/// Half of the poses are square to the axes and on a grid, where features tie and faces coincide.
Solid drawPlaced(Draws& draws, Kind kind, bool squarely) {
    if (!squarely)
        return {drawShape(draws, kind), draws.pose(0.7)};
    const auto step = [&](int low, int high) { return std::floor(draws.between(low, high + 1)) / 4; };
    const double root = std::numbers::sqrt2 / 2;
    const std::array<Quat, 4> turns{Quat{}, {root, 0, 0, root}, {0, root, 0, root}, {0, 0, root, root}};
    const Pose pose{{step(-2, 2), step(-2, 2), step(-2, 2)},
                    turns[static_cast<std::size_t>(draws.between(0, 4))]};
    const Vec3 size{step(1, 3), step(1, 3), step(1, 3)};
    const std::array<Shape, 6> shapes{
        Sphere{size.x},    Capsule{size.x, size.y},  Box{size},
        hullOf(Box{size}), Cylinder{size.x, size.y}, Triangle{{Vec3{}, {size.x, 0, 0}, {0, 0, size.z}}}};
    return {shapes[static_cast<std::size_t>(kind)], pose};
}

/// Calls check(a, b, tolerance) for random solids of each two bounded kinds. Two boxes have their own tests.
template <class Check>
void forEachPair(std::uint64_t seed, bool alsoSquarely, Check check) {
    Draws draws(seed);
    for (int first = 0; first <= static_cast<int>(Kind::Cylinder); ++first) {
        for (int second = first; second <= static_cast<int>(Kind::Triangle); ++second) {
            const auto kindA = static_cast<Kind>(first);
            const auto kindB = static_cast<Kind>(second);
            const bool curved = kindA == Kind::Cylinder || kindB == Kind::Cylinder;
            for (int trial = 0; trial < pairTrials && (kindA != Kind::Box || kindB != Kind::Box); ++trial) {
                CAPTURE(first, second, trial);
                const bool squarely = alsoSquarely && trial % 2 == 1;
                const Solid a = drawPlaced(draws, kindA, squarely);
                const Solid b = drawPlaced(draws, kindB, squarely);
                check(draws, a, b, curved ? 1e-6 : 1e-10);
            }
        }
    }
}

/// How far a point is outside a solid, by the pair of a ball and that solid, which is itself checked.
double distanceFrom(const Solid& solid, const Vec3& point) {
    return collide({Sphere{1}, {point, {}}}, solid, {infinity, 0, {}}).separation + 1;
}

void checkAgainstReference(const Solid& a, const Solid& b, const Vec3& hint, double tolerance,
                           const Witness& witness = {}) {
    const Manifold manifold =
        collide(a, b, {.margin = infinity, .sweep = {}, .hint = hint, .witness = witness});
    const Skeleton skeletonA = skeletonOf(a);
    const Skeleton skeletonB = skeletonOf(b);
    const double widest = widestAxis(skeletonA, skeletonB).gap;
    CAPTURE(widest, manifold.source, manifold.count);
    // No axis is wider than the true one, so these two hold the separation from both sides.
    REQUIRE(manifold.separation >= widest - tolerance);
    REQUIRE_THAT(gapAlong(skeletonA, skeletonB, manifold.normal), WithinAbs(manifold.separation, tolerance));
    REQUIRE_THAT(length(manifold.normal), WithinAbs(1, 1e-14));
    REQUIRE(manifold.separation <= leastGapOf(manifold));
    if (manifold.count > 0 || manifold.separation < -tolerance)
        REQUIRE_THAT(leastGapOf(manifold), WithinAbs(manifold.separation, tolerance));
    for (const ManifoldPoint& point : pointsOf(manifold)) {
        if (point.gap > manifold.separation + 1e-12)
            continue;
        const Vec3 half = manifold.normal * (point.gap / 2);
        REQUIRE(abs(distanceFrom(a, point.position + half)) <= 100 * tolerance);
        REQUIRE(abs(distanceFrom(b, point.position - half)) <= 100 * tolerance);
    }
}

} // namespace

TEST_CASE("Every pair of shapes agrees with the reference, whatever the hint") {
    forEachPair(11, true, [](Draws& draws, const Solid& a, const Solid& b, double tolerance) {
        checkAgainstReference(a, b, draws.between(0, 1) < 0.5 ? Vec3{} : normalized(draws.vector(-1, 1)),
                              tolerance);
    });
}

TEST_CASE("Every pair of shapes agrees with the reference when it barely touches") {
    forEachPair(12, true, [](Draws& draws, Solid a, const Solid& b, double tolerance) {
        const Manifold first = collide(a, b, {infinity, 0, {}});
        const double gap = std::ldexp(draws.between(-1, 1), -static_cast<int>(draws.between(8, 60)));
        a.pose.position += first.normal * (gap - first.separation);
        CAPTURE(gap);
        checkAgainstReference(a, b, {}, tolerance);
    });
}

TEST_CASE("Every pair of shapes agrees with the reference from the witness of another pose") {
    forEachPair(21, true, [](Draws& draws, Solid a, const Solid& b, double tolerance) {
        const auto small = [&](double mostHalvings) {
            return std::ldexp(draws.between(-1, 1), -static_cast<int>(draws.between(0, mostHalvings)));
        };
        const Manifold first = collide(a, b, {infinity, 0, {}});
        a.pose.position += first.normal * (small(60) - first.separation);
        const Manifold earlier = collide({a.shape, draws.near(a.pose, abs(small(16)))}, b, {infinity, 0, {}});
        checkAgainstReference(a, b, earlier.normal, tolerance, earlier.witness);
        checkAgainstReference(a, b, {}, tolerance, collide(a, b, {infinity, 0, {}}).witness);
    });
}

TEST_CASE("A ball meets a triangle as a capsule of no length does") {
    Draws draws(22);
    for (int trial = 0; trial < 2000; ++trial) {
        CAPTURE(trial);
        const Solid triangle = drawPlaced(draws, Kind::Triangle, trial % 2 == 1);
        const Solid ball = drawPlaced(draws, Kind::Sphere, trial % 2 == 1);
        const CollisionQuery query{infinity, 1e-3, trial % 3 == 0 ? draws.vector(-1, 1) : Vec3{}};
        const Manifold manifold = collide(ball, triangle, query);
        const Manifold general =
            collide({Capsule{std::get<Sphere>(ball.shape).radius, 0}, ball.pose}, triangle, query);
        REQUIRE(manifold.count == general.count);
        REQUIRE_THAT(manifold.separation, WithinAbs(general.separation, 1e-12));
        if (manifold.count > 0 && manifold.separation > 1e-6 - manifold.radiusA)
            REQUIRE(length(manifold.points[0].position - general.points[0].position) < 1e-6);
    }
}

TEST_CASE("Every pair of shapes is mirrored by a swap, and bounded beyond the margin") {
    forEachPair(13, false, [](Draws& draws, const Solid& one, const Solid& other, double tolerance) {
        const Manifold forward = collide(one, other, {infinity, 0, {}});
        const Manifold backward = collide(other, one, {infinity, 0, {}});
        REQUIRE_THAT(forward.separation, WithinAbs(backward.separation, tolerance));
        REQUIRE(length(forward.normal + backward.normal) < 1000 * tolerance);
        REQUIRE_THAT(forward.radiusA, WithinAbs(backward.radiusB, 1000 * tolerance));
        REQUIRE((forward.source == NormalSource::FaceOfA) == (backward.source == NormalSource::FaceOfB));

        const double margin = draws.between(0, 0.2);
        const Manifold bounded = collide(one, other, {margin, 0, {}});
        REQUIRE(bounded.separation <= forward.separation + tolerance);
        REQUIRE((bounded.count > 0) == (forward.separation <= margin));
    });
}

TEST_CASE("Every pair of shapes has distinct ids that outlast a tiny motion") {
    forEachPair(14, false, [](Draws& draws, const Solid& a, const Solid& b, double /*tolerance*/) {
        const CollisionQuery query{0.2, 1e-3, {}};
        const Manifold before = collide(a, b, query);
        const Manifold after = collide({a.shape, draws.near(a.pose, 1e-9)}, b, query);
        REQUIRE(before.count == after.count);
        for (int i = 0; i < before.count; ++i) {
            REQUIRE(before.points[i].id == after.points[i].id);
            for (int j = 0; j < i; ++j)
                REQUIRE(before.points[i].id != before.points[j].id);
        }
    });
}

TEST_CASE("No fast hit is missed, and no near miss is stopped") {
    forEachPair(15, false, [](Draws& draws, Solid a, const Solid& b, double /*tolerance*/) {
        const Manifold midway = collide(a, b, {infinity, 0, {}});
        const bool hits = midway.separation < 0;
        const Vec3 course = draws.vector(-1, 1);
        const Vec3 sweep = normalized(hits ? course : across(course, midway.normal)) * 12.0;
        a.pose.position -= sweep * 0.5;
        const Manifold manifold = collide(a, b, {12, 1e-6, sweep});
        if (std::holds_alternative<Sphere>(a.shape) &&
            (std::holds_alternative<Sphere>(b.shape) || std::holds_alternative<Box>(b.shape)))
            return; // these keep the present normal, and close in over several queries
        REQUIRE((manifold.count > 0) == hits);
        if (hits) {
            a.pose.position += sweep * (leastGapOf(manifold) / -dot(sweep, manifold.normal));
            REQUIRE_THAT(collide(a, b, {infinity, 0, {}}).separation, WithinAbs(0, 1e-4));
        }
    });
}

TEST_CASE("Poses that are not numbers end the search") {
    forEachPair(16, false, [](Draws& draws, Solid a, const Solid& b, double /*tolerance*/) {
        const double bad = draws.between(0, 1) < 0.5 ? infinity : std::numeric_limits<double>::quiet_NaN();
        Vec3 sweep;
        const std::array targets{&a.pose.position.x, &a.pose.rotation.y, &sweep.z};
        *targets[static_cast<std::size_t>(draws.between(0, 3))] = bad;
        REQUIRE(collide(a, b, {infinity, 1e-3, sweep}).count <= Manifold::capacity);
    });
}

TEST_CASE("Every shape meets a plane at its lowest point") {
    Draws draws(17);
    for (int trial = 0; trial < 10 * pairTrials; ++trial) {
        const Solid a{drawShape(draws, static_cast<Kind>(trial % 5)), draws.pose(1)};
        const Solid plane{drawShape(draws, Kind::Plane), draws.pose(1)};
        const Manifold manifold = collide(a, plane, {infinity, 0, {}});
        CAPTURE(trial);
        const double gap = -skeletonOf(a).extent(-manifold.normal) - extent(plane, manifold.normal);
        REQUIRE_THAT(manifold.separation, WithinAbs(gap, 1e-12));
        REQUIRE_THAT(leastGapOf(manifold), WithinAbs(gap, 1e-12));
        for (const ManifoldPoint& point : pointsOf(manifold))
            REQUIRE_THAT(heightOver(plane, point.position), WithinAbs(point.gap / 2, 1e-12));
    }
}

} // namespace ferretsim::reference
