#pragma once

#include "model/model.hpp"

namespace ferretsim {

/// The coefficients in force at one contact: the material pair's, as the friction scopes change them.
struct Surface {
    PairCoefficients coefficients;
    Vec3 gripAxis;         ///< unit, world axes; zero without anisotropy
    double gripAcross = 1; ///< how many times larger grip is across that axis than along it
};

/// The surface where collider a, of a dynamic body, meets collider b at a point in the world. The
/// rotations are those of the two bodies' inertial frames.
Surface surfaceAt(const Model& model, const Settings& settings, const Collider& a, const Quat& rotationA,
                  const Collider& b, const Quat& rotationB, const Vec3& point);

} // namespace ferretsim
