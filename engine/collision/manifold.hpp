// Where two shapes touch, or are about to.
#pragma once

#include "geometry/shape.hpp"
#include "math/rotation.hpp"
#include "state/contact.hpp"

#include <array>
#include <cstdint>

namespace ferretsim {

/// What the normal turns with as the shapes move.
enum class NormalSource : std::uint8_t {
    FaceOfA,
    FaceOfB,
    Edges,  ///< it is across two edges
    Centres ///< it joins two points: corners, or centres of curvature
};

struct ManifoldPoint {
    Vec3 position;        ///< midway between the two surfaces
    double gap = 0;       ///< m along the normal; negative in overlap
    std::uint32_t id = 0; ///< names the features that meet here, and stays the same while they do
};

/// It fills whole cache lines, since GCC would clear the remainder a byte at a time.
struct alignas(64) Manifold {
    static constexpr int capacity = 4;

    /// At most the distance between the shapes, and no more than the least gap; in overlap, minus the depth.
    double separation = 0;
    Vec3 normal; ///< unit, from b to a
    NormalSource source = NormalSource::FaceOfB;
    bool staysClear = false;       ///< see CollisionQuery::stray; it then has a normal and no points
    bool isOfLesserPieces = false; ///< than those that were asked about; its normal then parts only those
    bool isRough = false;          ///< see Roughness
    double arrival = 0; ///< the share of the sweep after which its points meet, if they were chosen for that
    double radiusA = 0; ///< m; of a's surface here if that is round, else 0
    double radiusB = 0;
    int count = 0;
    std::array<ManifoldPoint, capacity> points;
    Witness witness; ///< for the next query of the same two shapes
};

/// How far a concave shape's pieces may be taken at the word of their hulls.
enum class Roughness : std::uint8_t {
    None,
    Allowed,  ///< where a hull is near the surface, for as wide a gap as it has
    Undivided ///< and if that will not do, there are no points, and the caller divides the pieces
};

struct CollisionQuery {
    double margin = 0; ///< m; shapes farther apart than this need only `separation`
    double slop = 0;   ///< m; an overlap this shallow may be taken for a graze
    Vec3 sweep;        ///< m; how far a is expected to move, relative to b, before the next query
    Vec3 hint{};       ///< the normal that this pair had last time, or zero: a good axis to try first

    /// m. If a gap is this much wider than the sweep closes it, the caller has no use for points.
    double stray = infinity;
    bool wasClear = false; ///< the hint is an axis on which that held last time
    Witness witness{};     ///< of this pair's last manifold, or empty

    /// m. Where the sweep leaves a wider gap than this, a hull may stand in for the concave piece that it
    /// holds.
    double coarseGap = infinity;
    bool cameAlongHint = false;  ///< the two hulls were last apart, or truly touching, along the hint
    bool onePointWillDo = false; ///< across such a gap
    Roughness roughness = Roughness::None;
};

/// Shapes within the margin get a normal and the points of their facing features, even those points
/// that are beyond the margin. They get no points if they only graze or pass each other along the sweep.
/// A mesh is collided one Triangle at a time, and planes and triangles get no points with each other. For
/// concave shapes, see collision/pieces.hpp.
Manifold collide(const Shape& a, const Pose& poseA, const Shape& b, const Pose& poseB,
                 const CollisionQuery& query);

} // namespace ferretsim
