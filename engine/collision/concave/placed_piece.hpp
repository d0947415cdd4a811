#pragma once

#include "collision/narrow/convex.hpp"
#include "collision/pieces.hpp"
#include "geometry/pieces.hpp"

#include <optional>

namespace ferretsim {

/// One side of a collision with a concave shape: a piece of that, or the whole of a convex one. Points and
/// directions are in the frame that the pose leads to.
///
/// A lathe's sector is not convex. It stands in as a plate that touches the band along one meridian.
class PlacedPiece {
public:
    /// Takes any shape but a plane or a mesh.
    explicit PlacedPiece(const ShapePart& part);

    /// Of a concave shape, another of its pieces.
    [[nodiscard]] PlacedPiece other(Index piece) const;

    /// Counts a lathe's sectors from a ball or a roller that is more than `slop` metres off its axis. That
    /// then keeps its contact as it goes round. Returns whether it is such a pair of shapes.
    bool follow(const PlacedPiece& roller, double slop);

    void moveBy(const Vec3& travel) {
        origin_ += travel;
        convex_.origin += travel;
    }

    [[nodiscard]] Index piece() const { return piece_; }
    [[nodiscard]] Children children() const;

    /// If not, the piece is too thin to have a hull and `convex` is void.
    [[nodiscard]] bool hasHull() const { return hasHull_; }
    [[nodiscard]] const Convex& convex() const { return convex_; }

    /// Whether all of the hull's surface is the shape's.
    [[nodiscard]] bool isExact() const {
        return piece_ == noIndex || (lathe_ != nullptr && lathe_->isConvex());
    }

    /// The face of a leaf that lies wholly within the solid, as a triangle's or a sector's does.
    [[nodiscard]] std::optional<SurfaceSpot> ownFace() const;

    /// The shape's surface at a point. A rise of up to `slop` metres does not count.
    [[nodiscard]] std::optional<SurfaceSpot> spotAt(const Vec3& point, const Vec3& outward,
                                                    const Nearness& nearness, double slop) const;
    [[nodiscard]] bool isOnSurface(const Vec3& point, const Vec3& outward, const Nearness& nearness) const;
    [[nodiscard]] bool holds(const Vec3& point) const;

    /// At most the distance from a point to the piece's share of the surface, where its hull is a poor guide.
    [[nodiscard]] double distanceTo(const Vec3& point) const;

    [[nodiscard]] bool isSector() const { return meridian_ != Vec3{}; }

    /// m; how far a sector's band may be from its plate. Zero for any other piece.
    [[nodiscard]] double sag() const;

    // Azimuths in a sector are given by their tangents, from its middle.

    [[nodiscard]] double azimuthOfPlate() const { return azimuthAlong(meridian_); }
    [[nodiscard]] double azimuthOf(const Vec3& point) const { return azimuthAlong(local(point)); }
    void turnPlateTo(double azimuth); ///< if it has one

    /// From a point of a sector's plate to the band. Nothing if a contact there is another sector's, or if it
    /// is more than `slop` metres from the plate's face.
    [[nodiscard]] std::optional<Vec3> offsetToBand(const Vec3& point, const Vec3& outward, double slop) const;

private:
    void takePiece(Index piece);
    [[nodiscard]] double azimuthAlong(const Vec3& spoke) const;
    void placePlate(const Vec3& meridian);
    [[nodiscard]] const Band& band() const { return lathe_->bands[lathe_->pieces[piece_].firstBand]; }
    [[nodiscard]] Vec3 local(const Vec3& point) const { return transposeTimes(axes_, point - origin_); }

    const Shape* shape_;
    const SolidMesh* solid_ = nullptr;
    const Profile* lathe_ = nullptr;
    Vec3 origin_;
    Mat3 axes_;
    Index piece_ = noIndex;
    Convex convex_;
    bool hasHull_ = true;
    Vec3 meridian_; ///< of a sector's plate, in the shape's frame
};

} // namespace ferretsim
