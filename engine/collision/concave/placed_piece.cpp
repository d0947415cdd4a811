#include "collision/concave/placed_piece.hpp"

#include "geometry/containment.hpp"
#include "geometry/solid.hpp"

namespace ferretsim {
namespace {

/// Radians. A sector keeps contacts that are this far beyond it, so that none falls between two.
constexpr double sectorOverlap = 0.02;

} // namespace

PlacedPiece::PlacedPiece(const ShapePart& part)
    : shape_(&part.shape), origin_(part.pose.position), convex_(part.shape, part.pose) {
    axes_ = convex_.core == Convex::Core::Triangle ? axesOf(part.pose.rotation) : convex_.axes;
    if (const Solid* solid = std::get_if<Solid>(shape_))
        solid_ = solid->data.get();
    if (const Lathe* lathe = std::get_if<Lathe>(shape_))
        lathe_ = lathe->data.get();
    if (hasPieces(part.shape))
        takePiece(part.piece == noIndex ? rootPiece : part.piece);
}

PlacedPiece PlacedPiece::other(Index piece) const {
    PlacedPiece placed = *this;
    placed.takePiece(piece);
    return placed;
}

bool PlacedPiece::follow(const PlacedPiece& roller, double slop) {
    const Convex& other = roller.convex_;
    if (lathe_ == nullptr || isExact() || !roller.isExact() || !(other.isSlender() || other.isCurved()))
        return false;
    constexpr double leastTiltsOff = 4;
    const Vec3 spoke = across(other.middle() - origin_, axes_.y);
    if (length(spoke) <= slop + leastTiltsOff * other.half.y * length(across(other.axes.y, axes_.y)))
        return true;
    axes_.x = normalized(spoke);
    axes_.z = cross(axes_.x, axes_.y);
    takePiece(piece_);
    return true;
}

void PlacedPiece::takePiece(Index piece) {
    piece_ = piece;
    meridian_ = {};
    convex_.origin = origin_;
    convex_.axes = axes_;
    if (solid_ != nullptr) {
        const Shape* hull = solid_->hullOf(piece);
        hasHull_ = hull != nullptr;
        if (hasHull_)
            convex_.becomeHull(*std::get<Hull>(*hull).data);
    } else if (const LathePiece& own = lathe_->pieces[piece]; own.isSector()) {
        placePlate(own.meridian);
    } else if (own.chain.empty()) {
        convex_.becomeWedge(lathe_->cornersOf(own), own);
    } else {
        convex_.becomeRound(own.chain);
    }
}

void PlacedPiece::placePlate(const Vec3& meridian) {
    const Band& own = band();
    const Vec3 along = axes_ * onMeridian(normalized(own.to - own.from), meridian);
    const Vec3 outward = axes_ * onMeridian(own.normal, meridian);
    meridian_ = meridian;
    convex_.core = Convex::Core::Box;
    convex_.origin =
        origin_ + axes_ * onMeridian((own.from + own.to - own.normal * own.wall) * 0.5, meridian);
    convex_.axes = {along, outward, cross(along, outward)};
    convex_.half = {length(own.to - own.from) / 2, own.wall / 2,
                    max(own.from.x, own.to.x) * (sectorSine / sectorCosine)};
    convex_.size = largest(convex_.half);
}

Children PlacedPiece::children() const {
    return solid_ != nullptr   ? solid_->childrenOf(piece_)
           : lathe_ != nullptr ? lathe_->pieces[piece_].children
                               : Children{};
}

std::optional<SurfaceSpot> PlacedPiece::ownFace() const {
    if (isSector())
        return SurfaceSpot{true, convex_.axes.y, band().wall};
    if (solid_ == nullptr || children().count > 0)
        return std::nullopt;
    SurfaceSpot spot = solid_->spotOf(piece_);
    spot.normal = axes_ * spot.normal;
    return spot;
}

std::optional<SurfaceSpot> PlacedPiece::spotAt(const Vec3& point, const Vec3& outward,
                                               const Nearness& nearness, double slop) const {
    const Vec3 at = local(point);
    const Vec3 direction = transposeTimes(axes_, outward);
    std::optional<SurfaceSpot> spot;
    if (solid_ != nullptr) {
        spot = solid_->spotAt(at, direction, nearness, slop);
    } else {
        const Vec3 meridian =
            isSector() ? meridian_ : meridianOf(distanceFromAxis(at) > slop ? at : direction);
        spot = lathe_->spotAt(inProfile(at), {dot(direction, meridian), direction.y, 0}, nearness, slop);
        if (spot) {
            spot->normal = onMeridian(spot->normal, meridian);
            spot->faces = spot->faces && abs(dot(direction, aroundAxis(meridian))) < sectorSine;
        }
    }
    if (spot)
        spot->normal = axes_ * spot->normal;
    return spot;
}

bool PlacedPiece::isOnSurface(const Vec3& point, const Vec3& outward, const Nearness& nearness) const {
    if (isExact())
        return true;
    return solid_ != nullptr ? solid_->isOnSurface(local(point), transposeTimes(axes_, outward), nearness)
                             : spotAt(point, outward, nearness, 0).has_value();
}

bool PlacedPiece::holds(const Vec3& point) const {
    return holdsPoint(*shape_, local(point), 0);
}

double PlacedPiece::distanceTo(const Vec3& point) const {
    if (lathe_ == nullptr || lathe_->isConvex())
        return 0;
    const LathePiece& own = lathe_->pieces[piece_];
    const Vec3 at = local(point);
    const Vec3 meridian = own.meridianToward(meridianOf(at));
    const Vec3 planar{dot(at, meridian), at.y, 0};
    double least = infinity;
    for (const Band& each : lathe_->bandsOf(own))
        least = min(least, lengthSquared(planar - each.nearestTo(planar)));
    return sqrt(least + square(dot(at, aroundAxis(meridian))));
}

double PlacedPiece::sag() const {
    return isSector() ? max(band().from.x, band().to.x) * (1 / sectorCosine - 1) : 0;
}

// Beyond a quarter turn, only the sign counts.
double PlacedPiece::azimuthAlong(const Vec3& spoke) const {
    const Vec3& middle = lathe_->pieces[piece_].meridian;
    const double around = dot(spoke, aroundAxis(middle));
    return dot(spoke, middle) > 0 ? around / dot(spoke, middle) : signOf(around);
}

void PlacedPiece::turnPlateTo(double azimuth) {
    if (!isSector())
        return;
    const Vec3& middle = lathe_->pieces[piece_].meridian;
    placePlate(normalized(middle + aroundAxis(middle) * azimuth));
}

std::optional<Vec3> PlacedPiece::offsetToBand(const Vec3& point, const Vec3& outward, double slop) const {
    const Vec3 at = local(point);
    if (const Vec3 onPlate{dot(at, meridian_), at.y, 0}; length(onPlate - band().nearestTo(onPlate)) > slop)
        return std::nullopt;
    const Vec3 meridian = distanceFromAxis(at) > 0 ? meridianOf(at) : meridian_;
    const bool isOwn =
        dot(meridian, lathe_->pieces[piece_].meridian) >= sectorCosine - sectorSine * sectorOverlap;
    if (!isOwn && abs(dot(transposeTimes(axes_, outward), aroundAxis(meridian))) > sectorOverlap)
        return std::nullopt;
    return axes_ * (onMeridian(band().nearestTo(inProfile(at)), meridian) - at);
}

} // namespace ferretsim
