// A contact is solved in its own six coordinates: the relative motion of its two bodies at the centre
// of the touching points, along the normal n and the tangents t₁ and t₂.
#pragma once

#include "dynamics/rigid/twist.hpp"

namespace ferretsim {

/// A relative velocity in those coordinates, or the impulse that works on it.
template <class L>
struct ContactVector {
    Vector3<L> normal;  ///< (v·n, ω·t₁, ω·t₂): what opens and closes the gaps
    Vector3<L> tangent; ///< (v·t₁, v·t₂, ω·n): what slides

    FERRETSIM_INLINE ContactVector operator+(const ContactVector& u) const {
        return {normal + u.normal, tangent + u.tangent};
    }
    FERRETSIM_INLINE ContactVector operator-(const ContactVector& u) const {
        return {normal - u.normal, tangent - u.tangent};
    }
    FERRETSIM_INLINE ContactVector operator*(const L& k) const { return {normal * k, tangent * k}; }
};

template <class L>
FERRETSIM_INLINE L dot(const ContactVector<L>& a, const ContactVector<L>& b) {
    return dot(a.normal, b.normal) + dot(a.tangent, b.tangent);
}

/// Something of each of a contact's two bodies.
template <class T>
struct Both {
    T a;
    T b;
};

template <class L>
struct ContactFrame {
    Vector3<L> n, t1, t2;
    Vector3<L> armA, armB; ///< from each centre of mass to the contact's centre

    /// a's motion relative to b's.
    [[nodiscard]] FERRETSIM_INLINE ContactVector<L> relative(const Twist<L>& a, const Twist<L>& b) const {
        const Vector3<L> v = (a.linear + cross(a.angular, armA)) - (b.linear + cross(b.angular, armB));
        const Vector3<L> w = a.angular - b.angular;
        return {{dot(v, n), dot(w, t1), dot(w, t2)}, {dot(v, t1), dot(v, t2), dot(w, n)}};
    }

    /// The transpose of that: what an impulse on a, and its reaction on b, are about their centres of mass.
    [[nodiscard]] FERRETSIM_INLINE Both<Wrench<L>> wrenches(const ContactVector<L>& impulse) const {
        const Vector3<L> force = n * impulse.normal.x + t1 * impulse.tangent.x + t2 * impulse.tangent.y;
        const Vector3<L> torque = n * impulse.tangent.z + t1 * impulse.normal.y + t2 * impulse.normal.z;
        return {{force, torque + cross(armA, force)}, {-force, cross(force, armB) - torque}};
    }
};

/// K = J·M⁻¹·Jᵀ: the relative velocity that each unit impulse causes.
template <class L>
struct Mobility {
    Symmetric3<L> normal;
    Symmetric3<L> tangent;
    Matrix3<L> coupling; ///< takes a normal impulse to a tangent velocity

    FERRETSIM_INLINE void addNormalImpulse(ContactVector<L>& velocity, const Vector3<L>& impulse) const {
        velocity.normal += normal * impulse;
        velocity.tangent += coupling * impulse;
    }

    FERRETSIM_INLINE void addTangentImpulse(ContactVector<L>& velocity, const Vector3<L>& impulse) const {
        velocity.normal += transposeTimes(coupling, impulse);
        velocity.tangent += tangent * impulse;
    }
};

/// For two bodies that nothing else holds.
template <class L>
Mobility<L> freeMobility(const ContactFrame<L>& frame, const InverseMass<L>& a, const InverseMass<L>& b) {
    struct Push {
        Vector3<L> direction, leverA, leverB;
        Vector3<L> linear, spinA, spinB; ///< what a unit impulse along it causes
    };
    const auto push = [&](const Vector3<L>& direction) {
        const Vector3<L> leverA = cross(frame.armA, direction);
        const Vector3<L> leverB = cross(frame.armB, direction);
        return Push{
            direction,         leverA, leverB, scaled(a.linear + b.linear, direction), a.angular * leverA,
            b.angular * leverB};
    };
    const auto along = [](const Push& row, const Push& column) {
        return dot(row.direction, column.linear) + dot(row.leverA, column.spinA) +
               dot(row.leverB, column.spinB);
    };
    const auto about = [](const Vector3<L>& axis, const Push& column) {
        return dot(axis, column.spinA + column.spinB);
    };

    const Push n = push(frame.n);
    const Push t1 = push(frame.t1);
    const Push t2 = push(frame.t2);
    const Symmetric3<L> angular = a.angular + b.angular;
    const Vector3<L> spinN = angular * frame.n;
    const Vector3<L> spin1 = angular * frame.t1;
    const Vector3<L> spin2 = angular * frame.t2;
    return {.normal = {along(n, n), dot(frame.t1, spin1), dot(frame.t2, spin2), about(frame.t1, n),
                       about(frame.t2, n), dot(frame.t1, spin2)},
            .tangent = {along(t1, t1), along(t2, t2), dot(frame.n, spinN), along(t1, t2), about(frame.n, t1),
                        about(frame.n, t2)},
            .coupling = {{along(t1, n), along(t2, n), about(frame.n, n)},
                         {about(frame.t1, t1), about(frame.t1, t2), dot(frame.t1, spinN)},
                         {about(frame.t2, t1), about(frame.t2, t2), dot(frame.t2, spinN)}}};
}

} // namespace ferretsim
