// The inertia of a rigid body together with the fluid that it carries along, about the body's centre of mass
// and in world axes.
#pragma once

#include "laws/vec6.hpp"
#include "math/matrix.hpp"

namespace ferretsim {

/// The fluid's alone. It differs with direction, and need not be centred on the body's own mass.
struct AddedMass {
    Sym3 linear;
    Mat3 coupling; ///< the force that a turn takes
    Sym3 angular;

    /// Masses along three axes and moments about them, at `arm`.
    void add(const Mat3& axes, const Vec3& arm, const Vec3& masses, const Vec3& moments) {
        const Mat3 levers{cross(arm, axes.x), cross(arm, axes.y), cross(arm, axes.z)};
        const auto forTurn = [&](int i) {
            return axes * scaled(masses, Vec3{levers.x[i], levers.y[i], levers.z[i]});
        };
        linear = linear + fromPrincipal(axes, masses);
        coupling = {coupling.x + forTurn(0), coupling.y + forTurn(1), coupling.z + forTurn(2)};
        angular = angular + fromPrincipal(levers, masses) + fromPrincipal(axes, moments);
    }

    Vec6 operator*(const Vec6& motion) const {
        return stacked(linear * linearPart(motion) + coupling * angularPart(motion),
                       transposeTimes(coupling, linearPart(motion)) + angular * angularPart(motion));
    }
};

/// Of a positive definite matrix, with 1 in `free` for each row that counts. Cofactors take one division
/// where elimination takes three in a row, but are safe only if the matrix is far from singular.
inline Sym3 inverseWhereFree(const Sym3& m, const Vec3& free) {
    const Sym3 cofactors{m.yy * m.zz - m.yz * m.yz, m.xx * m.zz - m.xz * m.xz, m.xx * m.yy - m.xy * m.xy,
                         m.xz * m.yz - m.xy * m.zz, m.xy * m.yz - m.xz * m.yy, m.xy * m.xz - m.xx * m.yz};
    const double determinant = m.xx * cofactors.xx + m.xy * cofactors.xy + m.xz * cofactors.xz;
    if (smallest(free) > 0 && std::isnormal(determinant) && determinant > 1e-3 * m.xx * m.yy * m.zz)
        return cofactors * (1 / determinant);
    return semidefiniteInverse(scaled(m, free), 0);
}

/// The inverse of the whole, in the factors that eliminating the linear part leaves.
struct WetMobility {
    Sym3 linear;  ///< if it could not turn
    Mat3 recoil;  ///< how far a turn takes the centre of mass back, when no force holds that
    Sym3 angular; ///< when none does

    /// Of a body with that mass and inertia. The last two have 1 for a free axis, and 0 for a locked one.
    static WetMobility of(double mass, const Sym3& inertia, const AddedMass& added, const Vec3& freeToMove,
                          const Vec3& freeToTurn) {
        const Sym3 linear = inverseWhereFree(added.linear + Sym3{mass, mass, mass}, freeToMove);
        const Mat3& b = added.coupling;
        const Mat3 recoil{linear * b.x, linear * b.y, linear * b.z};
        const Sym3 relief{dot(b.x, recoil.x), dot(b.y, recoil.y), dot(b.z, recoil.z),
                          dot(b.x, recoil.y), dot(b.x, recoil.z), dot(b.y, recoil.z)};
        // The relief may cancel the added inertia, and its rounding must not outweigh the body's own.
        constexpr double roundingShare = 1e-13;
        const double rounding = roundingShare * (relief.xx + relief.yy + relief.zz);
        const Sym3 turning = inertia + added.angular + relief * -1.0 + Sym3{rounding, rounding, rounding};
        return {linear, recoil, inverseWhereFree(turning, freeToTurn)};
    }

    /// The torque about the point at which a force turns nothing.
    [[nodiscard]] Vec3 turningPart(const Vec3& force, const Vec3& torque) const {
        return torque - transposeTimes(recoil, force);
    }

    Vec6 operator*(const Vec6& load) const {
        const Vec3 turn = angular * turningPart(linearPart(load), angularPart(load));
        return stacked(linear * linearPart(load) - recoil * turn, turn);
    }
};

} // namespace ferretsim
