#include "collision/concave/piece_contact.hpp"

#include "collision/narrow/facing.hpp"
#include "collision/narrow/pairs.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

constexpr int mostPlateTurns = 10;

/// Radians by which a plate must turn for that to count.
constexpr double leastPlateTurn = 1e-6;

/// An overlap of up to this share of a wall's thickness cannot come from the far side.
constexpr double shareOfWall = 0.9;

/// A hull counts as the surface where it bridges a hollow no deeper than this share of the slop.
constexpr double bridgedShare = 0.1;

/// A point may be off the surface by this share of its gap, where it will be looked at again before it
/// touches.
constexpr double shareOfGap = 0.25;

/// One of the two pieces of a manifold.
struct PieceSide {
    PlacedPiece& piece;
    bool isA;

    [[nodiscard]] Vec3 outward(const Manifold& manifold) const {
        return isA ? -manifold.normal : manifold.normal;
    }

    /// The point of its own surface that will meet the other's.
    [[nodiscard]] Vec3 pointOf(const Manifold& manifold, const ManifoldPoint& point,
                               const Vec3& sweep) const {
        const Vec3 own = point.position - outward(manifold) * (point.gap / 2);
        return isA ? own : own + across(sweep * manifold.arrival, manifold.normal);
    }
};

/// Finds the azimuth at which a plate is touched on its own meridian, by secants within a bracket.
class PlateSearch {
public:
    /// `centre` is the centre of curvature of what touches the plate at `point`. It gives the first guess,
    /// which is exact for a ball or a corner. Returns whether the plate has moved.
    bool turn(PlacedPiece& plate, const Vec3& point, const Vec3& centre) {
        if (!plate.isSector())
            return false;
        const double now = plate.azimuthOfPlate();
        const double miss = plate.azimuthOf(point) - now;
        if (abs(miss) < leastPlateTurn)
            return false;
        (miss > 0 ? low_ : high_) = now;
        const double slope = (miss - lastMiss_) / (now - last_);
        double next = lastMiss_ == 0 ? plate.azimuthOf(centre) : slope < 0 ? now - miss / slope : infinity;
        if (next <= low_ || next >= high_)
            next = (low_ + high_) / 2; // or an end of the sector, while that side is open
        constexpr double end = sectorSine / sectorCosine;
        next = max(min(next, end), -end);
        if (abs(next - now) < leastPlateTurn)
            return false;
        last_ = now;
        lastMiss_ = miss;
        plate.turnPlateTo(next);
        return true;
    }

private:
    double low_ = -infinity, high_ = infinity;
    double last_ = 0, lastMiss_ = 0;
};

using PlateSearches = std::array<PlateSearch, 2>;

enum class Fit : std::uint8_t {
    Real,
    Seam, ///< the hull is touched on the surface, but from where a neighbour is in the way
    Off   ///< it is touched where it bridges a hollow, or from within
};

struct Finding {
    Fit fit = Fit::Real;
    std::optional<SurfaceSpot> face{};
    bool isRough = false;
};

template <class Keep>
void keepPoints(Manifold& manifold, const Keep& keep) {
    int kept = 0;
    for (int i = 0; i < manifold.count; ++i)
        if (keep(manifold.points[i]))
            manifold.points[kept++] = manifold.points[i];
    manifold.count = kept;
}

/// Whether a hull pokes through the face of a triangle that is too large to lie in its hollow.
bool isCutBy(const PieceSide& other, const Convex& hull, const Manifold& manifold) {
    const Convex& sheet = other.piece.convex();
    return sheet.core == Convex::Core::Triangle && manifold.source == NormalSource::FaceOfB &&
           sheet.size > hull.outerRadius();
}

class PieceJudge {
public:
    PieceJudge(PlacedPiece& a, PlacedPiece& b, const CollisionQuery& query, Purpose purpose)
        : a_{a, true}, b_{b, false}, query_(query), isListing_(purpose == Purpose::Listing),
          slop_(max(query.slop, noiseInPrecisions * 1e-11 * (a.convex().size + b.convex().size))) {}

    [[nodiscard]] PieceContact judge() const {
        PieceContact contact{collideHulls()};
        Manifold& manifold = contact.manifold;
        if (manifold.count == 0)
            return contact;
        if (isCoarse(manifold.separation, manifold.normal)) {
            contact.leisure = leisureOf(manifold.separation, manifold.normal, query_);
            manifold.isRough = query_.roughness != Roughness::None;
            return contact;
        }
        const Manifold ofHulls = manifold;
        if (isListing_ && a_.piece.children().count + b_.piece.children().count == 0)
            return contact;
        moveOntoBands(manifold);
        const Finding onA = examine(a_, b_, manifold);
        const Finding onB = examine(b_, a_, manifold);
        const bool sinks = ofHulls.separation + min(dot(query_.sweep, ofHulls.normal), 0) < -slop_;
        const auto hidesMore = [&](const PieceSide& side, Fit fit) {
            return side.piece.children().count > 0 && (fit == Fit::Off || (fit == Fit::Seam && sinks));
        };
        const bool dividesA = hidesMore(a_, onA.fit);
        const bool dividesB = hidesMore(b_, onB.fit);
        if (dividesA || dividesB) {
            const bool isLarger = a_.piece.convex().size >= b_.piece.convex().size;
            return {ofHulls,
                    dividesA && (isLarger || !dividesB) ? PieceContact::Divide::A : PieceContact::Divide::B};
        }
        if (isListing_)
            return {ofHulls};
        if (onA.fit != Fit::Real || onB.fit != Fit::Real)
            manifold = contactOnAFace(ofHulls, onA, onB);
        manifold.isRough = onA.isRough || onB.isRough;
        if (manifold.count > 0)
            contact.leisure = leisureOf(leastGap(manifold), manifold.normal, query_);
        else if (onA.fit != Fit::Off && onB.fit != Fit::Off && !sinks)
            contact.leisure = leisureOf(ofHulls.separation, ofHulls.normal, query_);
        return contact;
    }

private:
    [[nodiscard]] bool isCoarse(double gap, const Vec3& normal) const {
        return gap + min(dot(query_.sweep, normal), 0) > query_.coarseGap;
    }

    [[nodiscard]] Manifold collideHulls() const {
        const double sag = a_.piece.sag() + b_.piece.sag();
        if (sag > 0)
            return collidePlates(sag);
        // A lesser piece has neighbours, whose points together allow for the bodies' turning.
        const auto isLesser = [](const PieceSide& side) {
            return side.piece.piece() != rootPiece && side.piece.piece() != noIndex;
        };
        CollisionQuery query = query_;
        query.onePointWillDo = query.roughness != Roughness::None && (isLesser(a_) || isLesser(b_));
        return collideConvex(a_.piece.convex(), b_.piece.convex(), query);
    }

    /// Turns them to where the shapes are nearest.
    [[nodiscard]] Manifold collidePlates(double sag) const {
        const CollisionQuery query{query_.margin + sag, query_.slop, {}, query_.hint};
        Manifold manifold = collideConvex(a_.piece.convex(), b_.piece.convex(), query);
        if (manifold.separation - sag > min(query_.margin, query_.stray + length(query_.sweep)))
            return apart(manifold.separation - sag);
        if (isListing_ || isCoarse(manifold.separation - sag, manifold.normal)) {
            manifold.separation -= sag;
            for (ManifoldPoint& point : manifold.points)
                point.gap -= sag;
            return manifold;
        }
        turnPlates(manifold);
        const double separation = manifold.separation;
        if (separation <= slop_ || separation - sag > length(query_.sweep))
            return manifold;
        const std::array before{a_.piece, b_.piece};
        Manifold arriving = collidePlatesOnArrival();
        if (arriving.count == 0) {
            a_.piece = before[0];
            b_.piece = before[1];
            if (separation + dot(query_.sweep, manifold.normal) < -slop_)
                manifold.count = 0; // it passes by
            return manifold;
        }
        arriving.separation = min(separation, leastGap(arriving));
        return arriving;
    }

    /// Newton's method on the time at which the sweep closes the gap. It has no points if that never comes.
    [[nodiscard]] Manifold collidePlatesOnArrival() const {
        constexpr int mostApproaches = 6;
        a_.piece.turnPlateTo(0);
        b_.piece.turnPlateTo(0);
        Manifold manifold = collideStill({});
        double arrival = 0;
        bool hits = false;
        for (int advance = 0; advance < mostApproaches && !hits; ++advance) {
            const double closing = -dot(query_.sweep, manifold.normal);
            const double next = min(max(arrival + manifold.separation / closing, 0), 1);
            if (!(closing > 0) || next == arrival)
                break;
            a_.piece.moveBy(query_.sweep * (next - arrival));
            arrival = next;
            manifold = collideStill(manifold.normal);
            turnPlates(manifold);
            hits = abs(manifold.separation) <= slop_;
        }
        a_.piece.moveBy(query_.sweep * -arrival);
        if (manifold.separation > slop_ || dot(query_.sweep, manifold.normal) >= 0)
            manifold.count = 0;
        takeBack(manifold, query_.sweep, arrival);
        return manifold;
    }

    [[nodiscard]] Manifold collideStill(const Vec3& hint) const {
        return collideConvex(a_.piece.convex(), b_.piece.convex(), {infinity, query_.slop, {}, hint});
    }

    void turnPlates(Manifold& manifold) const {
        PlateSearches searches;
        for (int turn = 0; turn < mostPlateTurns && turnOnce(searches, manifold); ++turn)
            manifold = collideStill(manifold.normal);
    }

    [[nodiscard]] bool turnOnce(PlateSearches& searches, const Manifold& manifold) const {
        if (manifold.count == 0)
            return false;
        const double least = leastGap(manifold);
        ManifoldPoint middle{{}, least};
        double count = 0;
        for (const ManifoldPoint& point : std::span(manifold.points).first(manifold.count)) {
            if (point.gap <= least + slop_) {
                middle.position += point.position;
                ++count;
            }
        }
        middle.position = middle.position / count;
        const auto turn = [&](const PieceSide& side, double radius) {
            const Vec3 point = side.pointOf(manifold, middle, {});
            return searches[side.isA ? 0 : 1].turn(side.piece, point,
                                                   point + side.outward(manifold) * (radius + least));
        };
        const bool turnedA = turn(a_, manifold.radiusB);
        return turn(b_, manifold.radiusA) || turnedA;
    }

    void moveOntoBands(Manifold& manifold) const {
        for (const PieceSide& side : {a_, b_}) {
            if (!side.piece.isSector())
                continue;
            const Vec3 outward = side.outward(manifold);
            keepPoints(manifold, [&](ManifoldPoint& point) {
                const std::optional<Vec3> offset = side.piece.offsetToBand(
                    side.pointOf(manifold, point, query_.sweep), outward, 2 * slop_ + max(-point.gap, 0) / 2);
                if (!offset)
                    return false;
                point.gap -= dot(*offset, outward);
                point.position += *offset - outward * (dot(*offset, outward) / 2);
                return true;
            });
            manifold.separation = min(max(manifold.separation, 0), leastGap(manifold));
        }
    }

    [[nodiscard]] Nearness nearnessFor(double allowance, double aside = 0) const {
        return {slop_ + allowance + aside, slop_ * bridgedShare + allowance};
    }

    /// A leaf loses those of its other points that are not on the surface.
    [[nodiscard]] Finding examine(const PieceSide& side, const PieceSide& other, Manifold& manifold) const {
        const PlacedPiece& piece = side.piece;
        if (piece.isExact())
            return {};
        const std::optional<SurfaceSpot> ownFace = piece.ownFace();
        if (manifold.count == 0)
            return {Fit::Off, ownFace};
        const Vec3 outward = side.outward(manifold);
        const ManifoldPoint nearest =
            std::ranges::min(std::span(manifold.points).first(manifold.count), {}, &ManifoldPoint::gap);
        const Vec3 at = side.pointOf(manifold, nearest, query_.sweep);
        // A cap is clipped as a polygon, whose sides are a little inside its rim.
        const Convex& hull = piece.convex();
        const double inset =
            hull.core == Convex::Core::Round && manifold.count > 2 ? hull.half.x * (1 - sectorCosine) : 0;
        const bool hasComeIn =
            nearest.gap < -slop_ && query_.cameAlongHint && dot(query_.hint, manifold.normal) > facingCosine;
        Finding finding;
        if (const double allowance = query_.roughness != Roughness::None ? shareOfGap * nearest.gap : 0;
            allowance > slop_) {
            finding.isRough = true;
            if (!piece.isOnSurface(at, outward, nearnessFor(allowance)))
                return {Fit::Off, ownFace};
        } else if (piece.convex().core == Convex::Core::Wedge) {
            return {Fit::Off}; // it has no faces to touch with
        } else {
            const std::optional<SurfaceSpot> spot = piece.spotAt(at, outward, nearnessFor(0, inset), slop_);
            if (!spot)
                return {Fit::Off, ownFace};
            // A deep overlap of hulls is mostly of something that lies in a hollow, unless it was seen to
            // come in.
            if (!ownFace && -nearest.gap > shareOfWall * spot->wall && !hasComeIn && !other.piece.holds(at) &&
                !isCutBy(other, hull, manifold))
                return {Fit::Off, ownFace};
            if (!spot->faces)
                finding = {Fit::Seam, ownFace ? ownFace : spot};
        }
        const auto isOnSurface = [&](const ManifoldPoint& point) {
            return point.position == nearest.position || isCoarse(point.gap, manifold.normal) ||
                   piece.isOnSurface(side.pointOf(manifold, point, query_.sweep), outward,
                                     nearnessFor(shareOfGap * max(point.gap, 0), inset));
        };
        if (piece.children().count == 0 || hasComeIn)
            keepPoints(manifold, isOnSurface);
        else if (!std::ranges::all_of(std::span(manifold.points).first(manifold.count), isOnSurface))
            return {Fit::Off};
        return finding;
    }

    /// A corner in a valley, or one that has sunk, is nearest to the side of a piece and not to its face. The
    /// face must hold it all the same.
    [[nodiscard]] Manifold contactOnAFace(const Manifold& ofHulls, const Finding& onA,
                                          const Finding& onB) const {
        const double closing = -dot(query_.sweep, ofHulls.normal);
        const double arrival =
            ofHulls.separation > slop_ && closing > ofHulls.separation ? ofHulls.separation / closing : 0;
        Manifold best = apart(max(ofHulls.separation, 0));
        const auto tryFace = [&](const PieceSide& side, const PieceSide& other, const Finding& finding) {
            if (!finding.face)
                return;
            const Manifold found = pointsOver(side, other, *finding.face, arrival);
            if (found.count > 0 && (best.count == 0 || leastGap(found) > leastGap(best)))
                best = found;
        };
        tryFace(b_, a_, onB);
        tryFace(a_, b_, onA);
        best.separation = min(max(ofHulls.separation, 0), leastGap(best));
        return best;
    }

    [[nodiscard]] Manifold pointsOver(const PieceSide& side, const PieceSide& other, const SurfaceSpot& face,
                                      double arrival) const {
        Convex arrived = a_.piece.convex();
        arrived.origin += query_.sweep * arrival;
        const Convex& own = side.isA ? arrived : side.piece.convex();
        const Convex& theirs = side.isA ? other.piece.convex() : arrived;
        const Facing reference(own, face.normal, own.support(face.normal));
        Manifold manifold;
        if (reference.cosine < faceCosine)
            return manifold;
        const Vec3 up = reference.face.normal;
        const Facing incident(theirs, -up, theirs.support(-up));
        const double depth = dot(reference.face.point - incident.vertex.position, up) + theirs.rounding;
        manifold.normal = side.isA ? -up : up;
        manifold.source = side.isA ? NormalSource::FaceOfA : NormalSource::FaceOfB;
        (side.isA ? manifold.radiusB : manifold.radiusA) = theirs.radiusToward(-up);
        addFacePoints(manifold, reference, incident, side.isA, slop_ + max(min(depth, face.wall), 0) / 2);
        takeBack(manifold, query_.sweep, arrival);
        moveOntoBands(manifold);
        keepPoints(manifold, [&](const ManifoldPoint& point) {
            return isHeldBy(side, other, face.wall, manifold, point);
        });
        return manifold;
    }

    /// Whether a point over a face of `side` is a true contact with it.
    [[nodiscard]] bool isHeldBy(const PieceSide& side, const PieceSide& other, double wall,
                                const Manifold& manifold, const ManifoldPoint& point) const {
        const Vec3 up = side.outward(manifold);
        const double sunk = max(-point.gap, 0);
        const Vec3 tip = other.pointOf(manifold, point, query_.sweep);
        if (sunk > shareOfWall * wall || !side.piece.isOnSurface(side.pointOf(manifold, point, query_.sweep),
                                                                 up, {slop_ + sunk, slop_ + sunk}))
            return false;
        if (!other.piece.isExact()) {
            const std::optional<SurfaceSpot> spot = other.piece.spotAt(tip, -up, nearnessFor(0), slop_);
            if (!spot || dot(spot->normal, up) >= 0)
                return false;
        }
        // It must have come in by this face, and not by a nearer one.
        const double nearer = sunk * shareOfWall;
        return sunk <= slop_ || (!side.piece.isOnSurface(tip, {}, {nearer}) && side.piece.holds(tip));
    }

    PieceSide a_, b_;
    const CollisionQuery& query_;
    bool isListing_;
    double slop_;
};

/// At most the distance between two pieces, from the ball that holds one of them.
double distanceToBall(const PlacedPiece& piece, const PlacedPiece& held) {
    const double distance = piece.distanceTo(held.convex().middle());
    return distance > 0 ? distance - held.convex().outerRadius() - held.sag() : -infinity;
}

} // namespace

PieceContact contactOf(PlacedPiece a, PlacedPiece b, const CollisionQuery& query, Purpose purpose) {
    if (!a.hasHull() || !b.hasHull()) {
        if ((a.hasHull() ? b : a).children().count == 0) // a sliver, which its neighbours cover
            return {apart(infinity)};
        return {apart(-infinity), a.hasHull() ? PieceContact::Divide::B : PieceContact::Divide::A};
    }
    const double distance = max(distanceToBall(a, b), distanceToBall(b, a));
    if (distance > max(min(query.margin, query.stray + length(query.sweep)), 0))
        return {apart(distance)};
    PieceContact contact = PieceJudge(a, b, query, purpose).judge();
    if (contact.manifold.separation < distance && distance > query.coarseGap + length(query.sweep))
        return {apart(distance)}; // within a hull, but far from what that holds
    if (contact.manifold.count == 0 && distance > 0)
        contact.manifold.separation = max(contact.manifold.separation, distance);
    return contact;
}

} // namespace ferretsim
