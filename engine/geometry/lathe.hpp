#pragma once

#include "geometry/pieces.hpp"
#include "geometry/shape.hpp"

#include <optional>
#include <span>
#include <vector>

namespace ferretsim {

/// A point of a half-plane that the y axis bounds, or a direction in it.
struct ProfilePoint {
    double radius = 0;
    double y = 0;

    bool operator==(const ProfilePoint&) const = default;
};

inline double distanceFromAxis(const Vec3& point) {
    return sqrt(square(point.x) + square(point.z));
}

/// The unit vector from the y axis toward a point.
inline Vec3 meridianOf(const Vec3& point) {
    const double radius = distanceFromAxis(point);
    return radius > 0 ? Vec3{point.x / radius, 0, point.z / radius} : Vec3{1, 0, 0};
}

inline Vec3 aroundAxis(const Vec3& meridian) {
    return {-meridian.z, 0, meridian.x};
}

/// A point in its own half-plane, which is laid on the xy plane.
inline Vec3 inProfile(const Vec3& point) {
    return {distanceFromAxis(point), point.y, 0};
}

/// The other way.
inline Vec3 onMeridian(const Vec3& planar, const Vec3& meridian) {
    return meridian * planar.x + Vec3{0, planar.y, 0};
}

/// What one edge of an outline sweeps out: a cone, a cylinder or a flat ring. Its vectors are in the xy
/// plane.
struct Band {
    Vec3 from, to;
    Vec3 normal;     ///< outward
    double wall = 0; ///< m; how thick the solid is behind it

    [[nodiscard]] Vec3 nearestTo(const Vec3& planar) const {
        const Vec3 edge = to - from;
        return from + edge * max(min(dot(planar - from, edge) / lengthSquared(edge), 1), 0);
    }
};

/// A run of bands over some of the azimuths. Only bands that are hollow are divided round the axis, and the
/// least part of one is a sector.
struct LathePiece {
    Index firstBand = 0, bandCount = 0;
    Index firstSector = 0, sectors = 0;
    Children children{};
    std::vector<ProfilePoint> chain{}; ///< if it goes all round: the outer side of its hull's outline, upward
    Vec3 meridian{};                   ///< otherwise: the one through its middle,
    double cosine = 0, sine = 0;       ///< and these of half its angle

    [[nodiscard]] bool isSector() const { return bandCount == 1 && sectors == 1; }

    /// The nearest of its meridians to another.
    [[nodiscard]] Vec3 meridianToward(const Vec3& wanted) const {
        if (!chain.empty() || dot(wanted, meridian) >= cosine)
            return wanted;
        const Vec3 around = aroundAxis(meridian);
        return meridian * cosine + around * (dot(wanted, around) < 0 ? -sine : sine);
    }
};

/// A sector spans a sixteenth of a turn. These are of half that angle.
inline constexpr Index sectorCount = 16;
inline constexpr double sectorCosine = 0.9807852804032304;
inline constexpr double sectorSine = 0.19509032201612828;

/// What a Lathe refers to.
struct Profile {
    /// A simple polygon, anticlockwise with the radius to the right and y up. The last point joins the first.
    std::vector<ProfilePoint> outline;
    std::vector<Band> bands{}; ///< in the same order, without the edges that lie on the axis
    /// The ends of each band, and a point half way through the wall, which gives even a flat piece some body.
    std::vector<ProfilePoint> corners{};
    std::vector<LathePiece> pieces{};
    Mesh facets{};          ///< with 32 sides, for drawing and for the wind
    double innerRadius = 0; ///< m; see mostHalfWalls

    [[nodiscard]] bool isConvex() const { return pieces.size() == 1; }
    [[nodiscard]] std::span<const ProfilePoint> hull() const { return pieces[rootPiece].chain; }

    [[nodiscard]] std::span<const Band> bandsOf(const LathePiece& piece) const {
        return std::span(bands).subspan(piece.firstBand, piece.bandCount);
    }
    [[nodiscard]] std::span<const ProfilePoint> cornersOf(const LathePiece& piece) const {
        return std::span(corners).subspan(3 * std::size_t{piece.firstBand}, 3 * std::size_t{piece.bandCount});
    }

    /// These take points and directions in the xy plane, and are otherwise like those of a SolidMesh.
    [[nodiscard]] std::optional<SurfaceSpot> spotAt(const Vec3& point, const Vec3& direction,
                                                    const Nearness& nearness, double slop) const;
    [[nodiscard]] bool holds(const Vec3& point) const;
};

/// The point of a hull's chain that lies farthest along a direction whose radial part is not negative.
Index farthestOnChain(std::span<const ProfilePoint> chain, double radial, double y);

/// Two edges of an outline that cross or touch, each by the number of the point that it starts from.
std::optional<std::array<Index, 2>> crossingOf(std::span<const ProfilePoint> outline);

/// The outline may run either way round. It has no crossing and no radius below zero. Nothing if it has no
/// area.
std::optional<Lathe> makeLathe(std::vector<ProfilePoint> outline);

} // namespace ferretsim
