#include "geometry/silhouette.hpp"

#include "geometry/facets.hpp"
#include "geometry/hull.hpp"
#include "geometry/solid.hpp"

#include <algorithm>
#include <numbers>
#include <tuple>

namespace ferretsim {
namespace {

/// An edge that runs along the lines is misplaced by up to half the gap between two.
constexpr int fineLines = 2048;
constexpr int tableLines = 96;

/// A ring of this many sides lacks 0.04% of its circle's area.
constexpr int fineSides = 128;

/// Along an edge of the table's cube. It is even, so that the kinks at the planes of the axes are on the
/// grid.
constexpr int tableCells = 8;

/// Where one line of the picture crosses one facet.
struct Stroke {
    int line = 0;
    double from = 0;
    double to = 0;
};

/// The facet is in the picture's frame, in which line i is at y = i.
void addStrokes(const Triangle& facet, std::vector<Stroke>& strokes) {
    std::array<Vec3, 3> corners = facet.vertices;
    std::ranges::sort(corners, {}, [](const Vec3& corner) { return std::pair(corner.y, corner.x); });
    const auto& [low, middle, high] = corners;
    for (auto line = static_cast<int>(std::ceil(low.y)); line < high.y; ++line) {
        const auto along = [&](const Vec3& a, const Vec3& b) {
            return a.x + (b.x - a.x) * (line - a.y) / (b.y - a.y);
        };
        const double one = along(low, high);
        const double other = line < middle.y ? along(low, middle) : along(middle, high);
        strokes.push_back({line, min(one, other), max(one, other)});
    }
}

/// The length that the strokes cover, over the sum of their lengths.
double visibleShareOf(std::vector<Stroke>& strokes) {
    std::ranges::sort(strokes, {}, [](const Stroke& s) { return std::tuple(s.line, s.from, s.to); });
    double covered = 0;
    double sum = 0;
    Stroke reached{-1, 0, 0};
    for (const Stroke& stroke : strokes) {
        const double from = stroke.line == reached.line ? max(stroke.from, reached.to) : stroke.from;
        reached = {stroke.line, from, max(from, stroke.to)};
        covered += reached.to - from;
        sum += stroke.to - stroke.from;
    }
    return sum > 0 ? covered / sum : 1;
}

double silhouetteOf(const OneOf<Plane, Mesh, Triangle> auto& /*sheet*/, const Vec3& /*direction*/) {
    return 0;
}

/// Of the straight side of a capsule or a cylinder.
double sideSilhouette(double radius, double halfLength, const Vec3& direction) {
    return 4 * radius * halfLength * sqrt(square(direction.x) + square(direction.z));
}

} // namespace

double silhouetteOf(const Sphere& sphere, const Vec3& /*direction*/) {
    return std::numbers::pi * square(sphere.radius);
}

double silhouetteOf(const Box& box, const Vec3& direction) {
    const auto [x, y, z] = box.halfSize;
    return 4 * dot(abs(direction), Vec3{y * z, x * z, x * y});
}

double silhouetteOf(const Capsule& capsule, const Vec3& direction) {
    return std::numbers::pi * square(capsule.radius) +
           sideSilhouette(capsule.radius, capsule.halfLength, direction);
}

double silhouetteOf(const Cylinder& cylinder, const Vec3& direction) {
    return std::numbers::pi * square(cylinder.radius) * abs(direction.y) +
           sideSilhouette(cylinder.radius, cylinder.halfLength, direction);
}

double silhouetteOf(const Hull& hull, const Vec3& direction) {
    double area = 0;
    for (const auto& [a, b, c] : hull->triangles)
        area +=
            abs(dot(areaVectorOf({{hull->vertices[a], hull->vertices[b], hull->vertices[c]}}), direction));
    return area / 2;
}

double silhouetteOf(const Solid& solid, const Vec3& direction) {
    return silhouetteOfFacets(facetsOf(solid->surface), direction, fineLines);
}

double silhouetteOf(const Lathe& lathe, const Vec3& direction) {
    return silhouetteOfFacets(facetsOf(*lathe.data, fineSides), direction, fineLines);
}

double silhouetteOfShape(const Shape& shape, const Vec3& direction) {
    return std::visit([&](const auto& solid) { return silhouetteOf(solid, direction); }, shape);
}

// The sum over the facets that face the viewer is exact, so the lines can err only where something is hidden.
double silhouetteOfFacets(std::span<const Triangle> facets, const Vec3& direction, int lines) {
    // Askew, since the edges of made things tend to run along the axes.
    const Vec3 plain = perpendicular(direction);
    const Vec3 right = plain * 0.8 + cross(direction, plain) * 0.6;
    const Vec3 up = cross(direction, right);
    double area = 0;
    double low = infinity;
    double high = -infinity;
    std::vector<Triangle> seen;
    for (const Triangle& facet : facets) {
        const double shown = -dot(areaVectorOf(facet), direction);
        if (shown <= 0)
            continue;
        area += shown;
        for (Vec3& corner : seen.emplace_back(facet).vertices) {
            corner = {dot(corner, right), dot(corner, up), 0};
            low = min(low, corner.y);
            high = max(high, corner.y);
        }
    }
    const double linesInMetre = lines / (high - low);
    if (!std::isnormal(linesInMetre) || !std::isfinite(area))
        return area;
    std::vector<Stroke> strokes;
    for (Triangle& facet : seen) {
        for (Vec3& corner : facet.vertices)
            corner.y = (corner.y - low) * linesInMetre - 0.5;
        addStrokes(facet, strokes);
    }
    return area * visibleShareOf(strokes);
}

SilhouetteTable::SilhouetteTable(std::span<const Triangle> facets) {
    for (int axis = 0; axis < 3; ++axis) {
        for (int i = 0; i <= tableCells; ++i) {
            for (int j = 0; j <= tableCells; ++j) {
                Vec3 point;
                point[axis] = 1;
                point[(axis + 1) % 3] = 2.0 * i / tableCells - 1;
                point[(axis + 2) % 3] = 2.0 * j / tableCells - 1;
                areas_.push_back(silhouetteOfFacets(facets, normalized(point), tableLines) * length(point));
            }
        }
    }
}

double SilhouetteTable::at(const Vec3& direction) const {
    const double most = largest(abs(direction));
    if (!std::isnormal(most) || !isFinite(direction))
        return 0;
    const int axis = abs(direction.x) == most ? 0 : abs(direction.y) == most ? 1 : 2;
    const auto placeAlong = [&](int other) {
        const double place = (direction[other % 3] / direction[axis] + 1) * (tableCells / 2.0);
        const int cell = std::min(static_cast<int>(place), tableCells - 1);
        return std::pair(cell, place - cell);
    };
    const std::pair<int, double> row = placeAlong(axis + 1);
    const std::pair<int, double> column = placeAlong(axis + 2);
    const auto inRow = [&](int i) {
        const int first = (axis * (tableCells + 1) + i) * (tableCells + 1) + column.first;
        return areas_[first] + (areas_[first + 1] - areas_[first]) * column.second;
    };
    return (inRow(row.first) * (1 - row.second) + inRow(row.first + 1) * row.second) * most;
}

} // namespace ferretsim
