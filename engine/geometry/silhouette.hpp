// The area that a solid shows to one who looks along a direction from afar, in m². The direction is of unit
// length, in the shape's own frame.
#pragma once

#include "geometry/shape.hpp"

#include <span>
#include <vector>

namespace ferretsim {

double silhouetteOf(const Sphere& sphere, const Vec3& direction);
double silhouetteOf(const Box& box, const Vec3& direction);
double silhouetteOf(const Capsule& capsule, const Vec3& direction);
double silhouetteOf(const Cylinder& cylinder, const Vec3& direction);
double silhouetteOf(const Hull& hull, const Vec3& direction);

/// What is hidden counts once. These two are within about 0.1%, and take milliseconds.
double silhouetteOf(const Solid& solid, const Vec3& direction);
double silhouetteOf(const Lathe& lathe, const Vec3& direction);

/// Zero for a plane, a mesh or a triangle.
double silhouetteOfShape(const Shape& shape, const Vec3& direction);

/// Of a closed surface. The share that is hidden is measured along that many lines across the picture.
double silhouetteOfFacets(std::span<const Triangle> facets, const Vec3& direction, int lines);

/// A concave solid's silhouettes from all sides, for looking up in every step. It is within about 2%.
class SilhouetteTable {
public:
    SilhouetteTable() = default;
    explicit SilhouetteTable(std::span<const Triangle> facets);

    [[nodiscard]] bool empty() const { return areas_.empty(); }
    [[nodiscard]] double at(const Vec3& direction) const;

private:
    /// For the points of a grid on three faces of a cube: the area, times the point's distance from the
    /// middle. For a box that is linear between the points.
    std::vector<double> areas_;
};

} // namespace ferretsim
