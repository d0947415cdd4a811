// What a solve asks of a contact. The drivers differ in the goals that they set, not in the kernel.
#pragma once

#include "dynamics/contacts/contact_impulse.hpp"

namespace ferretsim {

/// The least normal velocity of a point that is left out of a solve, in m/s.
inline constexpr double unconstrained = -1e15;

template <class L>
struct ContactGoal {
    PerPoint<L> least{}; ///< each point's least normal velocity
    Vector3<L> plane;    ///< the rigid motion that best fits those of the touching points
    MaskOf<L> byFace;    ///< the touching points may be solved as one face, and
    MaskOf<L> faceIsAll; ///< doing so meets every point's goal
    L slip1, slip2;      ///< the tangent velocity that counts as sticking
    L friction;          ///< the coefficient in force
};

/// Completes a goal whose least velocities have been set.
template <class L>
FERRETSIM_INLINE void fitPlane(ContactGoal<L>& goal, const ContactBlock<L>& block) {
    goal.byFace = block.isFace;
    if (!any(goal.byFace))
        return;
    Vector3<L> moments;
    for (int i = 0; i < block.pointCount; ++i) {
        const auto touching = block.points[i].touching > 0.0;
        goal.byFace = goal.byFace && !(touching && goal.least[i] <= unconstrained);
        moments += block.points[i].wrench(select(touching, goal.least[i], 0.0));
    }
    goal.plane = block.spread * moments;
    goal.faceIsAll = goal.byFace;
    for (int i = 0; i < block.pointCount; ++i) {
        const BlockPoint<L>& point = block.points[i];
        const auto met = point.touching > 0.0 && abs(point.speed(goal.plane) - goal.least[i]) < 1e-8;
        goal.faceIsAll = goal.faceIsAll && (met || equal(point.mass, 0.0));
    }
}

/// How fast the contact slides, with twisting counted at the patch's mean radius.
template <class L>
FERRETSIM_INLINE Vector3<L> slipOf(const ContactBlock<L>& block, const ContactGoal<L>& goal,
                                   const ContactVector<L>& velocity) {
    const Vector3<L> slip = block.atPressure(velocity.tangent);
    return {slip.x - goal.slip1, slip.y - goal.slip2, slip.z * block.patchRadius};
}

template <class L>
FERRETSIM_INLINE MaskOf<L> slides(const Vector3<L>& slip, MaskOf<L> saturated) {
    return lengthSquared(slip) > select(saturated, square(slidingSpeed), square(looseSlidingSpeed));
}

template <class L>
FERRETSIM_INLINE MaskOf<L> isSaturated(const ContactGoal<L>& goal, const ContactImpulse<L>& impulse) {
    return lengthSquared(impulse.friction) >= square(goal.friction * impulse.normal() * 0.99);
}

/// Sticking means moving with a conveyor's surface.
template <class L>
FERRETSIM_INLINE void followSurface(ContactGoal<L>& goal, const ContactFrame<L>& frame,
                                    const Vector3<L>& surfaceVelocity) {
    goal.slip1 = -dot(surfaceVelocity, frame.t1);
    goal.slip2 = -dot(surfaceVelocity, frame.t2);
}

/// The velocity, were it to last a second, that moves a point out of overlap: half of what is deeper
/// than the slop, at most 3 m/s over `seconds`, both times the softness. Other points may close their gaps.
template <class L>
FERRETSIM_INLINE L overlapShift(L gap, L slop, L softness, L seconds) {
    const L excess = -gap - slop;
    return select(excess > 0.0, min(excess * 0.5, seconds * 3.0) * softness, -max(gap, 0.0));
}

} // namespace ferretsim
