// What <compiler> and <option> say of a whole model, and the ways to write an orientation.
#pragma once

#include "exchange/mjcf/element.hpp"

namespace ferretsim::mjcf {

enum class Tristate : std::uint8_t { No, Yes, Auto };

struct Compiler {
    bool usesDegrees = true;
    std::string_view eulerOrder = "xyz";
    std::string_view meshFolder;
    bool stripsPaths = false;
    bool fitsBounds = false; ///< a primitive is fitted to a mesh's bounds, and not to its inertia
    Tristate inertiaFromGeoms = Tristate::Auto;
    std::array<double, 2> inertiaGroups{0, 5};
    double leastMass = 0;
    double leastInertia = 0;
    bool balancesInertia = false;
    double totalMass = -1; ///< if above 0, all masses are scaled to it

    [[nodiscard]] double radians(double angle) const;
    [[nodiscard]] Quat turnOfEuler(const Vec3& angles) const;
};

Compiler compilerOf(const Element& root);

struct Options {
    Place place;
    double timestep = 0.002;
    Vec3 gravity{0, 0, -9.81};
    std::set<double> idleActuatorGroups;

    // The flags, which are all on unless the file turns them off.
    bool contacts = true;
    bool limits = true;
    bool equalities = true;
    bool frictionLoss = true;
    bool springs = true;
    bool dampers = true;
    bool actuation = true;
    bool clampsControls = true;
    bool filtersParents = true;
};

Options optionsOf(const Element& root);

/// `pos`, and one of `quat`, `axisangle`, `euler`, `xyaxes` and `zaxis`.
struct Placing {
    Vec3 position;
    Quat quaternion;
    std::optional<Quat>
        otherForm; ///< as in MuJoCo, one from a default class outranks an element's own `quat`

    void read(const Element& element, const Compiler& compiler);
    [[nodiscard]] Pose pose() const { return {position, otherForm.value_or(quaternion)}; }
};

Pose poseIn(const Element& element, const Compiler& compiler);

/// From w, x, y and z, of any length.
Quat quaternionOf(std::span<const double, 4> numbers, const Element& element);

/// Refuses a vector of no length. `what` names it.
Vec3 directionOf(const Vec3& vector, const Element& element, std::string_view what);

/// The shortest turn that takes z to this unit vector.
Quat turnFromZ(const Vec3& axis);

} // namespace ferretsim::mjcf
