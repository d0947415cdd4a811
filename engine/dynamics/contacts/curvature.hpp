// How a contact's velocities change while its bodies coast. Without these terms, anything that topples
// or rolls over something round would be accurate to first order only.
#pragma once

#include "dynamics/contacts/contact_block.hpp"

namespace ferretsim {

template <class L>
struct ContactCurvature {
    PerPoint<L> gaps{}; ///< m/s²: each gap's second derivative
    L slip1, slip2;     ///< m/s²: the rate of change of the tangent velocity
};

/// The relative velocity at a point p is u = va + ωa×(p − xa) − vb − ωb×(p − xb), so with constant
/// velocities u′ = ωa×(p′ − va) − ωb×(p′ − vb), and the gap's second derivative is n′·u + n·u′. The
/// point follows the centre of curvature (or the corner) of the body that does not own the normal.
template <class L>
ContactCurvature<L> curvatureOf(const ContactBlock<L>& block, const ContactPatch<L>& patch,
                                const PerPoint<L>& gaps, const Twist<L>& a, const Twist<L>& b) {
    const ContactFrame<L>& frame = block.frame;
    const Vector3<L>& n = frame.n;
    const L followsCentres = 1.0 - patch.turnsWithA - patch.turnsWithB;
    const Vector3<L> turning = cross(a.angular * patch.turnsWithA + b.angular * patch.turnsWithB, n);
    const Vector3<L> sweepA = cross(a.angular, n);
    const Vector3<L> sweepB = cross(b.angular, n);

    ContactCurvature<L> curvature;
    for (int i = 0; i < block.pointCount; ++i) {
        const L gap = select(block.points[i].mass > 0.0, gaps[i], 0.0);
        const Vector3<L> pointA = a.linear + cross(a.angular, patch.arms[i]);
        const Vector3<L> pointB = b.linear + cross(b.angular, patch.arms[i] + patch.spacing);
        const L depthA = patch.radiusA + gap * 0.5;
        const L depthB = patch.radiusB + gap * 0.5;
        const Vector3<L> centreA = pointA + sweepA * depthA;
        const Vector3<L> centreB = pointB - sweepB * depthB;
        const L distance = max(depthA + depthB, patch.size * 0.1);
        const Vector3<L> normalRate = turning + across(centreA - centreB, n) * (followsCentres / distance);
        const Vector3<L> pointRate = (centreA - normalRate * depthA) * (1.0 - patch.turnsWithA) +
                                     (centreB + normalRate * depthB) * patch.turnsWithA;
        const Vector3<L> rate =
            cross(a.angular, pointRate - a.linear) - cross(b.angular, pointRate - b.linear);
        curvature.gaps[i] = dot(normalRate, pointA - pointB) + dot(n, rate);
        const L weight = block.points[i].touching * block.spread.mean;
        curvature.slip1 += dot(rate, frame.t1) * weight;
        curvature.slip2 += dot(rate, frame.t2) * weight;
    }
    return curvature;
}

} // namespace ferretsim
