// How a body turns when no torque acts on it. Its angular momentum is kept to rounding, and its energy
// to second order without drift.
#pragma once

#include "dynamics/nodes/twist.hpp"
#include "math/turn.hpp"

namespace ferretsim {

template <class L>
struct Spin {
    Quaternion<L> rotation;
    Vector3<L> angularVelocity;
};

namespace detail {

/// For a quaternion whose length is 1 but for rounding, one of Newton's steps is as good as a root.
template <class L>
FERRETSIM_INLINE Quaternion<L> renormalized(const Quaternion<L>& q) {
    const L k = 1.5 - 0.5 * (lengthSquared(q.vector()) + q.w * q.w);
    return {q.x * k, q.y * k, q.z * k, q.w * k};
}

/// Turns a body about its own principal axis, which turns the momentum seen from the body the other way.
template <int Axis, class L>
FERRETSIM_INLINE void turnAboutOwnAxis(Quaternion<L>& rotation, Vector3<L>& momentum, L anglePerMomentum) {
    const L angle = anglePerMomentum * momentum[Axis];
    if (!any(abs(angle) > 0.0))
        return;
    const HalfAngle<L> half = halfAngleOf(angle * angle);
    const L halfSine = half.sineOverAngle * angle;
    const Vector3<L> was = rotation.vector();
    Vector3<L> vector = was * half.cosine;
    vector[Axis] += rotation.w * halfSine;
    vector[(Axis + 1) % 3] += was[(Axis + 2) % 3] * halfSine;
    vector[(Axis + 2) % 3] -= was[(Axis + 1) % 3] * halfSine;
    rotation = {vector.x, vector.y, vector.z, rotation.w * half.cosine - was[Axis] * halfSine};

    const L cosine = 1.0 - 2.0 * halfSine * halfSine;
    const L sine = 2.0 * halfSine * half.cosine;
    const L next = momentum[(Axis + 1) % 3];
    const L last = momentum[(Axis + 2) % 3];
    momentum[(Axis + 1) % 3] = cosine * next + sine * last;
    momentum[(Axis + 2) % 3] = cosine * last - sine * next;
}

/// The energy is |L|²/2I₂ + Σ Lᵢ²·(1/Iᵢ − 1/I₂)/2, with I₂ the middle moment. The first term is a steady
/// turn about L and commutes with the rest; each of the others is a steady turn about a principal axis,
/// and those are composed symmetrically. With two equal moments only one is left, and the result is exact.
template <class L>
Spin<L> tumble(const Spin<L>& start, const Vector3<L>& inverseInertia, L seconds, double longestTurn,
               MaskOf<L> tumbling) {
    const Vector3<L>& k = inverseInertia;
    const L middle = max(min(k.x, k.y), min(max(k.x, k.y), k.z));
    const Vector3<L> excess = k - Vector3<L>{middle, middle, middle};
    Vector3<L> momentum = scaled(unrotate(start.rotation, start.angularVelocity), inverseOrZero(k));
    Quaternion<L> rotation = start.rotation * turnBy(momentum * (middle * seconds));
    // Seen from the body, that turn is about the momentum itself, so it leaves the momentum as it is.

    constexpr int mostParts = 4096;
    const L turn = largest(abs(scaled(excess, momentum))) * seconds;
    L parts = select(tumbling, 1.0, 0.0);
    for (int most = 1; most < mostParts && any(tumbling && turn > parts * longestTurn); ++most)
        parts += select(tumbling && turn > parts * longestTurn, 1.0, 0.0);
    const Vector3<L> whole = excess * (seconds * inverseOrZero(parts));
    // Two half turns with nothing between them are made as one.
    const L firstY = select(equal(excess.z, 0.0), 1.0, 0.5);
    const L firstX = select(equal(excess.y, 0.0), firstY, 0.5);
    for (int done = 0; any(parts > 1.0 * done); ++done) {
        const Vector3<L> part = select(parts > 1.0 * done, whole, {});
        turnAboutOwnAxis<0>(rotation, momentum, part.x * firstX);
        turnAboutOwnAxis<1>(rotation, momentum, part.y * firstY);
        turnAboutOwnAxis<2>(rotation, momentum, part.z);
        turnAboutOwnAxis<1>(rotation, momentum, part.y * (1.0 - firstY));
        turnAboutOwnAxis<0>(rotation, momentum, part.x * (1.0 - firstX));
    }
    rotation = renormalized(rotation);
    return {rotation, rotate(rotation, scaled(momentum, k))};
}

/// With one world axis locked, the momentum about the other two is kept. This is the midpoint rule.
template <class L>
[[gnu::noinline]] Spin<L> turnAboutTwoAxes(const Spin<L>& start, const MassAndDrag<L>& body, L seconds) {
    const Vector3<L> momentum = freeInertia(body, start.rotation) * start.angularVelocity;
    const auto velocityAt = [&](const Quaternion<L>& rotation) {
        return semidefiniteInverse(freeInertia(body, rotation), 0) * momentum;
    };
    Vector3<L> midway = start.angularVelocity;
    for (int i = 0; i < 3; ++i)
        midway = velocityAt(turnBy(midway * (seconds * 0.5)) * start.rotation);
    const Quaternion<L> rotation = normalized(turnBy(midway * seconds) * start.rotation);
    return {rotation, velocityAt(rotation)};
}

} // namespace detail

/// Whether its free rotation has a closed form.
FERRETSIM_INLINE bool turnsExactly(const MassAndDrag<double>& body) {
    const Vec3& k = body.inverseInertia;
    return body.freeRotation == Vec3{1, 1, 1} && (k.x == k.y || k.y == k.z || k.z == k.x);
}

/// For a body whose angular velocity stays as it is. One that has none keeps every bit of its rotation.
template <class L>
FERRETSIM_INLINE Spin<L> turnSteadily(const Spin<L>& start, L seconds) {
    const Quaternion<L> turned =
        detail::renormalized(turnBy(start.angularVelocity * seconds) * start.rotation);
    return {select(equal(lengthSquared(start.angularVelocity), 0.0), start.rotation, turned),
            start.angularVelocity};
}

/// The spin after `seconds`. A body that tumbles is turned in parts of at most `longestTurn` radians.
template <class L>
[[gnu::flatten]] Spin<L> rotateFreely(const Spin<L>& start, const MassAndDrag<L>& body, L seconds,
                                      double longestTurn) {
    const auto turning = seconds > 0.0 && !equal(lengthSquared(start.angularVelocity), 0.0);
    if (!any(turning))
        return start;
    const L freeAxes = body.freeRotation.x + body.freeRotation.y + body.freeRotation.z;
    const auto uneven = turning && smallest(body.inverseInertia) < largest(body.inverseInertia);
    const auto tumbling = uneven && equal(freeAxes, 3.0);
    if (!any(!tumbling))
        return detail::tumble(start, body.inverseInertia, seconds, longestTurn, tumbling);
    const auto oneLock = uneven && equal(freeAxes, 2.0);
    const auto steady = turning && !tumbling && !oneLock;

    Spin<L> end = start;
    if (any(steady))
        end.rotation = select(steady, turnSteadily(start, seconds).rotation, end.rotation);
    if (any(tumbling))
        end =
            select(tumbling, detail::tumble(start, body.inverseInertia, seconds, longestTurn, tumbling), end);
    if (any(oneLock))
        end = select(oneLock, detail::turnAboutTwoAxes(start, body, seconds), end);
    return end;
}

} // namespace ferretsim
