// A solid's surface as triangles, anticlockwise from outside.
#pragma once

#include "geometry/lathe.hpp"

#include <array>
#include <vector>

namespace ferretsim {

std::array<Triangle, 12> facetsOf(const Box& box);
std::vector<Triangle> facetsOf(const Hull& hull);
std::vector<Triangle> facetsOf(const Mesh& mesh);

/// The corners lie on the round surface, with `sides` of them to a ring.
std::vector<Triangle> facetsOf(const Profile& profile, int sides);

/// Outward, and as long as the area.
inline Vec3 areaVectorOf(const Triangle& facet) {
    const auto& [a, b, c] = facet.vertices;
    return cross(b - a, c - a) * 0.5;
}

} // namespace ferretsim
