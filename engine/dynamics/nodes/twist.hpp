#pragma once

#include "math/lane_record.hpp"
#include "math/rotation.hpp"
#include "model/model.hpp"

namespace ferretsim {

/// A linear and an angular part, about a centre of mass and in world axes: a velocity, a change of
/// velocity, a small displacement, or (as a Wrench) a force with a torque.
template <class T>
struct Twist {
    Vector3<T> linear;
    Vector3<T> angular;

    FERRETSIM_INLINE Twist operator+(const Twist& t) const {
        return {linear + t.linear, angular + t.angular};
    }
    FERRETSIM_INLINE Twist operator-(const Twist& t) const {
        return {linear - t.linear, angular - t.angular};
    }
    FERRETSIM_INLINE Twist operator*(const T& k) const { return {linear * k, angular * k}; }
    FERRETSIM_INLINE Twist& operator+=(const Twist& t) { return *this = *this + t; }
};

template <class T>
using Wrench = Twist<T>;

template <class T>
FERRETSIM_INLINE T dot(const Twist<T>& a, const Twist<T>& b) {
    return dot(a.linear, b.linear) + dot(a.angular, b.angular);
}

template <class T>
FERRETSIM_INLINE Twist<T> velocityOf(const Kinematics<T>& body) {
    return {body.velocity, body.angularVelocity};
}

/// `inertia` is about the principal axes.
template <class T>
FERRETSIM_INLINE T kineticEnergyOf(T mass, const Vector3<T>& inertia, const Quaternion<T>& rotation,
                                   const Twist<T>& velocity) {
    const Vector3<T> spin = unrotate(rotation, velocity.angular);
    return (mass * lengthSquared(velocity.linear) + dot(scaled(inertia, spin), spin)) * 0.5;
}

/// M⁻¹ of one body in world axes, with its locks.
template <class T>
struct InverseMass {
    Vector3<T> linear;
    Symmetric3<T> angular;

    FERRETSIM_INLINE Twist<T> operator*(const Wrench<T>& wrench) const {
        return {scaled(linear, wrench.linear), angular * wrench.angular};
    }
};

template <class L>
FERRETSIM_INLINE Vector3<L> inverseOrZero(const Vector3<L>& v) {
    return {inverseOrZero(v.x), inverseOrZero(v.y), inverseOrZero(v.z)};
}

/// The inertia that the free world axes have between them. A lock takes up whatever torque acts about its
/// axis.
template <class L>
Symmetric3<L> freeInertia(const MassAndDrag<L>& body, const Quaternion<L>& rotation) {
    return scaled(fromPrincipal(axesOf(rotation), inverseOrZero(body.inverseInertia)), body.freeRotation);
}

template <class L>
InverseMass<L> inverseMassOf(const MassAndDrag<L>& body, const Quaternion<L>& rotation) {
    const L freeAxes = body.freeRotation.x + body.freeRotation.y + body.freeRotation.z;
    Symmetric3<L> angular = select(freeAxes > 0.0, fromPrincipal(axesOf(rotation), body.inverseInertia), {});
    if (const auto partlyLocked = freeAxes > 0.0 && freeAxes < 3.0; any(partlyLocked))
        angular = select(partlyLocked, semidefiniteInverse(freeInertia(body, rotation), 0), angular);
    return {body.inverseMass, angular};
}

} // namespace ferretsim
