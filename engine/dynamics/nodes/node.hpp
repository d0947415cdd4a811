#pragma once

#include "dynamics/islands/leash.hpp"
#include "dynamics/nodes/loads.hpp"
#include "dynamics/rows/problem.hpp"
#include "laws/bath.hpp"

namespace ferretsim {

/// S, with S·Sᵀ the inverse mass: see rows/problem.hpp. Its angular part is a lower triangle.
struct MassRoot {
    Vec3 linear;
    double xx = 0, yx = 0, zx = 0, yy = 0, zy = 0, zz = 0;

    static MassRoot of(const InverseMass<double>& mass);

    /// The Jacobian of a row whose unit impulse is that force and torque.
    [[nodiscard]] FERRETSIM_INLINE Spatial jacobian(const Vec3& force, const Vec3& torque) const {
        return Spatial::of(scaled(linear, force), turning(torque));
    }

    [[nodiscard]] FERRETSIM_INLINE Twist<double> velocity(const Spatial& change) const {
        const Vec3 z = change.angular();
        return {scaled(linear, change.linear()),
                {xx * z.x, yx * z.x + yy * z.y, zx * z.x + zy * z.y + zz * z.z}};
    }

private:
    [[nodiscard]] FERRETSIM_INLINE Vec3 turning(const Vec3& t) const {
        return {xx * t.x + yx * t.y + zx * t.z, yy * t.y + zy * t.z, zz * t.z};
    }
};

/// A body in a fluid, with what it carries along. Its root is that of WetMobility's two factors.
struct WetMass {
    Bath bath;
    MassRoot sliding; ///< the angular part of this is the root of the linear mobility
    MassRoot turning;

    void findRoots() {
        sliding = MassRoot::of({{}, bath.mobility().linear});
        turning = MassRoot::of({{}, bath.mobility().angular});
    }

    [[nodiscard, gnu::noinline]] Spatial jacobian(const Vec3& force, const Vec3& torque) const {
        return Spatial::of(sliding.jacobian({}, force).angular(),
                           turning.jacobian({}, bath.mobility().turningPart(force, torque)).angular());
    }

    [[nodiscard]] Twist<double> velocity(const Spatial& change) const {
        const Vec3 spin = turning.velocity(change).angular;
        return {sliding.velocity(Spatial::of({}, change.linear())).angular - bath.mobility().recoil * spin,
                spin};
    }
};

/// M⁻¹ of a node in world axes, with its locks.
struct NodeMass {
    Vec3 linear;
    Sym3 angular;
    const WetMass* wet =
        nullptr; ///< if it is in a fluid. The two above are then only the diagonal of the whole.

    FERRETSIM_INLINE Twist<double> operator*(const Wrench<double>& wrench) const {
        if (wet != nullptr) [[unlikely]]
            return wetResponse(wrench);
        return {scaled(linear, wrench.linear), angular * wrench.angular};
    }

private:
    [[nodiscard]] Twist<double> wetResponse(const Wrench<double>& wrench) const;
};

/// A body while the exact driver advances it.
struct Node {
    Pose pose;
    Twist<double> velocity;
    NodeMass mass;

    MassRoot root{};                  ///< unless it is in a tree,
    Vec3 offset{};                    ///< and then this is its centre of mass from the tree's origin
    Twist<double> reaction{};         ///< the acceleration that the constraints' stored forces give
    Twist<double> acceleration{};     ///< that and the loads' together
    Twist<double> lastAcceleration{}; ///< the mean in the last kick
    Vec3 wobble{};                    ///< rad/s²; of its free rotation, by Euler's equations
    Twist<double> saved{};            ///< a velocity to go back to
    Pose next{};                      ///< where the coming drift would end,
    Vec3 nextSpin{};                  ///< and its angular velocity there

    const MassAndDrag<double>* response = nullptr; ///< null for the node at rest
    SteadyLoad<double> load{};                     ///< in a fluid, the acceleration has its buoyancy too
    Leash<double> leash{};
    Vec3 swingStiffness{};    ///< N·m/rad about each principal axis, from the pull of its joints
    Vec3 ownAxis{};           ///< of revolution, as in Body,
    Vec3 axis{};              ///< and the same in world axes
    double size = infinity;   ///< m; the least inner radius of its shapes
    double turningRadius = 0; ///< m
    double pathLength = 0;    ///< m; these two are as in Activity
    double turned = 0;
    bool isIsotropic = false; ///< its moments are all the same
    bool tumbles = false;     ///< its free rotation has no closed form
    bool inTree = false;
    bool inWind = false;
    bool isDamped = false;
    bool supported = false; ///< whether any contact of it has a stored force

    /// Of a row whose unit impulse is that, about its centre of mass.
    template <bool IsDry = false>
    [[nodiscard]] FERRETSIM_INLINE RowTerm termOf(const Wrench<double>& unit) const {
        if (inTree)
            return {Spatial::of(unit.linear, unit.angular + cross(offset, unit.linear)), mobilityFor(unit)};
        const Spatial jacobian = !IsDry && mass.wet != nullptr ? mass.wet->jacobian(unit.linear, unit.angular)
                                                               : root.jacobian(unit.linear, unit.angular);
        return {jacobian, dot(jacobian, jacobian)};
    }

    [[nodiscard]] FERRETSIM_INLINE double mobilityFor(const Wrench<double>& unit) const {
        return dot(unit, mass * unit);
    }

    /// m/s; the most that turning brings its surface on by. A wheel's own spin leaves that where it is.
    [[nodiscard]] double turningSpeed() const {
        return turningRadius > 0 ? length(across(velocity.angular, axis)) * turningRadius : 0;
    }

    void takeOwnMass() {
        const InverseMass<double> own = inverseMassOf(*response, pose.rotation);
        mass = {own.linear, own.angular};
    }

    /// For when its rotation has changed.
    void followRotation() {
        if (!isIsotropic)
            takeOwnMass();
        if (ownAxis != Vec3{})
            axis = rotate(pose.rotation, ownAxis);
    }

    [[nodiscard]] BodyState kinematics() const {
        return {pose.position, pose.rotation, velocity.linear, velocity.angular};
    }
};

} // namespace ferretsim
