// From triangles as exporters write them to the boundary of a solid.
#pragma once

#include "geometry/shape.hpp"
#include "support/index.hpp"

#include <variant>
#include <vector>

namespace ferretsim {

/// Each edge has a triangle on either side, and all are anticlockwise from outside.
struct ClosedSurface {
    std::vector<Vec3> vertices;
    std::vector<std::array<Index, 3>> triangles;
    double volume = 0; ///< m³
};

/// Why some triangles enclose no solid.
struct Opening {
    enum class Kind : std::uint8_t { Hole, OneSided, Flat };

    Kind kind = Kind::Hole;
    Vec3 from{}, to{}; ///< an edge at which that shows, unless they are flat
};

/// Joins vertices that only rounding keeps apart, and mends the winding. A shell within another is a cavity.
std::variant<ClosedSurface, Opening> closeSurface(std::vector<Vec3> vertices,
                                                  std::vector<std::array<Index, 3>> triangles);

/// An edge of a triangle: the one from its corner `place % 3` to the next.
struct HalfEdge {
    Index low = 0, high = 0; ///< its vertices
    Index place = 0;         ///< three for each triangle

    [[nodiscard]] Index triangle() const { return place / 3; }
    [[nodiscard]] bool joins(const HalfEdge& other) const { return low == other.low && high == other.high; }
};

/// Those that join the same two vertices follow each other.
std::vector<HalfEdge> halfEdgesOf(const std::vector<std::array<Index, 3>>& triangles);

} // namespace ferretsim
