#include "collision/narrow/convex.hpp"

namespace ferretsim {
namespace {

/// Up to this many vertices, trying them all is faster than a climb from neighbour to neighbour.
constexpr std::size_t fewVertices = 24;

void setCore(Convex& convex, const Sphere& sphere) {
    convex.rounding = convex.size = sphere.radius;
}

void setCore(Convex& convex, const Capsule& capsule) {
    convex.core = capsule.halfLength > 0 ? Convex::Core::Segment : Convex::Core::Point;
    convex.half.y = capsule.halfLength;
    convex.rounding = capsule.radius;
    convex.size = capsule.radius + capsule.halfLength;
}

void setCore(Convex& convex, const Box& box) {
    convex.core = Convex::Core::Box;
    convex.half = box.halfSize;
    convex.size = largest(box.halfSize);
}

void setCore(Convex& convex, const Cylinder& cylinder) {
    convex.core = Convex::Core::Cylinder;
    convex.half = {cylinder.radius, cylinder.halfLength, cylinder.radius};
    convex.size = largest(convex.half);
}

void setCore(Convex& convex, const Hull& hull) {
    convex.core = Convex::Core::Hull;
    convex.hull = hull.data.get();
    convex.size = hull->outerRadius;
}

void setCore(Convex& convex, const Triangle& triangle) {
    const auto& [p, q, r] = triangle.vertices;
    const Vec3 centre = (p + q + r) * (1.0 / 3);
    const Mat3 turn = convex.axes;
    convex.core = Convex::Core::Triangle;
    convex.origin = convex.place(centre);
    convex.axes = {turn * (p - centre), turn * (q - centre), turn * (r - centre)};
    convex.half = turn * normalized(cross(q - p, r - p));
    convex.size = largest(max(abs(convex.axes.x), abs(convex.axes.y)));
}

template <class Unbounded>
void setCore(Convex& /*convex*/, const Unbounded& /*shape*/) {}

Vec3 boxCornerOf(const Vec3& half, Index number) {
    return {(number & 1) != 0 ? half.x : -half.x, (number & 2) != 0 ? half.y : -half.y,
            (number & 4) != 0 ? half.z : -half.z};
}

} // namespace

Convex::Convex(const Shape& shape, const Pose& pose) : origin(pose.position), axes(axesOf(pose.rotation)) {
    std::visit([this](const auto& kind) { setCore(*this, kind); }, shape);
}

Index Convex::farthestOfHull(const Vec3& local) const {
    const std::span<const Vec3> vertices = hull->vertices;
    Index best = recent;
    double farthest = dot(vertices[best], local);
    const auto consider = [&](Index vertex) {
        const double reach = dot(vertices[vertex], local);
        best = reach > farthest ? vertex : best;
        farthest = max(reach, farthest);
    };
    if (vertices.size() <= fewVertices) {
        for (Index vertex = 1; vertex < countOf(vertices); ++vertex)
            consider(vertex);
        return best;
    }
    do {
        recent = best;
        for (const Polyhedron::Link& link : hull->linksOf(recent))
            consider(link.vertex);
    } while (best != recent);
    return best;
}

Vertex Convex::support(const Vec3& direction) const {
    const Vec3 local = transposeTimes(axes, direction);
    switch (core) {
    case Core::Hull: {
        const Index number = farthestOfHull(local);
        return {place(hull->vertices[number]), number};
    }
    case Core::Triangle: {
        const int number = largestAxis(local);
        return {origin + axes[number], static_cast<Index>(number)};
    }
    case Core::Box: {
        const Index number = cornerToward(local);
        return {place(boxCornerOf(half, number)), number};
    }
    case Core::Cylinder: {
        const double radial = sqrt(square(local.x) + square(local.z));
        const double k = radial > 0 ? half.x / radial : 0;
        return {place({local.x * k, signOf(local.y) * half.y, local.z * k}), local.y < 0 ? 0U : 1U};
    }
    case Core::Segment:
        return {origin + axes.y * (signOf(local.y) * half.y), local.y < 0 ? 0U : 1U};
    default:
        return {origin, 0};
    }
}

FlatFace Convex::faceToward(const Vec3& direction, const Vertex& vertex) const {
    FlatFace best;
    double cosine = -infinity;
    forFacesAt(vertex, [&](const FlatFace& face) {
        if (const double along = dot(face.normal, direction); along > cosine) {
            cosine = along;
            best = face;
        }
    });
    return best;
}

Edge Convex::edgeToward(const Vec3& direction, const Vertex& vertex) const {
    const Index number = vertex.number;
    Vertex end = vertex;
    double leastSlope = infinity;
    const auto consider = [&](const Vec3& position, Index other) {
        const Vec3 span = position - vertex.position;
        if (const double slope = square(dot(span, direction)) / lengthSquared(span); slope < leastSlope) {
            leastSlope = slope;
            end = {position, other};
        }
    };
    switch (core) {
    case Core::Hull:
        for (const Polyhedron::Link& link : hull->linksOf(number))
            consider(place(hull->vertices[link.vertex]), link.vertex);
        break;
    case Core::Triangle:
        for (const Index other : {(number + 1) % 3, (number + 2) % 3})
            consider(origin + axes[static_cast<int>(other)], other);
        break;
    case Core::Box:
        for (const Index other : {number ^ 1, number ^ 2, number ^ 4})
            consider(place(boxCornerOf(half, other)), other);
        break;
    case Core::Cylinder:
    case Core::Segment:
        end = {vertex.position + axes.y * (number == 0 ? 2 * half.y : -2 * half.y), 1 - number};
        break;
    default:
        break;
    }
    return number < end.number ? Edge{vertex, end} : Edge{end, vertex};
}

} // namespace ferretsim
