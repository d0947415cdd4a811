// How a contact's velocities change while its bodies drift. Without these terms, anything that topples or
// rolls over something round would be accurate to first order only.
#pragma once

#include "dynamics/constraints/contact_geometry.hpp"
#include "dynamics/nodes/node.hpp"

namespace ferretsim {

struct ContactCurvature {
    PerPoint<double> gaps{};     ///< m/s²: each gap's second derivative
    double slip1 = 0, slip2 = 0; ///< m/s²: the rate of change of the tangent velocity
};

/// One of a contact's two bodies.
struct ContactEnd {
    const Node& node;
    const Shape* turned = nullptr; ///< its shape, if that is a cylinder or a lathe
    Vec3 hub{};                    ///< from its centre of mass to a point on that shape's axis
    Vec3 axis{};

    [[nodiscard]] bool isLathe() const { return turned != nullptr && std::holds_alternative<Lathe>(*turned); }
};

/// For a drift of about `seconds`.
ContactCurvature curvatureOf(const ContactGeometry<double>& geometry, const Contact& contact,
                             const ContactEnd& endA, const ContactEnd& endB, double seconds);

} // namespace ferretsim
