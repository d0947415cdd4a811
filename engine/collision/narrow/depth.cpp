#include "collision/narrow/difference.hpp"
#include "collision/narrow/scratch.hpp"

#include <algorithm>
#include <tuple>

namespace ferretsim {
namespace {

/// Only round shapes that are almost concentric need so many. They get the best axis found by then.
constexpr std::size_t mostPolytopePoints = 400;

/// A convex polyhedron inside the difference, which grows toward the part of its surface nearest the origin.
class Polytope {
public:
    using Corner = std::uint16_t;

    struct Side {
        Vec3 normal;         ///< outward
        double distance = 0; ///< from the origin
        std::array<Corner, 3> corners{};
    };

    /// Starts as the two sides of a triangle, or as a tetrahedron.
    explicit Polytope(std::span<const DifferencePoint> points) {
        for (const DifferencePoint& point : points)
            points_.add(point);
        const Vec3& p = points[0].position;
        if (points.size() == 3) {
            addSide(0, 1, 2);
            addSide(0, 2, 1);
            return;
        }
        if (dot(cross(points[1].position - p, points[2].position - p), points[3].position - p) > 0)
            std::swap(points_[1], points_[2]);
        addSide(0, 1, 2);
        addSide(1, 0, 3);
        addSide(2, 1, 3);
        addSide(0, 2, 3);
    }

    [[nodiscard]] Side nearestSide() const {
        return *std::ranges::min_element(
            sides_, [](const Side& a, const Side& b) { return a.distance < b.distance; });
    }

    [[nodiscard]] Witness witnessOf(const Side& side) const {
        const auto [p, q, r] = side.corners;
        return {{points_[p].couple, points_[q].couple, points_[r].couple}, 3};
    }

    /// Replaces the sides that the point is clearly over by a cone to it. Refuses if there is no room.
    bool grow(const DifferencePoint& point, double clearance) {
        Scratch<Corner, 2 * mostPolytopePoints> covered;
        Scratch<std::array<Corner, 2>, 6 * mostPolytopePoints> horizon;
        for (std::size_t i = sides_.size(); i-- > 0;) {
            if (dot(sides_[i].normal, point.position) - sides_[i].distance > clearance) {
                covered.add(static_cast<Corner>(i));
                const auto [p, q, r] = sides_[i].corners;
                toggle(horizon, p, q);
                toggle(horizon, q, r);
                toggle(horizon, r, p);
            }
        }
        if (points_.room() == 0 || horizon.size() < 3 || horizon.size() > covered.size() + sides_.room())
            return false;
        for (const Corner side : covered)
            sides_.remove(side);
        const auto apex = static_cast<Corner>(points_.size());
        points_.add(point);
        for (const auto [from, to] : horizon)
            addSide(from, to, apex);
        return true;
    }

    /// The point of a that belongs to the foot of the origin on the plane of `nearest`. Several sides may lie
    /// in that plane, so it takes the one that holds the foot best.
    [[nodiscard]] Vec3 footOnA(const Side& nearest, double precision) const {
        Vec3 onA = points_[nearest.corners[0]].onA;
        double mostInside = -infinity;
        const auto consider = [&](const Side& side) {
            const auto& [p, q, r] =
                std::tie(points_[side.corners[0]], points_[side.corners[1]], points_[side.corners[2]]);
            Vec3 weights{dot(cross(q.position, r.position), side.normal),
                         dot(cross(r.position, p.position), side.normal),
                         dot(cross(p.position, q.position), side.normal)};
            if (smallest(weights) > mostInside && largest(weights) > 0) {
                mostInside = smallest(weights);
                weights = max(weights, Vec3{});
                onA = Mat3{p.onA, q.onA, r.onA} * (weights / (weights.x + weights.y + weights.z));
            }
        };
        consider(nearest);
        for (const Side& side : sides_)
            if (mostInside < 0 && abs(side.distance - nearest.distance) <= precision &&
                dot(side.normal, nearest.normal) > 0.999)
                consider(side);
        return onA;
    }

private:
    /// An edge between two covered sides comes once in each direction, and is not on the horizon.
    template <class Edges>
    static void toggle(Edges& horizon, Corner from, Corner to) {
        for (std::size_t i = 0; i < horizon.size(); ++i) {
            if (horizon[i][0] == to && horizon[i][1] == from) {
                horizon.remove(i);
                return;
            }
        }
        horizon.add({from, to});
    }

    void addSide(Corner p, Corner q, Corner r) {
        const Vec3& first = points_[p].position;
        const Vec3 area = cross(points_[q].position - first, points_[r].position - first);
        const double size = length(area);
        const Vec3 normal = size > 0 ? area * (1 / size) : Vec3{};
        sides_.add({normal, size > 0 ? dot(normal, first) : infinity, {p, q, r}});
    }

    Scratch<DifferencePoint, mostPolytopePoints> points_;
    Scratch<Side, 2 * mostPolytopePoints> sides_;
};

/// How near to the depth is near enough, as a share of it. The pieces of a lathe often lie deep in each
/// other's hollows, where the depth only shows that they must be divided, and a wedge always is.
double depthShareFor(const Convex& shape) {
    return shape.core == Convex::Core::Wedge ? 0.25 : shape.core == Convex::Core::Round ? 1e-3 : 0;
}

/// Adds to a point or a segment the points of the difference that make it the widest triangle.
void widenToTriangle(const Convex& a, const Convex& b, Scratch<DifferencePoint, 4>& points) {
    while (points.size() < 3) {
        const Vec3& first = points[0].position;
        const Vec3 along = points.size() == 2 ? normalized(points[1].position - first) : Vec3{0, 1, 0};
        const Vec3 u = perpendicular(along);
        const Vec3 v = cross(along, u);
        DifferencePoint widest;
        double width = -1;
        for (const Vec3& direction : {u, -u, v, -v}) {
            const DifferencePoint point = lowestAlong(a, b, direction);
            if (const double reach = dot(first - point.position, direction); reach > width) {
                width = reach;
                widest = point;
            }
        }
        points.add(widest);
    }
}

} // namespace

NearestAxis searchDepth(const Convex& a, const Convex& b, std::span<const DifferencePoint> simplex,
                        const NearestAxis& widest) {
    NearestAxis best = widest;
    Scratch<DifferencePoint, 4> start;
    for (const DifferencePoint& point : simplex)
        start.add(point);
    widenToTriangle(a, b, start);

    const double precision = precisionOf(a, b);
    const double share = max(depthShareFor(a), depthShareFor(b));
    Polytope polytope(start);
    Polytope::Side side = polytope.nearestSide();
    while (side.distance < infinity) {
        const DifferencePoint point = lowestAlong(a, b, -side.normal);
        const double gap = -dot(point.position, side.normal);
        const bool arrived = !(-gap - side.distance > max(precision, share * side.distance));
        if (gap > best.gap - (arrived ? precision : 0))
            best = {gap,
                    -side.normal,
                    {},
                    arrived && a.hasVertices() && b.hasVertices() ? polytope.witnessOf(side) : Witness{}};
        if (arrived || !polytope.grow(point, precision / 2))
            break;
        const Polytope::Side next = polytope.nearestSide();
        if (next.distance < side.distance - noiseInPrecisions * precision)
            break; // it can only grow, so rounding has folded a sliver over
        side = next;
    }
    best.onA = polytope.footOnA(side, precision);
    return best;
}

} // namespace ferretsim
