#pragma once

#include "geometry/bounds.hpp"
#include "support/index.hpp"

namespace ferretsim {

/// A lone body whose acceleration is known to be constant: see dynamics/advance/closed_form.hpp.
struct ClosedForm {
    Index body = 0;
    Index support = noIndex; ///< the collider of the plane that it rests or slides on; none in flight
    Vec3 acceleration;       ///< m/s²
    bool begun = false;      ///< whether it has taken a step

    // At its start. Every step is worked out from there, so that leaving some out changes no bit.
    double time = 0; ///< s
    Vec3 position;
    Vec3 velocity;
    double pathLength = 0; ///< see Activity
    double turned = 0;
};

/// The bounds of a body in closed form reach at most this many steps' travel beyond those that it needs.
inline constexpr double closedFormLooseness = 6;

/// Loose bounds that owe nothing to earlier ones, yet last some steps: the `needed` ones, widened to a grid.
/// `sweep` is the travel in one step, and `size` the inner radius.
Bounds closedFormBounds(const Bounds& needed, const Vec3& sweep, double size);

} // namespace ferretsim
