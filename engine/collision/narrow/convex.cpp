#include "collision/narrow/convex.hpp"

#include "geometry/solid.hpp"

#include <algorithm>
#include <bit>

namespace ferretsim {
namespace {

/// Each vertex's number rides in the last five bits of its reach, so the search has no branches.
inline Index farthestOfFew(const Polyhedron& hull, const Vec3& direction) {
    using Doubles = Polyhedron::Doubles;
    using Bits = std::uint64_t __attribute__((vector_size(16)));
    constexpr std::uint64_t mask = Polyhedron::fewVertices - 1;
    const auto markedReach = [&](std::size_t two) {
        const Vector3<Doubles>& spokes = hull.spokes[two];
        const Doubles reach = spokes.x * direction.x + spokes.y * direction.y + spokes.z * direction.z;
        return std::bit_cast<Doubles>((std::bit_cast<Bits>(reach) & ~mask) | (Bits{0, 1} + 2 * two));
    };
    const auto larger = [](Doubles a, Doubles b) { return a > b ? a : b; };
    Doubles farthest{};
    for (std::size_t two = 0; two < hull.spokes.size(); two += 4)
        farthest = larger(larger(larger(markedReach(two), markedReach(two + 1)),
                                 larger(markedReach(two + 2), markedReach(two + 3))),
                          farthest);
    const auto number =
        static_cast<Index>(std::bit_cast<std::uint64_t>(max(farthest[0], farthest[1])) & mask);
    return std::min(number, countOf(hull.vertices) - 1);
}

Index farthestByClimbing(const Polyhedron& hull, const Vec3& direction, Index& start) {
    const Index landmark = hull.landmarkToward(direction);
    const bool isFarther = dot(hull.vertices[landmark] - hull.vertices[start], direction) > 0;
    return start = hull.climb(direction, isFarther ? landmark : start);
}

/// The link of a vertex that has the highest score(const Link&).
template <class Score>
Polyhedron::Link bestLink(const Polyhedron& hull, Index vertex, Score score) {
    const std::span<const Polyhedron::Link> links = hull.linksOf(vertex);
    std::size_t best = 0;
    double highest = -infinity;
    for (std::size_t i = 0; i < links.size(); ++i) {
        const double value = score(links[i]);
        best = value > highest ? i : best;
        highest = max(value, highest);
    }
    return links[best];
}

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
    convex.becomeHull(*hull.data);
}

void setCore(Convex& convex, const Solid& solid) {
    setCore(convex, std::get<Hull>(*solid->hullOf(rootPiece)));
}

void setCore(Convex& convex, const Lathe& lathe) {
    convex.becomeRound(lathe->hull());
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

/// These are never taken for convex.
void setCore(Convex& /*convex*/, const OneOf<Plane, Mesh> auto& /*shape*/) {}

} // namespace

Convex::Convex(const Shape& shape, const Pose& pose) : origin(pose.position), axes(axesOf(pose.rotation)) {
    std::visit([this](const auto& kind) { setCore(*this, kind); }, shape);
}

void Convex::becomeHull(const Polyhedron& polyhedron) {
    core = Core::Hull;
    hull = &polyhedron;
    size = polyhedron.outerRadius;
    recent = 0;
}

void Convex::becomeRound(std::span<const ProfilePoint> outerSide) {
    core = Core::Round;
    chain = outerSide;
    half = {chain[farthestOnChain(chain, 1, 0)].radius, (chain.back().y - chain.front().y) / 2, 0};
    size = largest(half);
}

void Convex::becomeWedge(std::span<const ProfilePoint> points, const LathePiece& piece) {
    core = Core::Wedge;
    chain = points;
    wedge = &piece;
    Vec3 low{infinity, infinity, 0};
    Vec3 high = -low;
    for (const auto [radius, y] : points) {
        low = min(low, Vec3{radius, y, 0});
        high = max(high, Vec3{radius, y, 0});
    }
    const Vec3 extent{high.x - low.x * piece.cosine, high.y - low.y, 2 * high.x * piece.sine};
    half = onMeridian(high - extent * 0.5, piece.meridian);
    size = length(extent) / 2;
}

double Convex::outerRadius() const {
    switch (core) {
    case Core::Box:
        return length(half);
    case Core::Cylinder:
    case Core::Round:
        return sqrt(square(half.x) + square(half.y));
    case Core::Triangle:
        return sqrt(max(max(lengthSquared(axes.x), lengthSquared(axes.y)), lengthSquared(axes.z)));
    case Core::Point:
    case Core::Segment:
    case Core::Wedge:
    case Core::Hull:
        break;
    }
    return size;
}

bool Convex::showsRoundSide(const Vec3& direction) const {
    const Vec3 local = inProfile(transposeTimes(axes, direction));
    const Index number = farthestOnChain(chain, local.x, local.y);
    // A band that is all but flat needs points all round, or it would rock across its line.
    constexpr double flatSine = 0.02;
    if (chain[number].radius == 0)
        return true;
    if (local.x < flatSine || (number > 0 && number + 1 < chain.size()))
        return local.x >= flatSine;
    const Index lower = number == 0 ? 0 : number - 1;
    const Vec3 side{chain[lower + 1].y - chain[lower].y, chain[lower].radius - chain[lower + 1].radius, 0};
    return dot(local, side) > (number == 0 ? -local.y : local.y) * length(side);
}

Vertex Convex::support(const Vec3& direction) const {
    const Vec3 local = transposeTimes(axes, direction);
    switch (core) {
    case Core::Hull: {
        const Index number = hull->vertices.size() <= Polyhedron::fewVertices
                                 ? farthestOfFew(*hull, local)
                                 : farthestByClimbing(*hull, local, recent);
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
    case Core::Round: {
        const Index number = farthestOnChain(chain, distanceFromAxis(local), local.y);
        return {place(onMeridian({chain[number].radius, chain[number].y, 0}, meridianOf(local))), number};
    }
    case Core::Wedge: {
        const Vec3 meridian = wedge->meridianToward(meridianOf(local));
        const double radial = dot(local, meridian);
        const ProfilePoint farthest = std::ranges::max(
            chain, {}, [&](const ProfilePoint& point) { return point.radius * radial + point.y * local.y; });
        return {place(onMeridian({farthest.radius, farthest.y, 0}, meridian)), 0};
    }
    case Core::Segment:
        return {origin + axes.y * (signOf(local.y) * half.y), local.y < 0 ? 0U : 1U};
    default:
        return {origin, 0};
    }
}

FlatFace Convex::faceToward(const Vec3& direction, const Vertex& vertex) const {
    if (core == Core::Hull) {
        const Vec3 local = transposeTimes(axes, direction);
        const auto cosine = [&](const Polyhedron::Link& link) {
            return dot(hull->faces[link.face].normal, local);
        };
        const Index face = bestLink(*hull, vertex.number, cosine).face;
        return {axes * hull->faces[face].normal, vertex.position, face, vertex.number};
    }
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
    case Core::Hull: {
        const Vec3 local = transposeTimes(axes, direction);
        const auto levelness = [&](const Polyhedron::Link& link) {
            const Vec3 span = hull->vertices[link.vertex] - hull->vertices[number];
            return -square(dot(span, local)) / lengthSquared(span);
        };
        const Index other = bestLink(*hull, number, levelness).vertex;
        end = {place(hull->vertices[other]), other};
        break;
    }
    case Core::Triangle:
        for (const Index other : {(number + 1) % 3, (number + 2) % 3})
            consider(origin + axes[static_cast<int>(other)], other);
        break;
    case Core::Box:
        for (const Index other : {number ^ 1, number ^ 2, number ^ 4})
            consider(place(boxCornerOf(half, other)), other);
        break;
    case Core::Round: {
        const Vec3 toward = chain[number].radius > 0 ? vertex.position - origin : direction;
        const Vec3 meridian = meridianOf(transposeTimes(axes, toward));
        for (const Index other : {number - 1, number + 1})
            if (other < chain.size())
                consider(place(onMeridian({chain[other].radius, chain[other].y, 0}, meridian)), other);
        break;
    }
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
