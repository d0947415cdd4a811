#pragma once

#include "geometry/shape.hpp"

#include <vector>

namespace ferretsim {

/// A point of a half-plane that the y axis bounds.
struct ProfilePoint {
    double radius = 0;
    double y = 0;

    bool operator==(const ProfilePoint&) const = default;
};

/// What a Lathe refers to.
struct Profile {
    /// A simple polygon, anticlockwise with the radius to the right and y up. The last point joins the first.
    std::vector<ProfilePoint> outline;
};

} // namespace ferretsim
