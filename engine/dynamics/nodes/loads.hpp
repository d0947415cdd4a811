// Gravity, the constant loads, damping, wind and fluids.
#pragma once

#include "dynamics/islands/island.hpp"
#include "dynamics/nodes/twist.hpp"
#include "laws/vec6.hpp"

#include <memory>

namespace ferretsim {

/// What acts on a body throughout a step, with gravity as an acceleration so that all bodies fall alike.
template <class T>
struct SteadyLoad {
    Vector3<T> acceleration;
    Vector3<T> torque;
};

SteadyLoad<double> steadyLoadOn(const Model& model, const Settings& settings, Index body);

bool isInWind(const Island& island, Index body);

/// Whether a wind or a fluid may push it in the interval. No short cut holds for such a body.
FERRETSIM_INLINE bool isInFlow(const Island& island, Index body) {
    return !island.model->fluids.empty() || (!island.state->settings.winds.empty() && isInWind(island, body));
}

FERRETSIM_INLINE Vec6 stacked(const Twist<double>& twist) {
    return stacked(twist.linear, twist.angular);
}

FERRETSIM_INLINE Twist<double> unstacked(const Vec6& v) {
    return {linearPart(v), angularPart(v)};
}

/// The bodies of a pile in a level's fluids. A pile's rows know a mass only along each world axis, so that is
/// all that they get of the added mass, as it is when the interval begins.
class PileBaths {
public:
    PileBaths();
    PileBaths(const PileBaths&) = delete;
    PileBaths& operator=(const PileBaths&) = delete;
    ~PileBaths();

    void makeRoomFor(const Island& island);

    /// Returns its inverse mass with the fluid's. `own` is that without.
    InverseMass<double> load(const Island& island, Index node, const InverseMass<double>& own);

    /// As blownAcceleration, for one that has got so far since the interval began. `further` is the
    /// acceleration that it has besides its loads'.
    Twist<double> meanAcceleration(const Island& island, Index node, const Twist<double>& displacement,
                                   const Twist<double>& velocity, const Twist<double>& further,
                                   double seconds);

private:
    struct Storage; ///< hidden, so that no vector target compiles any of it
    std::unique_ptr<Storage> storage_;
};

/// What dampedAcceleration is to other bodies. Wind is evaluated one body at a time.
Twist<double> blownAcceleration(const Island& island, Index body, const BodyState& now,
                                const InverseMass<double>& mass, const Twist<double>& steady, double seconds);

/// The change over a time t of a velocity that obeys v′ = a − d·v, divided by t·v′(0). It is
/// (1 − e^−z)/z for z = d·t, here with e^z ≈ 1 + z + z²/2: second order, and it settles on the terminal
/// velocity without overshoot however strong the damping.
template <class T>
FERRETSIM_INLINE T dampedShare(T z) {
    const T half = T(0.5) * z;
    return (T(1) + half) / (T(1) + z + half * z);
}

/// The mean acceleration over `seconds` of a body that starts at `velocity`.
template <class T>
FERRETSIM_INLINE Twist<T> dampedAcceleration(const Twist<T>& acceleration, const Twist<T>& velocity,
                                             T linearDamping, T angularDamping, T seconds) {
    return {(acceleration.linear - velocity.linear * linearDamping) * dampedShare(linearDamping * seconds),
            (acceleration.angular - velocity.angular * angularDamping) *
                dampedShare(angularDamping * seconds)};
}

} // namespace ferretsim
