#pragma once

#include "dynamics/nodes/twist.hpp"

namespace ferretsim {

/// A symmetric 6×6 matrix from twists to wrenches, both about one point and in world axes.
template <class L>
struct SpatialInertia {
    Symmetric3<L> linear;
    Matrix3<L> coupling; ///< the force that a turn takes
    Symmetric3<L> angular;

    /// Of a body with those `moments` about its centre of mass, about the point at `arm` from there.
    FERRETSIM_INLINE static SpatialInertia of(L mass, const Symmetric3<L>& moments, const Vector3<L>& arm) {
        const Vector3<L> h = arm * mass;
        const Vector3<L> d = scaled(arm, h);
        return {{mass, mass, mass, 0.0, 0.0, 0.0},
                {{0.0, h.z, -h.y}, {-h.z, 0.0, h.x}, {h.y, -h.x, 0.0}},
                moments +
                    Symmetric3<L>{d.y + d.z, d.x + d.z, d.x + d.y, -arm.x * h.y, -arm.x * h.z, -arm.y * h.z}};
    }

    [[nodiscard]] FERRETSIM_INLINE Wrench<L> forSlide(const Vector3<L>& velocity) const {
        return {linear * velocity, transposeTimes(coupling, velocity)};
    }
    [[nodiscard]] FERRETSIM_INLINE Wrench<L> forTurn(const Vector3<L>& spin) const {
        return {coupling * spin, angular * spin};
    }
    FERRETSIM_INLINE Wrench<L> operator*(const Twist<L>& twist) const {
        return forSlide(twist.linear) + forTurn(twist.angular);
    }

    FERRETSIM_INLINE void operator+=(const SpatialInertia& other) {
        linear = linear + other.linear;
        coupling = {coupling.x + other.coupling.x, coupling.y + other.coupling.y,
                    coupling.z + other.coupling.z};
        angular = angular + other.angular;
    }

    /// The two must be parallel.
    FERRETSIM_INLINE void subtractOuter(const Wrench<L>& a, const Wrench<L>& b) {
        const auto less = [](const Symmetric3<L>& m, const Vector3<L>& u, const Vector3<L>& v)
            __attribute__((always_inline)) {
            return Symmetric3<L>{m.xx - u.x * v.x, m.yy - u.y * v.y, m.zz - u.z * v.z,
                                 m.xy - u.x * v.y, m.xz - u.x * v.z, m.yz - u.y * v.z};
        };
        linear = less(linear, a.linear, b.linear);
        coupling = {coupling.x - a.linear * b.angular.x, coupling.y - a.linear * b.angular.y,
                    coupling.z - a.linear * b.angular.z};
        angular = less(angular, a.angular, b.angular);
    }

    /// About the point from which the present one is at r, and so moves at v + ω×r.
    [[nodiscard]] FERRETSIM_INLINE SpatialInertia seenFrom(const Vector3<L>& r) const {
        const Symmetric3<L>& m = linear;
        const Matrix3<L> a{{m.xx, m.xy, m.xz}, {m.xy, m.yy, m.yz}, {m.xz, m.yz, m.zz}};
        const Matrix3<L> moved{coupling.x + (a.z * r.y - a.y * r.z), coupling.y + (a.x * r.z - a.z * r.x),
                               coupling.z + (a.y * r.x - a.x * r.y)};
        const auto added = [&](int i, int j) __attribute__((always_inline)) {
            return cross(r, moved[j])[i] + cross(r, coupling[i])[j];
        };
        return {linear, moved,
                angular + Symmetric3<L>{added(0, 0), added(1, 1), added(2, 2), added(0, 1), added(0, 2),
                                        added(1, 2)}};
    }
};

} // namespace ferretsim
