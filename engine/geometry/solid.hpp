#pragma once

#include "geometry/closed_surface.hpp"
#include "geometry/mesh.hpp"
#include "geometry/pieces.hpp"

#include <mutex>
#include <optional>

namespace ferretsim {

/// What a Solid refers to. All is in its own frame.
class SolidMesh {
public:
    explicit SolidMesh(ClosedSurface closed);

    Mesh surface;           ///< closed, and anticlockwise from outside
    double innerRadius = 0; ///< m; see mostHalfWalls

    [[nodiscard]] Children childrenOf(Index piece) const { return pieces_[piece].children; }

    /// A Hull, or null for a piece that is too thin to have one. It is built when it is first needed, since
    /// most of a large mesh never touches anything. Threads may ask at the same time.
    [[nodiscard]] const Shape* hullOf(Index piece) const;

    /// The face of a leaf, which is one triangle.
    [[nodiscard]] SurfaceSpot spotOf(Index leaf) const { return spotOn(order_[pieces_[leaf].first]); }

    [[nodiscard]] bool isOnSurface(const Vec3& point, const Vec3& direction, const Nearness& nearness) const;

    /// Nothing if the point is not on the surface. A rise of up to `slop` metres does not count.
    [[nodiscard]] std::optional<SurfaceSpot> spotAt(const Vec3& point, const Vec3& direction,
                                                    const Nearness& nearness, double slop) const;

    [[nodiscard]] bool holds(const Vec3& point) const;

private:
    struct Face {
        Vec3 normal;
        double wall = 0;
        std::array<Index, 3> wings{noIndex, noIndex,
                                   noIndex}; ///< the far vertex of the triangle past each edge
    };

    struct Part {
        Index first = 0, count = 0; ///< in `order_`
        Children children{};
    };

    struct LazyHull {
        std::once_flag once;
        std::unique_ptr<const Shape> shape;
    };

    void describeFaces();
    void divide();
    [[nodiscard]] SurfaceSpot spotOn(Index triangle) const {
        return {true, faces_[triangle].normal, faces_[triangle].wall};
    }
    [[nodiscard]] bool isNear(Index triangle, const Vec3& point, const Vec3& direction,
                              const Nearness& nearness) const;
    [[nodiscard]] bool hasRidge(Index triangle, const Vec3& point, const Vec3& direction, double slop) const;

    std::vector<Face> faces_;
    std::vector<Index> order_; ///< of the triangles, such that each piece has a run of them
    std::vector<Part> pieces_;
    mutable std::vector<LazyHull> hulls_;
};

/// Nothing if the surface is too flat to have a hull.
std::optional<Solid> makeSolid(ClosedSurface closed);

} // namespace ferretsim
