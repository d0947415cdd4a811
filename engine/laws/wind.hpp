// What the winds of a level do to its rigid bodies. A wind blows while from ≤ time < until.
#pragma once

#include "model/model.hpp"

#include <cstdint>

namespace ferretsim {

enum class Winds : std::uint8_t {
    All,
    Waking, ///< those that may wake a sleeping body
};

/// Whether one of the winds is blowing and selects this body, which is dynamic and enabled. Zones are not
/// looked at, so the force may still be zero.
bool windBlowsOn(const Model& model, const Settings& settings, double time, Index body,
                 Winds which = Winds::All);

/// In world axes.
struct WindLoad {
    Vec3 force;  ///< N
    Vec3 torque; ///< N·m about the centre of mass
};

WindLoad windLoadOn(const Model& model, const Settings& settings, double time, Index body,
                    const BodyState& now, Winds which = Winds::All);

/// Whether a wind that leaves `maxSpeed` at its default meets the body faster than that.
bool defaultMaxSpeedCaps(const Model& model, const Settings& settings, double time, Index body,
                         const BodyState& now);

struct Acceleration {
    Vec3 linear;  ///< m/s²
    Vec3 angular; ///< rad/s²
};

/// The mean acceleration over `seconds`, which may be 0, from the steady acceleration, the body's damping
/// and the winds that blow at `time`, with the pose held. It is second order, and reaches terminal speed
/// without overshoot however light the body. The inverses are in world axes, and zero along locked ones.
Acceleration accelerationInWind(const Model& model, const Settings& settings, double time, Index body,
                                const BodyState& now, const Vec3& inverseMass, const Sym3& inverseInertia,
                                const Acceleration& steady, double seconds);

} // namespace ferretsim
