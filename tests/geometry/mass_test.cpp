#include "geometry/mass.hpp"
#include "support/near.hpp"
#include "support/parts.hpp"
#include "support/pick.hpp"

#include <numbers>

namespace ferretsim::testing {
namespace {

void checkSameTensor(const Sym3& got, const Sym3& wanted) {
    const double tolerance = 1e-13 * (wanted.xx + wanted.yy + wanted.zz);
    CHECK(Vec3{got.xx, got.yy, got.zz} == near({wanted.xx, wanted.yy, wanted.zz}, tolerance));
    CHECK(Vec3{got.xy, got.xz, got.yz} == near({wanted.xy, wanted.xz, wanted.yz}, tolerance));
}

TEST_CASE("a ball and a box have their textbook mass and inertia") {
    const MassProperties round = massOf(Sphere{2}, {}, 3);
    CHECK(round.mass == near(32 * std::numbers::pi, 1e-13));
    const double moment = 1.6 * round.mass;
    checkSameTensor(round.inertia, {moment, moment, moment});

    const MassProperties brick = massOf(Box{{0.5, 1, 1.5}}, {}, 2);
    CHECK(brick.mass == 12);
    checkSameTensor(brick.inertia, {13, 10, 5});
}

TEST_CASE("a part without mass changes nothing") {
    const MassProperties brick = massOf(Box{{0.5, 1, 1.5}}, {{0.1, 0.2, 0.3}, {}}, 2);
    const MassProperties both = joined(massOf(Plane{}, {{5, 5, 5}, {}}, 1000), brick);
    CHECK(both.mass == brick.mass);
    CHECK(both.centre == brick.centre);
    checkSameTensor(both.inertia, brick.inertia);
}

TEST_CASE("a box cut in two and joined again is the same box") {
    FOR_SEEDS(20);
    const Vec3 half = pick.vector(0.1, 2);
    const Pose pose{pick.vector(-5, 5), pick.rotation()};
    const double cut = pick(-0.9, 0.9) * half.x;
    const auto slice = [&](double from, double to) {
        return massOf(Box{{(to - from) / 2, half.y, half.z}}, pose * Pose{{(from + to) / 2, 0, 0}, {}}, 7);
    };
    const MassProperties whole = joined(slice(-half.x, cut), slice(cut, half.x));
    const double mass = 56 * half.x * half.y * half.z;
    CHECK_THAT(whole.mass, WithinRel(mass, 1e-14));
    CHECK(whole.centre == near(pose.position, 1e-13));
    checkSameTensor(whole.inertia, fromPrincipal(axesOf(pose.rotation), boxInertia(mass, half * 2)));
}

TEST_CASE("a diagonal tensor keeps its axes and their order") {
    const PrincipalInertia principal = principalOf({3, 1, 2});
    CHECK(principal.moments == Vec3{3, 1, 2});
    CHECK(principal.axes.vector() == zero);
    CHECK(principal.axes.w == 1);
}

TEST_CASE("principal axes and moments give the tensor back, at any scale and with equal moments") {
    FOR_SEEDS(30);
    Vec3 moments = pick.vector(1, 2) * std::pow(10, pick(-30, 30));
    if (seed % 3 == 0)
        moments.y = moments.x;
    const Sym3 tensor = fromPrincipal(axesOf(pick.rotation()), moments);
    const PrincipalInertia principal = principalOf(tensor);
    checkSameTensor(fromPrincipal(axesOf(principal.axes), principal.moments), tensor);
}

} // namespace
} // namespace ferretsim::testing
