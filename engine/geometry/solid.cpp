#include "geometry/solid.hpp"

#include "geometry/hull.hpp"
#include "geometry/ray.hpp"

#include <algorithm>
#include <numeric>

namespace ferretsim {
namespace {

Vec3 centroidOf(const Triangle& triangle) {
    return (triangle.vertices[0] + triangle.vertices[1] + triangle.vertices[2]) * (1.0 / 3);
}

double longestEdgeOf(const Triangle& triangle) {
    const auto& [a, b, c] = triangle.vertices;
    return sqrt(max(max(lengthSquared(b - a), lengthSquared(c - b)), lengthSquared(a - c)));
}

Vec3 offsetFromSegment(const Vec3& from, const Vec3& to, const Vec3& point) {
    const Vec3 edge = to - from;
    return point - from - edge * max(min(dot(point - from, edge) / lengthSquared(edge), 1), 0);
}

} // namespace

SolidMesh::SolidMesh(ClosedSurface closed)
    : surface(makeMesh(std::move(closed.vertices), std::move(closed.triangles))) {
    describeFaces();
    divide();
    hulls_ = std::vector<LazyHull>(pieces_.size());
    double area = 0;
    for (Index t = 0; t < countOf(faces_); ++t) {
        const auto [a, b, c] = surface->triangle(t).vertices;
        area += length(cross(b - a, c - a)) / 2;
    }
    if (const Shape* hull = hullOf(rootPiece))
        innerRadius = min(std::get<Hull>(*hull)->innerRadius, mostHalfWalls * closed.volume / area);
}

void SolidMesh::describeFaces() {
    const Shape whole = surface;
    const double start =
        1e-9 * largest(abs(surface->bounds.low) + abs(surface->bounds.high)); // past rounding
    faces_.resize(surface->triangles.size());
    for (Index t = 0; t < countOf(faces_); ++t) {
        const Triangle triangle = surface->triangle(t);
        const auto& [a, b, c] = triangle.vertices;
        const Vec3 normal = faces_[t].normal = normalized(cross(b - a, c - a));
        const std::optional<RayHit> back =
            castRay(whole, {}, {centroidOf(triangle) - normal * start, -normal});
        faces_[t].wall = back ? back->distance + start : start;
    }
    const std::vector<HalfEdge> halves = halfEdgesOf(surface->triangles);
    const auto link = [&](const HalfEdge& own, const HalfEdge& other) {
        faces_[own.triangle()].wings[own.place % 3] =
            surface->triangles[other.triangle()][(other.place + 2) % 3];
    };
    for (std::size_t i = 1; i < halves.size(); ++i) {
        if (halves[i].joins(halves[i - 1])) {
            link(halves[i], halves[i - 1]);
            link(halves[i - 1], halves[i]);
            ++i;
        }
    }
}

// By the middles of their bounds, which keeps the two triangles of a long strip together.
void SolidMesh::divide() {
    std::vector<Vec3> middles(faces_.size());
    for (Index t = 0; t < countOf(middles); ++t) {
        const Bounds bounds = boundsOfPoints(surface->triangle(t).vertices);
        middles[t] = (bounds.low + bounds.high) * 0.5;
    }
    order_.resize(faces_.size());
    std::iota(order_.begin(), order_.end(), 0);
    pieces_ = {{0, countOf(order_)}};
    for (Index piece = 0; piece < countOf(pieces_); ++piece) {
        const Index first = pieces_[piece].first;
        const Index count = pieces_[piece].count;
        if (count < 2)
            continue;
        const std::span<Index> run = std::span(order_).subspan(first, count);
        Bounds spread = nowhere;
        for (const Index t : run)
            spread = merged(spread, {middles[t], middles[t]});
        const Vec3 extent = spread.high - spread.low;
        const int axis = extent.x == largest(extent) ? 0 : extent.y == largest(extent) ? 1 : 2;
        std::ranges::nth_element(run, run.begin() + count / 2, {},
                                 [&](Index t) { return std::pair(middles[t][axis], t); });
        pieces_[piece].children = {countOf(pieces_), 2};
        pieces_.push_back({first, count / 2});
        pieces_.push_back({first + count / 2, count - count / 2});
    }
}

// A point half way through the wall behind each triangle gives even a flat piece some body.
const Shape* SolidMesh::hullOf(Index piece) const {
    LazyHull& lazy = hulls_[piece];
    std::call_once(lazy.once, [&] {
        std::vector<Vec3> points;
        for (const Index t : std::span(order_).subspan(pieces_[piece].first, pieces_[piece].count)) {
            const Triangle triangle = surface->triangle(t);
            points.insert(points.end(), triangle.vertices.begin(), triangle.vertices.end());
            points.push_back(centroidOf(triangle) -
                             faces_[t].normal * min(faces_[t].wall / 2, longestEdgeOf(triangle)));
        }
        if (std::optional<Hull> hull = makeHull(points))
            lazy.shape = std::make_unique<const Shape>(std::move(*hull));
    });
    return lazy.shape.get();
}

bool SolidMesh::isNear(Index triangle, const Vec3& point, const Vec3& direction,
                       const Nearness& nearness) const {
    const std::array<Index, 3>& corners = surface->triangles[triangle];
    const Vec3& normal = faces_[triangle].normal;
    const double height = dot(point - surface->vertices[corners[0]], normal);
    if (abs(height) > nearness.aside)
        return false;
    Vec3 offset = normal * height;
    double least = infinity;
    for (int i = 0; i < 3; ++i) {
        const Vec3& from = surface->vertices[corners[i]];
        const Vec3& to = surface->vertices[corners[(i + 1) % 3]];
        if (dot(cross(to - from, point - from), normal) >= 0)
            continue;
        if (const Vec3 own = offsetFromSegment(from, to, point); lengthSquared(own) < least) {
            least = lengthSquared(own);
            offset = own;
        }
    }
    return lengthSquared(offset) <= square(nearness.aside) && abs(dot(offset, direction)) <= nearness.along;
}

bool SolidMesh::isOnSurface(const Vec3& point, const Vec3& direction, const Nearness& nearness) const {
    return surface->tree.anyIn(grown({point, point}, nearness.aside),
                               [&](Index triangle) { return isNear(triangle, point, direction, nearness); });
}

// Whether the point is on a level edge of the triangle from which the surface falls away on both sides.
bool SolidMesh::hasRidge(Index triangle, const Vec3& point, const Vec3& direction, double slop) const {
    const std::array<Index, 3>& corners = surface->triangles[triangle];
    const auto at = [&](int corner) { return surface->vertices[corners[corner % 3]]; };
    const auto heightOf = [&](const Vec3& vertex) { return dot(vertex - point, direction); };
    for (int i = 0; i < 3; ++i) {
        const Index wing = faces_[triangle].wings[i];
        if (max(abs(heightOf(at(i))), abs(heightOf(at(i + 1)))) <= slop && heightOf(at(i + 2)) <= slop &&
            (wing == noIndex || heightOf(surface->vertices[wing]) <= slop) &&
            lengthSquared(offsetFromSegment(at(i), at(i + 1), point)) <= square(slop))
            return true;
    }
    return false;
}

// It can be touched on a face, on a ridge or on a peak.
std::optional<SurfaceSpot> SolidMesh::spotAt(const Vec3& point, const Vec3& direction,
                                             const Nearness& nearness, double slop) const {
    Index best = noIndex;
    double cosine = -infinity;
    bool isPeak = true;
    bool isRidge = false;
    surface->tree.query(grown({point, point}, nearness.aside), [&](Index triangle) {
        if (!isNear(triangle, point, direction, nearness))
            return;
        const double own = dot(faces_[triangle].normal, direction);
        if (own > cosine || (own == cosine && triangle < best)) {
            cosine = own;
            best = triangle;
        }
        for (const Index corner : surface->triangles[triangle])
            isPeak = isPeak && dot(surface->vertices[corner] - point, direction) <= slop;
        isRidge = isRidge || (own > 0 && hasRidge(triangle, point, direction, slop));
    });
    if (best == noIndex)
        return std::nullopt;
    SurfaceSpot spot = spotOn(best);
    spot.faces = cosine > faceCosine || isRidge || (isPeak && cosine > 0);
    return spot;
}

// Shells may run into each other, so crossings count by their sense.
bool SolidMesh::holds(const Vec3& point) const {
    if (!overlap(surface->bounds, {point, point}))
        return false;
    int exits = 0;
    surface->tree.cast(point, askew, infinity, [&](Index triangle) {
        if (castRay(surface->triangle(triangle), {}, {point, askew}))
            exits += dot(faces_[triangle].normal, askew) > 0 ? 1 : -1;
        return infinity;
    });
    return exits > 0;
}

std::optional<Solid> makeSolid(ClosedSurface closed) {
    auto mesh = std::make_shared<const SolidMesh>(std::move(closed));
    return mesh->innerRadius > 0 ? std::optional(Solid{std::move(mesh)}) : std::nullopt;
}

} // namespace ferretsim
