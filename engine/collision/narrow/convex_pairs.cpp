// Any two bounded convex shapes: the nearest axis, then the sweep, then the points of the facing features.
#include "collision/narrow/facing.hpp"
#include "collision/narrow/pairs.hpp"
#include "collision/narrow/sweep.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

/// An edge within this sine of being across the normal touches along its length, rather than at its end.
constexpr double levelSine = 1e-6;

/// Up to three vertices that are equally far in some direction, in order of number. They may repeat.
struct Farthest {
    Vertex first, last;
    Index middle = 0;
};

/// One side of a witness, or without one, the support point.
Farthest farthestOf(const Convex& shape, const Vec3& toward, const Witness& witness,
                    std::uint16_t Witness::Couple::*side) {
    if (witness.count == 0) {
        const Vertex support = shape.support(toward);
        return {support, support, support.number};
    }
    const auto& [p, q, r] = witness.couples;
    const Index first = std::min({p.*side, q.*side, r.*side});
    const Index last = std::max({p.*side, q.*side, r.*side});
    return {shape.vertex(first), shape.vertex(last), p.*side + q.*side + r.*side - first - last};
}

/// What a shape turns to the other along their nearest axis.
struct Front : Facing {
    Front(const Convex& convex, const Vec3& toward, const Farthest& farthest)
        : Facing(convex, toward, farthest.first), partner(farthest.last), middle(farthest.middle) {}

    Vertex partner; ///< another vertex that is as far, if one is known; else the same
    Index middle;   ///< likewise

    /// Calls visit(const FlatFace&) for the faces at each of those vertices.
    template <class Visit>
    void forFaces(const Visit& visit) const {
        shape.forFacesAt(vertex, visit);
        if (partner.number == vertex.number || !shape.isSolid())
            return;
        shape.forFacesAt(partner, visit);
        if (middle != vertex.number && middle != partner.number)
            shape.forFacesAt(shape.vertex(middle), visit);
    }

    [[nodiscard]] Edge edgeToward(const Vec3& toward) const {
        return partner.number == vertex.number ? shape.edgeToward(toward, vertex) : Edge{vertex, partner};
    }

    /// At least the height of the shape over a face. It often saves looking for the lowest vertex.
    [[nodiscard]] double heightOver(const FlatFace& floor) const {
        return min(heightOf(vertex, floor), heightOf(partner, floor));
    }

    [[nodiscard]] double heightOf(const Vertex& corner, const FlatFace& floor) const {
        return dot(corner.position - floor.point, floor.normal) - shape.rounding;
    }
};

/// Two shapes as they face each other along their nearest axis.
class FacingPair {
public:
    FacingPair(const Convex& a, const Convex& b, const NearestAxis& nearest, double slop)
        : a_(a, -nearest.normal, farthestOf(a, -nearest.normal, nearest.witness, &Witness::Couple::ofA)),
          b_(b, nearest.normal, farthestOf(b, nearest.normal, nearest.witness, &Witness::Couple::ofB)),
          nearest_(nearest), noise_(noiseInPrecisions * precisionOf(a, b)),
          // A ball has one point, which gains nothing from a face's normal if it is beside the face.
          slop_(a.core == Convex::Core::Point ? noise_ : slop) {}

    /// Fills in the normal, its source and the points. Returns whether they span an area.
    bool fill(Manifold& manifold) const {
        bool isWide = false;
        if (tryFace(manifold, false, slop_, isWide) ||
            tryFace(manifold, true, slop_ * (1 - tieShareOfSlop), isWide))
            return isWide;
        manifold.normal = nearest_.normal;
        const Edge edgeA = a_.edgeToward(-manifold.normal);
        const Edge edgeB = b_.edgeToward(manifold.normal);
        manifold.source = sourceBetween(edgeA, edgeB);
        const Facing a = steadied(a_, edgeA, -manifold.normal);
        const Facing b = steadied(b_, edgeB, manifold.normal);
        if (b.cosine > nearlyFlat)
            isWide = addFacePoints(manifold, b, a, false, slop_);
        else if (a.cosine > nearlyFlat)
            isWide = addFacePoints(manifold, a, b, true, slop_);
        if (manifold.count < 2) {
            manifold.count = 0;
            addParallelPoints(manifold, a_.shape, edgeA, b_.shape, edgeB, slop_);
        }
        if (!(leastGap(manifold) <= nearest_.gap + max(noise_, slop_ * tieShareOfSlop)))
            addNearest(manifold, mixIds(featureOf(edgeA, a_.vertex), featureOf(edgeB, b_.vertex)));
        return isWide;
    }

    /// Whether one shape only slides along another face of the other, as a crate does when it nears the next
    /// tile of a floor. The normal would then stop it at a rim that it can pass over.
    [[nodiscard]] bool isFlush(const Manifold& manifold, const Vec3& sweep) const {
        const bool mayRestOnB =
            manifold.source != NormalSource::FaceOfA || b_.shape.core == Convex::Core::Triangle;
        return (mayRestOnB && slidesAlong(b_, a_, manifold.normal, sweep)) ||
               (manifold.source != NormalSource::FaceOfB && slidesAlong(a_, b_, -manifold.normal, -sweep));
    }

private:
    /// Takes a face's normal if it is nearly as good as the nearest axis, and its patch has the nearest
    /// point.
    bool tryFace(Manifold& manifold, bool ofA, double allowance, bool& isWide) const {
        const Front& reference = ofA ? a_ : b_;
        const Front& other = ofA ? b_ : a_;
        const FlatFace& face = reference.face;
        const double least = nearest_.gap - allowance;
        if (!(reference.cosine > facingCosine) || other.heightOver(face) < least)
            return false;
        const bool isAligned = reference.cosine > 1 - 1e-15 && !other.shape.isCurved();
        const Vertex lowest = isAligned ? other.vertex : other.shape.support(-face.normal);
        if (other.heightOf(lowest, face) < least)
            return false;
        const Facing incident =
            isAligned ? static_cast<const Facing&>(other) : Facing(other.shape, -face.normal, lowest);
        manifold.normal = ofA ? -face.normal : face.normal;
        manifold.source = ofA ? NormalSource::FaceOfA : NormalSource::FaceOfB;
        isWide = addFacePoints(manifold, reference, incident, ofA, slop_);
        if (leastGap(manifold) <= nearest_.gap + slop_)
            return true;
        manifold.count = 0;
        isWide = false;
        return false;
    }

    [[nodiscard]] bool isLevel(const Edge& edge) const {
        return square(dot(edge.span(), nearest_.normal)) < square(levelSine) * lengthSquared(edge.span());
    }

    /// Rounding decides which end of a level edge is the farthest, so the face is always sought at the first.
    [[nodiscard]] Facing steadied(const Facing& facing, const Edge& edge, const Vec3& toward) const {
        return facing.vertex.number != edge.from.number && isLevel(edge)
                   ? Facing(facing.shape, toward, edge.from)
                   : facing;
    }

    [[nodiscard]] std::uint32_t featureOf(const Edge& edge, const Vertex& vertex) const {
        return isLevel(edge) ? mixIds(edge.from.number, edge.to.number) : vertex.number;
    }

    [[nodiscard]] NormalSource sourceBetween(const Edge& edgeA, const Edge& edgeB) const {
        constexpr double aligned = 1 - 1e-14;
        if (max(a_.cosine, b_.cosine) > aligned)
            return b_.cosine > aligned ? NormalSource::FaceOfB : NormalSource::FaceOfA;
        constexpr double crossedSine = 0.01;
        const bool crossed = lengthSquared(cross(edgeA.span(), edgeB.span())) >
                             square(crossedSine) * lengthSquared(edgeA.span()) * lengthSquared(edgeB.span());
        return crossed && isLevel(edgeA) && isLevel(edgeB) ? NormalSource::Edges : NormalSource::Centres;
    }

    /// Adds the nearest point; if there is no room, in place of the one next to it.
    void addNearest(Manifold& manifold, std::uint32_t id) const {
        if (manifold.count == Manifold::capacity) {
            const auto isNearer = [&](const ManifoldPoint& p, const ManifoldPoint& q) {
                return lengthSquared(p.position - nearest_.onA) < lengthSquared(q.position - nearest_.onA);
            };
            *std::ranges::min_element(manifold.points, isNearer) = manifold.points.back();
            --manifold.count;
        }
        addPointOnA(manifold, nearest_.onA - manifold.normal * a_.shape.rounding, nearest_.gap, id);
    }

    /// `outward` and `sweep` are those of `slider`, as `floor` sees it.
    [[nodiscard]] bool slidesAlong(const Front& floor, const Front& slider, const Vec3& outward,
                                   const Vec3& sweep) const {
        bool slides = false;
        floor.forFaces([&](const FlatFace& face) {
            const double least = max(-dot(sweep, face.normal), 0) - slop_;
            if (slides || dot(face.normal, outward) > facingCosine || slider.heightOver(face) < least)
                return;
            const double height = slider.heightOf(slider.shape.support(-face.normal), face);
            slides = height >= least && height <= slop_;
        });
        return slides;
    }

    Front a_, b_;
    const NearestAxis& nearest_;
    double noise_, slop_;
};

/// The manifold of the encounter's axis, with the points of a that will be there, where they are now.
void fillAsItArrives(Manifold& manifold, Convex a, const Convex& b, const Encounter& encounter,
                     const Vec3& sweep, double slop) {
    a.origin += sweep * encounter.time;
    FacingPair(a, b, encounter.axis, slop).fill(manifold);
    takeBack(manifold, sweep, encounter.time);
}

/// Fills in the rest for shapes that are within the margin.
void fillFrom(Manifold& manifold, const Convex& a, const Convex& b, const NearestAxis& now,
              const CollisionQuery& query) {
    const double slop = max(query.slop, noiseInPrecisions * precisionOf(a, b));
    const bool overlaps = now.gap < -slop;
    if (query.onePointWillDo && now.gap + min(dot(query.sweep, now.normal), 0) > query.coarseGap) {
        manifold.source = NormalSource::Centres;
        addPointOnA(manifold, now.onA - now.normal * a.rounding, now.gap, 0);
    } else if (!overlaps && now.gap + dot(query.sweep, now.normal) < -slop) {
        const Encounter encounter = followSweep(a, b, now, query.sweep, slop);
        manifold.source = NormalSource::Centres;
        if (encounter.hits)
            fillAsItArrives(manifold, a, b, encounter, query.sweep, slop);
    } else {
        const FacingPair facing(a, b, now, slop);
        if (!facing.fill(manifold) && !overlaps && facing.isFlush(manifold, query.sweep))
            manifold.count = 0;
    }
    manifold.separation = min(manifold.separation, leastGap(manifold));
    manifold.radiusA = a.radiusToward(-manifold.normal);
    manifold.radiusB = b.radiusToward(manifold.normal);
}

} // namespace

Manifold collideConvex(const Convex& a, const Convex& b, const CollisionQuery& query) {
    Manifold manifold;
    const auto isClearAlong = [&](const Vec3& axis, double gap) {
        manifold.separation = gap;
        manifold.normal = axis;
        manifold.staysClear = gap > query.stray + max(-dot(query.sweep, axis), 0);
        return manifold.staysClear;
    };
    if (query.wasClear && isClearAlong(query.hint, gapAlong(a, b, query.hint)))
        return manifold;
    const NearestAxis now = nearestAxisOf(a, b, query.margin, query.hint, query.witness);
    manifold.witness = now.witness;
    if (!isClearAlong(now.normal, now.gap) && now.gap <= query.margin)
        fillFrom(manifold, a, b, now, query);
    return manifold;
}

} // namespace ferretsim
