#pragma once

#include "dynamics/pile/joint_spring.hpp"

namespace ferretsim {

/// The rows of a joint that only holds two points together, as in a net. In world axes they need no
/// Jacobian but the two arms, which makes them a third of the work of SweptRows.
template <class F>
class AnchorRows {
public:
    using Impulses = Vector3<F>;

    void arrange(const JointRows& /*rows*/) {}

    void loadLane(int lane, const JointRows& /*rows*/, const JointState& state, Impulses& forces) {
        for (int axis = 0; axis < 3; ++axis)
            forces[axis].set(lane, state.forces[placeOf(axis)]);
    }

    void storeLane(int lane, const Impulses& forces, JointState& state) const {
        for (int axis = 0; axis < 3; ++axis)
            state.forces[placeOf(axis)] = forces[axis][lane];
    }

    /// The state keeps forces along the joint's own axes.
    static Impulses fromJointAxes(const Matrix3<F>& axes, const Impulses& own) { return axes * own; }
    static Impulses toJointAxes(const Matrix3<F>& axes, const Impulses& world) {
        return transposeTimes(axes, world);
    }

    [[nodiscard]] F motorPart(const Impulses& /*impulse*/) const { return 0.0; }

    FERRETSIM_INLINE void rescale(Impulses& impulse, F factor) const { impulse = impulse * factor; }

    [[nodiscard]] FERRETSIM_INLINE JointPush<F> pushOf(const Impulses& impulse) const {
        return {impulse, cross(arms_.a, impulse), cross(impulse, arms_.b)};
    }

    FERRETSIM_INLINE void aim(const JointGeometry<F>& geometry, F /*twist*/, const JointSetup<F>& /*setup*/,
                              const JointMasses<F>& masses, const Impulses& impulse,
                              const LockSpring<F>& spring, MaskOf<F> holding) {

        arms_ = geometry.arms();
        const Symmetric3<F> mobility = mobilityAt(masses.a, arms_.a) + mobilityAt(masses.b, arms_.b);
        const Vector3<F> forced = mobility * impulse;
        const Vector3<F>& gap = geometry.offset();
        goal_ = {spring.goal(gap.x, forced.x), spring.goal(gap.y, forced.y), spring.goal(gap.z, forced.z)};
        mass_ = semidefiniteInverse(mobility, 1e-5) * select(holding, 1.0, 0.0);
        meanMobility_ = (mobility.xx + mobility.yy + mobility.zz) * (1.0 / 3);
    }

    /// Returns the residual.
    FERRETSIM_INLINE F solve(const JointMasses<F>& masses, const LockSpring<F>& spring, Impulses& impulse,
                             Both<Twist<F>>& ends) const {
        const Vector3<F> rate = arms_.relative(ends.a, ends.b).linear;
        const Vector3<F> change = spring.change(mass_ * (goal_ - rate), impulse);
        impulse += change;
        masses.apply(pushOf(change), ends);
        return largest(abs(change)) * meanMobility_;
    }

    [[nodiscard]] F alignment(const Impulses& a, const Impulses& b) const {
        return dot(a, b) * meanMobility_;
    }

private:
    FERRETSIM_INLINE static int placeOf(int axis) {
        return RowKind{static_cast<Coordinate>(axis)}.forceIndex();
    }

    /// 1/m + [r]ᵀ·I⁻¹·[r], with [r] the matrix of r×.
    FERRETSIM_INLINE static Symmetric3<F> mobilityAt(const InverseMass<F>& mass, const Vector3<F>& r) {
        const Symmetric3<F>& k = mass.angular;
        const Vector3<F> x{k.xx, k.xy, k.xz};
        const Vector3<F> y{k.xy, k.yy, k.yz};
        const Vector3<F> z{k.xz, k.yz, k.zz};
        const Vector3<F> byX = cross(y * r.z - z * r.y, r);
        const Vector3<F> byY = cross(z * r.x - x * r.z, r);
        const Vector3<F> byZ = cross(x * r.y - y * r.x, r);
        return {mass.linear.x + byX.x, mass.linear.y + byY.y, mass.linear.z + byZ.z, byX.y, byX.z, byY.z};
    }

    JointArms<F> arms_;
    Vector3<F> goal_;
    Symmetric3<F> mass_;
    F meanMobility_;
};

} // namespace ferretsim
