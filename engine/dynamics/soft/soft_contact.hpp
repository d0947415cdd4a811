#pragma once

#include "dynamics/nodes/node.hpp"
#include "dynamics/settings.hpp"
#include "laws/surface.hpp"
#include "state/particle.hpp"

namespace ferretsim {

/// The two half kicks of a part of a substep.
enum class HalfKick : std::uint8_t { BeforeDrift, AfterDrift };

/// A point of a soft body: a particle, or a blend of the ends of a segment or the corners of a triangle.
struct SoftPoint {
    int count = 1;
    std::array<Index, 3> particles{};
    std::array<double, 3> weights{1, 0, 0};
};

/// Where a soft body touches a rigid one, or soon may. The rigid surface is taken for flat.
struct SoftContact {
    SoftPoint point;
    Node* node = nullptr;    ///< null for a static body
    bool pushesBack = false; ///< whether the node is dynamic
    Vec3 normal;             ///< towards the soft body
    Vec3 arm;                ///< from the node's centre of mass
    double gap = 0;          ///< m
    double skin = 0;         ///< m from the point to the soft body's surface
    Index obstacle = 0;      ///< in the soft body's list
    Surface surface;
    Vec3 surfaceVelocity; ///< m/s; a conveyor's

    double normalImpulse = 0; ///< N·s on the soft body, in this half kick
    Vec3 frictionImpulse;

    /// N·s that this gives besides, in the same half kick, to a body that pins the point against it.
    double carriedNormal = 0;
    Vec3 carriedFriction;

    /// If positive, the point is pinned and does not move, and this is the least mobility, in 1/kg.
    double pinnedMobility = 0;

    /// If so, it bears on a meeting of soft surfaces, and like that begins each kick with its last forces.
    bool isKept = false;
    double keptNormal = 0; ///< N
    Vec3 keptFriction;
};

/// m/s at which two surfaces whose forces are kept must part, before a drift of `seconds`. An overlap is
/// eased out, so that it gives them no speed to fly apart with.
inline double easedParting(double gap, double thickness, bool isLoaded, const Surface& surface,
                           double seconds) {
    constexpr const SolverSettings::Meetings& settings = solverSettings.meetings;
    if (gap > (isLoaded ? settings.slop * thickness : 0))
        return -gap / seconds;
    return min(max(-gap - settings.slop * thickness, 0) /
                   max(settings.mendingSeconds, settings.mendingParts * seconds),
               settings.mendingSpeed * surface.coefficients.softness);
}

/// The same for any contact, in either half kick of a part of `seconds`.
double leastParting(const SoftContact& contact, HalfKick half, double seconds);

/// Of the soft body's point, over the rigid one's.
Vec3 relativeVelocityOf(const SoftContact& contact, std::span<const Particle> particles);

/// Where the soft body's surface is.
Vec3 surfacePointOf(const SoftContact& contact, std::span<const Particle> particles);

/// The particles of one soft body, as contacts move them.
struct ContactSolver {
    std::span<Particle> particles;
    std::span<const double> masses;

    /// Improves the contact's impulses. Before a drift of `seconds` they keep the gap open at its end, and
    /// after one they stop a closed gap from closing further.
    void solve(SoftContact& contact, HalfKick half, double seconds) const;

    [[nodiscard]] double mobility(const SoftContact& contact, const Vec3& direction) const;
    void push(const SoftContact& contact, const Vec3& impulse) const;

private:
    void rub(SoftContact& contact) const;
};

} // namespace ferretsim
