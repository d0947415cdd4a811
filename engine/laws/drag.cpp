#include "laws/drag.hpp"

#include "math/elementary.hpp"

#include <numbers>

namespace ferretsim {
namespace {

/// A plate's coefficient of skin friction is Blasius's 1.328/√Re, and falls no lower than about this once its
/// boundary layer is turbulent.
constexpr double laminarSkin = 1.328;
constexpr double turbulentSkin = 0.003;

/// The same two for a spinning ball, whose torque is ½ρr⁵ω² times 6.45/√Re, and then times about 0.03. They
/// are over the 8πr⁴/3 of its polar area.
constexpr double laminarSpin = 6.45 * 3 / (16 * std::numbers::pi);
constexpr double turbulentSpin = 0.03 * 3 / (16 * std::numbers::pi);

/// The squared sine of 15°, at which half of a plate's lift has stalled.
constexpr double stallSineSquared = 0.067;

/// Of critical damping: what the waves that a bobbing hull makes take from it. Ships have 0.1 to 0.3.
constexpr double waveDamping = 0.15;

/// Drag that goes with the square of the speed would let a floating body drift for ever. So the slowest
/// motions are damped by this much more, but by no more force than these shares of its weight. The first is
/// about a slow ship's resistance. The second is for bobbing, which has the waves too.
constexpr double stillingDamping = 0.35;
constexpr double mostStilling = 1e-3;
constexpr double mostHeaveStilling = 1e-4;

/// Creeping flow, and then skin friction and pressure in quadrature, so that each holds where it is the most.
Vec3 dragOnBluff(const Immersible& solid, const Fluid& fluid, const Vec3& velocity, double speed) {
    const Vec3 squares = scaled(velocity, velocity);
    const double laminar = square(laminarSkin) * fluid.density * fluid.viscosity * speed;
    const double turbulent = square(turbulentSkin * fluid.density * speed);
    Vec3 drag;
    for (int i = 0; i < 3; ++i) {
        const double area = velocity[i] < 0 ? solid.dragBehind[i] : solid.dragAhead[i];
        const double skin = square(solid.skinAreas[i]) * (laminar * solid.perLength[i] + turbulent);
        const double pressure = square(fluid.density * area) * dot(solid.crossflow[i], squares);
        drag[i] = fluid.viscosity * solid.stokesDrag[i] + sqrt(skin + pressure) / 2;
    }
    return drag;
}

/// A sharp-edged plate is pushed along its normal: by Helmbold's slope of lift while the flow is attached.
/// That force acts a quarter of the chord ahead of the middle.
void addWingLift(const Immersible& solid, double density, const Vec3& velocity, double speed,
                 Resistance& whole) {
    const int normal = solid.thinAxis;
    Vec3 edgewise = velocity;
    edgewise[normal] = 0;
    const double perChordSquared =
        lengthSquared(scaled(edgewise, solid.perLength)) * inverseOrZero(lengthSquared(edgewise));
    if (perChordSquared == 0)
        return;
    const double aspect = solid.areas[normal] * perChordSquared;
    const double slope = 2 * std::numbers::pi * aspect / (2 + sqrt(square(aspect) + 4));
    const double stall = square(velocity[normal] / speed) / stallSineSquared;
    double& drag = whole.along[normal];
    drag += solid.thinness * max(density / 2 * solid.areas[normal] * slope * speed - drag, 0) /
            (1 + square(stall) * stall);
    double& turning = whole.turningMass[normal];
    const double real = smallest(whole.turningMass) + drag / (4 * speed * sqrt(perChordSquared));
    turning -= solid.thinness * max(turning - real, 0);
}

/// Gives it that drag along the flow. A plate keeps as much of its lift as a push with that drag can have.
Vec3 withGivenDrag(const Wetting& wet, const Vec3& computed, const Vec3& velocity, double speed) {
    if (speed == 0)
        return {};
    const Immersible& solid = *wet.solid;
    const Vec3 direction = velocity / speed;
    const Vec3 own = rotate(solid.frame.rotation, direction);
    const double area =
        solid.silhouettes.empty() ? silhouetteOfShape(solid.shape, own) : solid.silhouettes.at(own);
    const double given = wet.fluid->density / 2 * wet.dragCoefficient.value_or(0) * area * speed;
    const double replaced = dot(direction, scaled(computed, direction));
    const double lift = solid.thinness * min(given * inverseOrZero(replaced - smallest(computed)), 1);
    return computed * lift + Vec3{1, 1, 1} * (given - replaced * lift);
}

/// C_L = 1/(2 + v/(r·ω)), where ω is the part of the spin that is about an axis of revolution and across the
/// flow.
Vec3 swerveOf(const Immersible& solid, double density, const Vec3& velocity, const Vec3& spin, double speed) {
    const Vec3 rim = scaled(solid.roundRadii, spin);
    if (rim == Vec3{})
        return {};
    return rim * (density / 2 * solid.areas.x * square(speed) *
                  inverseOrZero(2 * length(cross(rim, velocity)) + square(speed)));
}

/// The skin rubs, and what is not round paddles. A flow past it adds to both.
Vec3 dragOnSpin(const Immersible& solid, const Fluid& fluid, const Vec3& spin, double speed) {
    const double gyration = (solid.gyration.x + solid.gyration.y + solid.gyration.z) / 2;
    const double rubbing = square(speed) + dot(scaled(spin, spin), solid.gyration) * 1.5;
    const double shear =
        sqrt(square(3 * fluid.viscosity / solid.shearDepth) +
             square(laminarSpin) * fluid.density * fluid.viscosity * sqrt(rubbing / gyration) +
             square(turbulentSpin * fluid.density) * rubbing);
    Vec3 drag = solid.polarArea * shear;
    for (int i = 0; i < 3 && !solid.isBall(); ++i) {
        // Along a blade, the mean of r³ over that of r² is at 3/4 of its length.
        const double blade = 0.75 * max(solid.halfSize[(i + 1) % 3], solid.halfSize[(i + 2) % 3]);
        drag[i] += fluid.density / 4 * plateDrag * solid.paddleArea[i] *
                   sqrt(square(speed) + square(blade * spin[i]));
    }
    return drag;
}

void addSurfaceDrag(const Wetting& wet, const Vec3& spin, double speed, Resistance& resistance) {
    const double motion = sqrt(square(speed) + dot(scaled(spin, spin), wet.solid->gyration));
    const auto stilling = [&](double impedance, double most) {
        const double slowest = 2 * stillingDamping * impedance;
        return slowest * most * wet.weight * inverseOrZero(most * wet.weight + slowest * motion);
    };
    const double level = stilling(wet.frequency * wet.displaced, mostStilling);
    const double waves = 2 * waveDamping * wet.impedance;
    resistance.along += Vec3{level, level, level};
    resistance.about += wet.solid->gyration * level;
    resistance.up = wet.up;
    resistance.heave = waves + stilling(wet.impedance, mostHeaveStilling) - level;
    resistance.rocking = wet.rocking * waves;
}

} // namespace

double dragOnBall(double radius, const Fluid& fluid, double speed) {
    const double stokes = 6 * std::numbers::pi * fluid.viscosity * radius;
    const double wake = 0.42 * fluid.density / 2 * std::numbers::pi * square(radius) * speed;
    const double reynolds = 2 * radius * speed * fluid.density / fluid.viscosity;
    if (!std::isnormal(reynolds))
        return stokes + wake;
    const double logarithm = portable::log(reynolds);
    return stokes * (1 + 0.15 * portable::exp(0.687 * logarithm)) +
           wake / (1 + 42500 * portable::exp(-1.16 * logarithm));
}

// The mass that bobs is the displaced one and the added one, as it is for whatever floats in balance. So a
// light raft under a heavy load is damped like a heavy one.
void Wetting::meetSurface(double waterline, double gravity, double height) {
    if (waterline <= 0 || gravity == 0)
        return;
    const double mass = displaced * (1 + dot(scaled(up, up), solid->addedMass));
    stiffness = fluid->density * gravity * solid->volume * waterline;
    weight = displaced * gravity;
    impedance = sqrt(stiffness * mass);
    frequency = impedance * inverseOrZero(mass);
    rocking = solid->paddleArea * (1 / solid->surface) + Vec3{1, 1, 1} * square(height);
}

Resistance Wetting::resistanceAt(const Vec3& velocity, const Vec3& spin) const {
    const double speed = length(velocity);
    Resistance resistance;
    resistance.turningMass = solid->addedMass * (fluid->density * solid->volume);
    if (!solid->isBall())
        resistance.along = dragOnBluff(*solid, *fluid, velocity, speed);
    else if (!dragCoefficient)
        resistance.along = Vec3{1, 1, 1} * dragOnBall(solid->outerRadius, *fluid, speed);
    if (solid->thinness > 0)
        addWingLift(*solid, fluid->density, velocity, speed, resistance);
    if (dragCoefficient)
        resistance.along = withGivenDrag(*this, resistance.along, velocity, speed);
    resistance.along *= share;
    resistance.turningMass *= share;
    resistance.about = dragOnSpin(*solid, *fluid, spin, speed) * share;
    resistance.swerve = swerveOf(*solid, fluid->density, velocity, spin, speed) * share;
    if (stiffness > 0)
        addSurfaceDrag(*this, spin, speed, resistance);
    return resistance;
}

} // namespace ferretsim
