// A box against a box: the points that go with the chosen axis. All is in the frame of b until the end.
#include "collision/narrow/box_axes.hpp"
#include "collision/narrow/box_features.hpp"
#include "collision/narrow/pairs.hpp"
#include "collision/narrow/patch.hpp"

#include <utility>

namespace ferretsim {
namespace {

/// The least slop, as a share of the scene's size, so that rounding never decides a tie.
constexpr double roundingSlop = 1e-12;

/// An id holds the patch corner or the two edges in its low 16 bits, and above them one of these.
constexpr std::uint32_t facesOfB = 0;
constexpr std::uint32_t facesOfA = 6;
constexpr std::uint32_t crossedEdges = 12;
constexpr std::uint32_t nearestCorners = 13;

constexpr Mat3 unitAxes{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

struct PlacedBox {
    const Vec3& centre;
    const Mat3& axes;
    const Vec3& half;
};

/// A face as the frame of a patch.
struct ReferenceFace {
    Vec3 middle;
    Mat3 axes; ///< z looks out of the box
    double halfX = 0, halfY = 0;
    std::uint32_t number = 0;
};

ReferenceFace referenceFace(const PlacedBox& box, int axis, const Vec3& outward) {
    const int x = nextAxis(axis);
    const int y = nextAxis(x);
    const double side = signOf(dot(box.axes[axis], outward));
    const Vec3 normal = box.axes[axis] * side;
    return {box.centre + normal * box.half[axis],
            {box.axes[x], box.axes[y], normal},
            box.half[x],
            box.half[y],
            2 * static_cast<std::uint32_t>(axis) + (side > 0 ? 1 : 0)};
}

using PatchStorage = std::array<PatchCorner, 9>;

std::span<PatchCorner> clipToFace(const std::array<BoxCorner, 4>& corners, const ReferenceFace& face,
                                  double tolerance, PatchStorage& storage) {
    double reachX = 0;
    double reachY = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec3 p = transposeTimes(face.axes, corners[i].position - face.middle);
        const std::uint32_t edge = edgeBetween(corners[i].number, corners[(i + 1) % corners.size()].number);
        storage[i] = {p.x, p.y, p.z, static_cast<std::uint16_t>(corners[i].number),
                      static_cast<std::uint8_t>(edge)};
        reachX = max(reachX, abs(p.x));
        reachY = max(reachY, abs(p.y));
    }
    constexpr std::uint8_t side = 32; // past the numbers of a box's edges
    PatchStorage scratch;
    std::span<PatchCorner> patch(storage.data(), corners.size());
    if (reachX > face.halfX + tolerance) {
        patch = clip(patch, {1, 0, face.halfX, side}, tolerance, scratch);
        patch = clip(patch, {-1, 0, face.halfX, side + 1}, tolerance, storage);
    }
    if (reachY > face.halfY + tolerance) {
        patch = clip(patch, {0, 1, face.halfY, side + 2}, tolerance, scratch);
        patch = clip(patch, {0, -1, face.halfY, side + 3}, tolerance, storage);
    }
    return patch;
}

/// Adds the corners of the patch between a face of one box and the face of the other that looks at it.
void addPatch(Manifold& manifold, const BoxPair& pair, bool faceIsOfA, int axis, Approach approach) {
    constexpr Vec3 origin;
    const PlacedBox a{pair.centre, pair.axes, pair.halfA};
    const PlacedBox b{origin, unitAxes, pair.halfB};
    const PlacedBox& other = faceIsOfA ? b : a;
    const Vec3 outward = faceIsOfA ? -manifold.normal : manifold.normal;
    const ReferenceFace face = referenceFace(faceIsOfA ? a : b, axis, outward);

    PatchStorage storage;
    const auto corners =
        faceToward(-transposeTimes(other.axes, outward), other.centre, other.axes, other.half);
    const std::span<PatchCorner> patch = clipToFace(corners, face, pair.slop, storage);
    if (approach == Approach::Clear && isSliver(patch, pair.slop))
        return;
    const double cosine = dot(face.axes.z, outward);
    const std::uint32_t faceId = ((faceIsOfA ? facesOfA : facesOfB) + face.number) << 16;
    for (const PatchCorner& corner : reduce(patch, pair.slop * tieShareOfSlop))
        manifold.points[manifold.count++] = {face.middle +
                                                 face.axes * Vec3{corner.x, corner.y, 0.5 * corner.z},
                                             corner.z * cosine, faceId | corner.id};
}

/// The middle of the edge along `axis` that lies farthest in `direction`, and the edge's number.
BoxCorner edgeToward(const Vec3& direction, int axis, const Vec3& half) {
    Vec3 middle = scaled(half, {signOf(direction.x), signOf(direction.y), signOf(direction.z)});
    middle[axis] = 0;
    const std::uint32_t corner = cornerToward(direction);
    return {middle, edgeBetween(corner, corner ^ 1U << axis)};
}

/// Adds the point where two edges cross, unless one of them ends before it.
void addCrossing(Manifold& manifold, const BoxPair& pair, const BoxAxis& axis) {
    const BoxCorner edgeA = edgeToward(-transposeTimes(pair.axes, axis.normal), axis.axisA, pair.halfA);
    const BoxCorner edgeB = edgeToward(axis.normal, axis.axisB, pair.halfB);
    const Vec3& alongA = pair.axes[axis.axisA];
    const Vec3& alongB = unitAxes[axis.axisB];
    const Vec3 middleA = pair.centre + pair.axes * edgeA.position;
    const Vec3 between = edgeB.position - middleA;
    const Vec3 common = cross(alongA, alongB);
    const Vec3 lever = cross(common, between) / lengthSquared(common);
    const double onA = dot(lever, alongB);
    const double onB = dot(lever, alongA);
    if (abs(onA) <= pair.halfA[axis.axisA] + pair.slop && abs(onB) <= pair.halfB[axis.axisB] + pair.slop)
        addPointOnA(manifold, middleA + alongA * onA, dot(-between, axis.normal),
                    crossedEdges << 16 | edgeA.number << 8 | edgeB.number);
}

void addBoxPoints(Manifold& manifold, const BoxPair& pair, const BoxAxis& axis) {
    if (axis.source != NormalSource::Edges) {
        const bool faceIsOfA = axis.source == NormalSource::FaceOfA;
        addPatch(manifold, pair, faceIsOfA, faceIsOfA ? axis.axisA : axis.axisB, axis.approach);
        return;
    }
    const Vec3 cosinesA = abs(transposeTimes(pair.axes, axis.normal));
    const Vec3 cosinesB = abs(axis.normal);
    if (largest(cosinesB) > nearlyFlat)
        addPatch(manifold, pair, false, largestAxis(cosinesB), axis.approach);
    else if (largest(cosinesA) > nearlyFlat)
        addPatch(manifold, pair, true, largestAxis(cosinesA), axis.approach);
    if (leastGap(manifold) > axis.gap + pair.slop) {
        // The patch missed the crossing, which then matters more.
        const int count = std::exchange(manifold.count, 0);
        addCrossing(manifold, pair, axis);
        manifold.count = manifold.count > 0 ? 1 : count;
    }
}

/// Replaces the points by those of a that will meet b, where they are now.
void usePointsOfArrival(Manifold& manifold, const BoxPair& pair, const BoxAxis& axis) {
    const Vec3 travel = pair.sweep * (axis.gap / -dot(pair.sweep, axis.normal));
    BoxPair arrived = pair;
    arrived.centre += travel;
    BoxAxis touching = axis;
    touching.gap = 0;
    manifold.count = 0;
    addBoxPoints(manifold, arrived, touching);
    for (ManifoldPoint& point : std::span(manifold.points).first(manifold.count)) {
        point.position -= travel + axis.normal * (0.5 * axis.gap);
        point.gap += axis.gap;
    }
}

/// The last resort: a point of a near b, with the gap of the axis.
void addNearestPoint(Manifold& manifold, const BoxPair& pair, const BoxAxis& axis) {
    const Vec3 onB = max(min(pair.centre, pair.halfB), -pair.halfB);
    const Vec3 onA = max(min(transposeTimes(pair.axes, onB - pair.centre), pair.halfA), -pair.halfA);
    addPointOnA(manifold, pair.centre + pair.axes * onA, axis.gap, nearestCorners << 16);
}

} // namespace

Manifold collidePair(const Box& a, const Pose& poseA, const Box& b, const Pose& poseB,
                     const CollisionQuery& query) {
    const Mat3 axesB = axesOf(poseB.rotation);
    const BoxPair pair{a.halfSize,
                       b.halfSize,
                       transposeTimes(axesB, poseA.position - poseB.position),
                       axesOf(inverse(poseB.rotation) * poseA.rotation),
                       transposeTimes(axesB, query.sweep),
                       max(query.slop, roundingSlop * largest(a.halfSize + b.halfSize +
                                                              abs(poseA.position - poseB.position)))};
    const BoxAxis axis = chooseAxis(pair, query.margin);
    Manifold manifold = apart(axis.separation);
    if (axis.separation > query.margin)
        return manifold;

    manifold.normal = axis.normal;
    manifold.source = axis.source;
    if (axis.approach != Approach::Passing)
        addBoxPoints(manifold, pair, axis);
    const bool closing = axis.approach == Approach::Closing;
    if (closing && axis.gap > 0 && leastGap(manifold) > axis.gap + pair.slop)
        usePointsOfArrival(manifold, pair, axis);
    if (manifold.count == 0 && (closing || axis.approach == Approach::Overlapping))
        addNearestPoint(manifold, pair, axis);

    manifold.separation = min(manifold.separation, leastGap(manifold));
    manifold.normal = axesB * axis.normal;
    for (ManifoldPoint& point : std::span(manifold.points).first(manifold.count))
        point.position = poseB.position + axesB * point.position;
    return manifold;
}

} // namespace ferretsim
