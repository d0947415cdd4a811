#pragma once

#include "geometry/shape.hpp"
#include "math/rotation.hpp"

namespace ferretsim {

struct MassProperties {
    double mass = 0; ///< kg
    Vec3 centre;     ///< of mass
    Sym3 inertia;    ///< kg·m² about the centre; the tensor's entries, so xy is −∫x·y dm
};

/// Of a uniform solid of `density` kg/m³ that stands at `pose`. A plane, a mesh or a triangle has no mass.
MassProperties massOf(const Shape& shape, const Pose& pose, double density);

/// Of two parts fixed to each other. A part without mass leaves the other exactly as it is.
MassProperties joined(const MassProperties& a, const MassProperties& b);

struct PrincipalInertia {
    Vec3 moments; ///< kg·m² about each principal axis
    Quat axes;    ///< turns the principal frame into the tensor's
};

/// A diagonal tensor keeps its own axes and the order of its moments.
PrincipalInertia principalOf(const Sym3& inertia);

} // namespace ferretsim
