#pragma once

#include "math/rotation.hpp"

namespace ferretsim {

/// The rotation R that makes trace(Rᵀ·m) greatest, found from a guess. It is never a reflection, even if m
/// is.
Quat nearestRotation(const Mat3& m, Quat guess);

/// How steeply that trace falls as `axes` are turned away from the best: trace(S) − S, for the symmetric part
/// S of m·axesᵀ. If m is Σ mass·place·restPlaceᵀ of an undeformed body, this is its inertia.
Sym3 turningStiffness(const Mat3& m, const Mat3& axes);

} // namespace ferretsim
