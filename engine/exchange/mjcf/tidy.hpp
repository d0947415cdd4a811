// Numbers without the traces of rounding, so that a level says 0 and 0.3 where those are meant.
#pragma once

#include "exchange/written.hpp"

namespace ferretsim::mjcf {

/// To 13 digits of `scale`.
double tidy(double value, double scale);
double tidy(double value);

/// Lengths and directions, to 10⁻¹².
Vec3 tidy(const Vec3& vector);
Pose tidy(const Pose& pose);

/// As a body's "inertia".
Written writtenInertia(const Sym3& inertia);

} // namespace ferretsim::mjcf
