// How a fluid resists one solid. Vectors are in the axes of the solid's FlowShape, and velocities are the
// solid's against the fluid. docs/fluids.md has the laws.
#pragma once

#include "model/fluids.hpp"

namespace ferretsim {

/// The loads at one motion, in a form that is linear in the motion, for implicit steps.
struct Resistance {
    Vec3 along;  ///< N·s/m
    Vec3 about;  ///< N·m·s
    Vec3 swerve; ///< N·s/m; the lift of spin is this across the velocity
    Vec3 up;
    double heave = 0; ///< N·s/m; of waves
    Vec3 rocking;     ///< N·m·s; likewise, against turning about level axes
    /// kg; the added masses as far as they turn it broadside. In a real flow a wing has less of that than in
    /// an ideal one.
    Vec3 turningMass;

    [[nodiscard]] Vec3 forceAt(const Vec3& velocity) const {
        return cross(swerve, velocity) - scaled(along, velocity) - up * (heave * dot(up, velocity));
    }

    [[nodiscard]] Vec3 torqueAt(const Vec3& spin) const {
        return -scaled(about, spin) - across(scaled(rocking, across(spin, up)), up);
    }
};

/// Some of a solid in one fluid.
struct Wetting {
    const Immersible* solid = nullptr;
    const Fluid* fluid = nullptr;
    std::optional<double> dragCoefficient;
    double share = 0;     ///< of its volume
    double displaced = 0; ///< kg
    Vec3 up{};

    // If it is at the fluid's surface:
    double stiffness = 0; ///< N/m; of its buoyancy
    double weight = 0;    ///< N; of what it displaces
    double frequency = 0; ///< rad/s; at which it would bob if it floated like this
    double impedance = 0; ///< N·s/m; that times the mass that would bob
    Vec3 rocking{};       ///< m²; the squared lever with which it makes waves as it turns

    /// `waterline` is as in a Portion. `height` is that of the wet part above the body's centre of mass.
    void meetSurface(double waterline, double gravity, double height);

    [[nodiscard]] Resistance resistanceAt(const Vec3& velocity, const Vec3& spin) const;
};

/// N·s/m; a ball's drag over its speed, by Clift and Gauvin's fit to the standard curve.
double dragOnBall(double radius, const Fluid& fluid, double speed);

} // namespace ferretsim
