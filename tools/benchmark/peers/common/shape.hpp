#pragma once

#include "common/vectors.hpp"

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace peers {

using Triangle = std::array<int, 3>;
enum class ShapeType : std::uint8_t { Sphere, Box, Capsule, Cylinder, Hull, Plane, Mesh };

/// Capsules and cylinders lie along y. A plane is the half-space z <= 0 of its pose.
struct Shape {
    ShapeType type = ShapeType::Sphere;
    std::string name;
    Pose pose;
    double radius = 0, halfLength = 0;
    Vec3 half;
    std::vector<Vec3> points;
    std::vector<Triangle> triangles;
    bool twoSided = false;
    int surface = 0;

    bool isScenery() const { return type == ShapeType::Plane || type == ShapeType::Mesh; }

    /// The distance from the centre to the nearest face.
    double innerRadius() const;
};

void triangulateHeights(const std::vector<std::vector<double>>& heights, std::array<double, 2> spacing,
                        Shape& s);

/// The outward triangles of the hull, grown one point at a time. Empty if the points are flat.
std::vector<Triangle> convexHull(const std::vector<Vec3>& p);

} // namespace peers
