// From the triangles of a convex hull to its faces, edges and measures.
#include "geometry/hull.hpp"

#include "geometry/hull_triangles.hpp"
#include "math/matrix.hpp"
#include "support/sort_uniquely.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

namespace ferretsim {
namespace {

/// Triangles within this share of the hull's radius from a plane are one face. Mesh files keep about seven
/// digits, and a face that they had broken in two would rock.
constexpr double coplanarShare = 4e-6;
constexpr double hullRounding = 1e-13;
constexpr double leastThickness = 1e-5;

/// The triangles that make one face.
struct Facet {
    std::vector<Index> triangles;
    std::vector<Index> outline;
    Vec3 normal;
    bool isExact = true; ///< whether it is flat, and any fan of its outline can stand for its triangles
};

/// Keeps the points that the triangles use, in their order, and renumbers the triangles' corners.
void takeVertices(Polyhedron& hull, std::span<const Vec3> points, std::span<HullTriangle> triangles) {
    std::vector<Index> used;
    for (const HullTriangle& triangle : triangles)
        used.insert(used.end(), triangle.corners.begin(), triangle.corners.end());
    sortUniquely(used);
    for (HullTriangle& triangle : triangles) {
        for (Index& corner : triangle.corners)
            corner = static_cast<Index>(std::ranges::lower_bound(used, corner) - used.begin());
        // Clang 14 cannot compile the subrange that std::ranges::rotate returns.
        std::rotate(triangle.corners.begin(), std::ranges::min_element(triangle.corners),
                    triangle.corners.end());
    }
    for (const Index point : used) {
        hull.vertices.push_back(points[point]);
        hull.middle += points[point];
    }
    hull.middle = hull.middle / static_cast<double>(used.size());
    hull.spokes.resize((used.size() + 7) / 8 * 4);
    for (std::size_t i = 0; i < used.size(); ++i) {
        const Vec3 spoke = hull.vertices[i] - hull.middle;
        for (int axis = 0; axis < 3; ++axis)
            hull.spokes[i / 2][axis][i % 2] = spoke[axis];
        hull.outerRadius = max(hull.outerRadius, length(spoke));
    }
}

/// The convex polygon round vertices that lie near a plane, from its lowest-numbered corner: Andrew's
/// monotone chain.
std::vector<Index> outlineOf(const Polyhedron& hull, std::vector<Index> vertices, const Vec3& normal) {
    const Vec3 u = perpendicular(normal);
    const Vec3 v = cross(normal, u);
    const auto place = [&](Index i) {
        return std::tuple(dot(hull.vertices[i], u), dot(hull.vertices[i], v), i);
    };
    std::ranges::sort(vertices, [&](Index a, Index b) { return place(a) < place(b); });
    const auto turnsLeft = [&](Index a, Index b, Index c) {
        const auto [ax, ay, first] = place(a);
        const auto [bx, by, second] = place(b);
        const auto [cx, cy, third] = place(c);
        return (bx - ax) * (cy - ay) > (by - ay) * (cx - ax);
    };
    std::vector<Index> outline;
    for (int half = 0; half < 2; ++half) {
        const std::size_t start = outline.size();
        for (const Index vertex : vertices) {
            while (outline.size() >= start + 2 &&
                   !turnsLeft(outline[outline.size() - 2], outline.back(), vertex))
                outline.pop_back();
            outline.push_back(vertex);
        }
        outline.pop_back();
        std::ranges::reverse(vertices);
    }
    std::rotate(outline.begin(), std::ranges::min_element(outline), outline.end());
    return outline;
}

/// Twice the polygon's area, along its normal.
Vec3 areaVector(const Polyhedron& hull, std::span<const Index> corners) {
    const Vec3& first = hull.vertices[corners[0]];
    Vec3 sum;
    for (std::size_t i = 2; i < corners.size(); ++i)
        sum += cross(hull.vertices[corners[i - 1]] - first, hull.vertices[corners[i]] - first);
    return dot(sum, first - hull.middle) < 0 ? -sum : sum;
}

/// Whether the triangles fill the outline, with no vertex that it lacks.
bool fillsOutline(const Facet& facet, std::span<const HullTriangle> triangles) {
    std::vector<std::pair<Index, Index>> edges;
    for (const Index triangle : facet.triangles) {
        const auto [a, b, c] = triangles[triangle].corners;
        edges.insert(edges.end(), {{a, b}, {b, c}, {c, a}});
    }
    std::ranges::sort(edges);
    const std::vector<Index>& outline = facet.outline;
    for (std::size_t i = 0; i < outline.size(); ++i)
        if (!std::ranges::binary_search(edges, std::pair(outline[i], outline[(i + 1) % outline.size()])))
            return false;
    return facet.triangles.size() + 2 == outline.size();
}

/// Takes all the free triangles that join the seed and lie in its plane.
Facet growFacet(const Polyhedron& hull, std::span<const HullTriangle> triangles, Index seed,
                std::vector<bool>& taken) {
    Facet facet{{seed}, {}, normalized(areaVector(hull, triangles[seed].corners))};
    const Vec3& origin = hull.vertices[triangles[seed].corners[0]];
    const auto height = [&](Index vertex) {
        return abs(dot(hull.vertices[vertex] - origin, facet.normal)) / hull.outerRadius;
    };
    const auto belongs = [&](const std::array<Index, 3>& corners) {
        return std::max({height(corners[0]), height(corners[1]), height(corners[2])}) <= coplanarShare;
    };
    taken[seed] = true;
    std::vector<Index> vertices;
    for (std::size_t i = 0; i < facet.triangles.size(); ++i) {
        const HullTriangle& triangle = triangles[facet.triangles[i]];
        vertices.insert(vertices.end(), triangle.corners.begin(), triangle.corners.end());
        for (const Index neighbour : triangle.neighbours) {
            if (!taken[neighbour] && belongs(triangles[neighbour].corners)) {
                taken[neighbour] = true;
                facet.triangles.push_back(neighbour);
            }
        }
    }
    sortUniquely(vertices);
    facet.outline = outlineOf(hull, vertices, facet.normal);
    facet.isExact = fillsOutline(facet, triangles) &&
                    std::ranges::all_of(vertices, [&](Index i) { return height(i) <= hullRounding; });
    return facet;
}

/// Large triangles are the first seeds, since their planes are the best known.
std::vector<Facet> facetsOf(const Polyhedron& hull, std::span<const HullTriangle> triangles) {
    std::vector<std::tuple<double, std::array<Index, 3>, Index>> seeds;
    seeds.reserve(triangles.size());
    for (Index i = 0; i < countOf(triangles); ++i)
        seeds.emplace_back(-length(areaVector(hull, triangles[i].corners)), triangles[i].corners, i);
    std::ranges::sort(seeds);
    std::vector<bool> taken(triangles.size());
    std::vector<Facet> facets;
    for (const auto& [minusArea, corners, seed] : seeds)
        if (!taken[seed] && minusArea < 0)
            facets.push_back(growFacet(hull, triangles, seed, taken));
    std::erase_if(facets, [](const Facet& facet) { return facet.outline.size() < 3; });
    std::ranges::stable_sort(facets, [](const Facet& a, const Facet& b) { return a.outline < b.outline; });
    return facets;
}

void addFace(Polyhedron& hull, std::span<const Index> outline) {
    const Vec3 normal = normalized(areaVector(hull, outline));
    double offset = -infinity;
    for (const Index corner : outline)
        offset = max(offset, dot(normal, hull.vertices[corner]));
    hull.faces.push_back({normal, offset, countOf(hull.corners), countOf(outline)});
    hull.corners.insert(hull.corners.end(), outline.begin(), outline.end());
}

/// An exact facet becomes a fan, since Qhull's rounding decides how it would be cut. All other triangles
/// stay, even those that are too thin to be in a facet, so that the surface is closed.
void addTriangles(Polyhedron& hull, std::span<const Facet> facets, std::span<const HullTriangle> triangles) {
    std::vector<bool> replaced(triangles.size());
    for (const Facet& facet : facets) {
        if (!facet.isExact)
            continue;
        for (std::size_t i = 2; i < facet.outline.size(); ++i)
            hull.triangles.push_back({facet.outline[0], facet.outline[i - 1], facet.outline[i]});
        for (const Index triangle : facet.triangles)
            replaced[triangle] = true;
    }
    const std::size_t fans = hull.triangles.size();
    for (std::size_t i = 0; i < triangles.size(); ++i)
        if (!replaced[i])
            hull.triangles.push_back(triangles[i].corners);
    std::sort(hull.triangles.begin() + fans, hull.triangles.end()); // and not in Qhull's order
}

/// A face that is not quite flat keeps its inner edges, so that a climb along the links never gets stuck.
void addLinks(Polyhedron& hull, std::span<const Facet> facets, std::span<const HullTriangle> triangles) {
    std::vector<std::array<Index, 3>> links; // from, to, face
    for (Index face = 0; face < countOf(facets); ++face) {
        const std::vector<Index>& outline = facets[face].outline;
        for (std::size_t i = 0; i < outline.size(); ++i)
            links.push_back({outline[i], outline[(i + 1) % outline.size()], face});
        if (facets[face].isExact)
            continue;
        for (const Index triangle : facets[face].triangles) {
            const auto [a, b, c] = triangles[triangle].corners;
            links.insert(
                links.end(),
                {{a, b, face}, {b, a, face}, {b, c, face}, {c, b, face}, {c, a, face}, {a, c, face}});
        }
    }
    sortUniquely(links);
    hull.firstLinks.assign(hull.vertices.size() + 1, 0);
    for (const auto& [from, to, face] : links) {
        hull.links.push_back({to, face});
        ++hull.firstLinks[from + 1];
    }
    std::partial_sum(hull.firstLinks.begin(), hull.firstLinks.end(), hull.firstLinks.begin());
}

/// Maximises the distance to the nearest face by the ellipsoid method, which parallel faces do not upset.
/// The best centre stays within centre + axes·(unit ball), and each nearest face cuts that in half.
double largestBallRadius(const Polyhedron& hull) {
    constexpr int mostCuts = 1000;
    const double size = hull.outerRadius;
    Vec3 centre = hull.middle;
    Mat3 axes{{size, 0, 0}, {0, size, 0}, {0, 0, size}};
    double radius = 0;
    for (int cut = 0; cut < mostCuts; ++cut) {
        double room = infinity;
        Vec3 normal;
        for (const Polyhedron::Face& face : hull.faces) {
            if (const double distance = face.offset - dot(face.normal, centre); distance < room) {
                room = distance;
                normal = face.normal;
            }
        }
        radius = max(radius, room);
        const Vec3 slope = transposeTimes(axes, normal);
        if (room + length(slope) <= radius + hullRounding * size)
            break;
        const Vec3 unit = normalized(slope);
        const Vec3 step = axes * unit;
        const double widening = sqrt(9.0 / 8);
        const Vec3 squeeze = step * (0.75 - widening);
        centre -= step * 0.25;
        axes = {axes.x * widening + squeeze * unit.x, axes.y * widening + squeeze * unit.y,
                axes.z * widening + squeeze * unit.z};
    }
    return radius;
}

void addLandmarks(Polyhedron& hull) {
    constexpr int cells = Polyhedron::cells;
    for (int cell = 0; cell < 6 * cells * cells; ++cell) {
        const int side = cell / (cells * cells);
        Vec3 direction;
        direction[side / 2] = side % 2 == 0 ? cells : -cells;
        direction[(side / 2 + 1) % 3] = 2 * (cell / cells % cells) + 1 - cells;
        direction[(side / 2 + 2) % 3] = 2 * (cell % cells) + 1 - cells;
        hull.landmarks.push_back(hull.climb(direction, cell == 0 ? 0 : hull.landmarks.back()));
    }
}

} // namespace

std::optional<Hull> makeHull(std::span<const Vec3> points) {
    if (!std::ranges::all_of(points, [](const Vec3& point) { return isFinite(point); }))
        return {};
    std::vector<Vec3> sorted(points.begin(), points.end());
    sortUniquely(sorted, [](const Vec3& a, const Vec3& b) {
        return std::tie(a.x, a.y, a.z) < std::tie(b.x, b.y, b.z);
    });
    if (sorted.size() < 4)
        return {};
    std::vector<HullTriangle> triangles = hullTriangles(sorted);
    if (triangles.empty())
        return {};

    Polyhedron hull;
    takeVertices(hull, sorted, triangles);
    const std::vector<Facet> facets = facetsOf(hull, triangles);
    for (const Facet& facet : facets)
        addFace(hull, facet.outline);
    addTriangles(hull, facets, triangles);
    addLinks(hull, facets, triangles);
    hull.innerRadius = facets.size() < 4 ? 0 : largestBallRadius(hull);
    if (hull.innerRadius <= leastThickness * hull.outerRadius)
        return {};
    if (hull.vertices.size() > Polyhedron::fewVertices)
        addLandmarks(hull);
    return Hull{std::make_shared<const Polyhedron>(std::move(hull))};
}

} // namespace ferretsim
