#include "math/turn.hpp"
#include "model/conditions.hpp"
#include "support/pick.hpp"

namespace ferretsim::testing {
namespace {

template <class L>
std::array<BodyState, L::width> randomStates(Pick& pick) {
    std::array<BodyState, L::width> states;
    for (BodyState& state : states)
        state = {pick.vector(-1, 1), pick.rotation(), pick.vector(-1, 1), pick.vector(-1, 1)};
    return states;
}

using Fields = std::array<double, sizeof(BodyState) / sizeof(double)>;

using OneDouble = Lane<double, 1>;
using TwoDoubles = Lane<double, 2>;
using OneFloat = Lane<float, 1>;
using FourFloats = Lane<float, 4>;

TEMPLATE_TEST_CASE("records go into lanes and back, field for field", "", OneDouble, TwoDoubles, OneFloat,
                   FourFloats) {
    using L = TestType;
    FOR_SEEDS(3);
    const auto states = randomStates<L>(pick);
    const Kinematics<L> lanes = gather<L>(eachLane<L>([&](int lane) { return &states[lane]; }));
    std::array<BodyState, L::width> back;
    scatter(eachLane<L>([&](int lane) { return &back[lane]; }), lanes);

    for (int lane = 0; lane < L::width; ++lane) {
        auto want = std::bit_cast<Fields>(states[lane]);
        for (double& field : want)
            field = static_cast<typename L::Number>(field);
        CHECK(lanes.rotation.w[lane] == static_cast<typename L::Number>(states[lane].rotation.w));
        CHECK(std::bit_cast<Fields>(laneOf(lanes, lane)) == want);
        CHECK(std::bit_cast<Fields>(back[lane]) == want);
    }
}

TEST_CASE("a turn of any size is the rotation by that angle, whatever the other lane holds") {
    FOR_SEEDS(20);
    const Vec3 axis = normalized(pick.vector(-1, 1));
    const double angle = std::pow(10.0, pick(-6, 2));
    const auto turnBeside = [&](double other) {
        const std::array<Vec3, 2> turns{axis * angle, axis * other};
        return laneOf(
            turnBy(gather<TwoDoubles>(eachLane<TwoDoubles>([&](int lane) { return &turns[lane]; }))), 0);
    };
    const Quat got = turnBeside(0);
    CHECK_THAT(got.w, WithinAbs(std::cos(angle / 2), 1e-13));
    CHECK_THAT(dot(got.vector(), axis), WithinAbs(std::sin(angle / 2), 1e-13));
    for (const double other : {1e9, infinity, std::nan("")}) {
        CHECK(turnBeside(other).vector() == got.vector());
        CHECK(turnBeside(other).w == got.w);
    }
}

TEST_CASE("the semidefinite inverse solves what can be solved") {
    FOR_SEEDS(20);
    const int rank = GENERATE(1, 2, 3);
    const Vec3 values{pick(0.1, 9), rank > 1 ? pick(0.1, 9) : 0, rank > 2 ? pick(0.1, 9) : 0};
    const Sym3 matrix = fromPrincipal(axesOf(pick.rotation()), values);
    const Vec3 reachable = matrix * pick.vector(-1, 1);
    CHECK(length(matrix * (semidefiniteInverse(matrix, 1e-9) * reachable) - reachable) < 1e-9);
}

} // namespace
} // namespace ferretsim::testing
