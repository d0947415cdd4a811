// Any two bounded convex shapes: the nearest axis, then the sweep, then the points of the facing features.
#include "collision/narrow/facing.hpp"
#include "collision/narrow/pairs.hpp"
#include "collision/narrow/sweep.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

/// A face within this cosine of the normal may lend it its own, and is not one that the shapes slide along.
constexpr double facingCosine = 0.9;

/// An edge within this sine of being across the normal touches along its length, rather than at its end.
constexpr double levelSine = 1e-6;

/// Two shapes as they face each other along their nearest axis.
class Meeting {
public:
    Meeting(const Convex& a, const Convex& b, const NearestAxis& nearest, double slop)
        : a_(a, -nearest.normal,
             nearest.witness.count > 0 ? a.vertex(nearest.witness.couples[0].ofA)
                                       : a.support(-nearest.normal)),
          b_(b, nearest.normal,
             nearest.witness.count > 0 ? b.vertex(nearest.witness.couples[0].ofB)
                                       : b.support(nearest.normal)),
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
        const Edge edgeA = a_.shape.edgeToward(-manifold.normal, a_.vertex);
        const Edge edgeB = b_.shape.edgeToward(manifold.normal, b_.vertex);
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
        const Facing& reference = ofA ? a_ : b_;
        const Facing& other = ofA ? b_ : a_;
        const FlatFace& face = reference.face;
        const auto isTooLow = [&](const Facing& incident) {
            return dot(incident.vertex.position - face.point, face.normal) - incident.shape.rounding <
                   nearest_.gap - allowance;
        };
        if (!(reference.cosine > facingCosine) || isTooLow(other))
            return false;
        const Facing incident = reference.cosine > 1 - 1e-15 && other.shape.core != Convex::Core::Cylinder
                                    ? other
                                    : Facing(other.shape, -face.normal);
        if (isTooLow(incident))
            return false;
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
            *std::min_element(manifold.points.begin(), manifold.points.end(), isNearer) =
                manifold.points.back();
            --manifold.count;
        }
        addPointOnA(manifold, nearest_.onA - manifold.normal * a_.shape.rounding, nearest_.gap, id);
    }

    /// `outward` and `sweep` are those of `slider`, as `floor` sees it.
    [[nodiscard]] bool slidesAlong(const Facing& floor, const Facing& slider, const Vec3& outward,
                                   const Vec3& sweep) const {
        bool slides = false;
        floor.shape.forFacesAt(floor.vertex, [&](const FlatFace& face) {
            const auto heightOf = [&](const Vertex& vertex) {
                return dot(vertex.position - face.point, face.normal) - slider.shape.rounding;
            };
            const double least = max(-dot(sweep, face.normal), 0) - slop_;
            if (slides || dot(face.normal, outward) > facingCosine || heightOf(slider.vertex) < least)
                return;
            const double height = heightOf(slider.shape.support(-face.normal));
            slides = height >= least && height <= slop_;
        });
        return slides;
    }

    Facing a_, b_;
    const NearestAxis& nearest_;
    double noise_, slop_;
};

/// The manifold of the encounter's axis, with the points of a that will be there, where they are now.
void fillAsItArrives(Manifold& manifold, Convex a, const Convex& b, const Encounter& encounter,
                     const Vec3& sweep, double slop) {
    const Vec3 travel = sweep * encounter.time;
    a.origin += travel;
    Meeting(a, b, encounter.axis, slop).fill(manifold);
    const double closed = -dot(travel, manifold.normal);
    for (ManifoldPoint& point : std::span(manifold.points).first(manifold.count)) {
        point.position -= travel + manifold.normal * (0.5 * closed);
        point.gap += closed;
    }
}

} // namespace

Manifold collideConvex(const Convex& a, const Convex& b, const CollisionQuery& query) {
    const auto isClear = [&](double gap, const Vec3& axis) {
        return gap > query.stray + max(-dot(query.sweep, axis), 0);
    };
    const auto clearAlong = [](double gap, const Vec3& axis) {
        Manifold clear = apart(gap);
        clear.normal = axis;
        clear.staysClear = true;
        return clear;
    };
    if (query.wasClear)
        if (const double gap = gapAlong(a, b, query.hint); isClear(gap, query.hint))
            return clearAlong(gap, query.hint);
    const NearestAxis now = nearestAxisOf(a, b, query.margin, query.hint, query.witness);
    if (isClear(now.gap, now.normal))
        return clearAlong(now.gap, now.normal);
    Manifold manifold = apart(now.gap);
    manifold.witness = now.witness;
    if (!(now.gap <= query.margin))
        return manifold;

    const double slop = max(query.slop, noiseInPrecisions * precisionOf(a, b));
    const bool overlaps = now.gap < -slop;
    if (!overlaps && now.gap + dot(query.sweep, now.normal) < -slop) {
        const Encounter encounter = followSweep(a, b, now, query.sweep, slop);
        manifold.normal = now.normal;
        manifold.source = NormalSource::Centres;
        if (encounter.hits)
            fillAsItArrives(manifold, a, b, encounter, query.sweep, slop);
    } else {
        const Meeting meeting(a, b, now, slop);
        if (!meeting.fill(manifold) && !overlaps && meeting.isFlush(manifold, query.sweep))
            manifold.count = 0;
    }
    manifold.separation = min(manifold.separation, leastGap(manifold));
    manifold.radiusA = a.radiusToward(manifold.normal);
    manifold.radiusB = b.radiusToward(manifold.normal);
    return manifold;
}

} // namespace ferretsim
