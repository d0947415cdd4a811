#include "dynamics/soft/nearest_rotation.hpp"

namespace ferretsim {
namespace {

bool isPositiveDefinite(const Sym3& m) {
    const Vec3 minors = cross(Vec3{m.xx, m.xy, m.xz}, Vec3{m.xy, m.yy, m.yz});
    return m.xx > 0 && minors.z > 0 && dot(minors, {m.xz, m.yz, m.zz}) > 0;
}

} // namespace

Sym3 turningStiffness(const Mat3& m, const Mat3& axes) {
    const Vec3 x = m * Vec3{axes.x.x, axes.y.x, axes.z.x};
    const Vec3 y = m * Vec3{axes.x.y, axes.y.y, axes.z.y};
    const Vec3 z = m * Vec3{axes.x.z, axes.y.z, axes.z.z};
    return {y.y + z.z, x.x + z.z, x.x + y.y, -(x.y + y.x) / 2, -(x.z + z.x) / 2, -(y.z + z.y) / 2};
}

// Newton's method. Far from the answer the stiffness is raised until the step leads uphill.
Quat nearestRotation(const Mat3& m, Quat guess) {
    constexpr int mostIterations = 24;
    constexpr double lastTurn = 1e-5; // radians; the next would be about its square
    for (int step = 0; step < mostIterations; ++step) {
        const Mat3 axes = axesOf(guess);
        Sym3 stiffness = turningStiffness(m, axes);
        if (!isPositiveDefinite(stiffness)) {
            const double extra =
                length(m.x) + length(m.y) + length(m.z) - (stiffness.xx + stiffness.yy + stiffness.zz) / 2;
            stiffness = stiffness + Sym3{extra, extra, extra};
        }
        const Vec3 turn = semidefiniteInverse(stiffness, 1e-12) *
                          (cross(axes.x, m.x) + cross(axes.y, m.y) + cross(axes.z, m.z));
        const double half = 0.5 / max(1, largest(abs(turn)));
        guess = normalized(Quat{turn.x * half, turn.y * half, turn.z * half, 1} * guess);
        if (lengthSquared(turn) < square(lastTurn))
            break;
    }
    return guess;
}

} // namespace ferretsim
