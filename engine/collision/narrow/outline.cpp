#include "collision/narrow/outline.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

/// The cosines of 0 to 4 sixteenths of a turn.
constexpr std::array<double, 5> rimCosines{1, 0.92387953251128674, 0.70710678118654752, 0.38268343236508977,
                                           0};

/// `reduce` takes the cube of the number of corners, so larger patches are thinned first.
constexpr std::size_t mostCornersToReduce = 8;

/// The rim's points turn with `toward`, but by no more than an eighth of a turn from the cylinder's own axes,
/// so that each stays near the material that its number had before.
void addRim(Outline& outline, const Convex& cylinder, const FlatFace& cap, const Vec3& toward,
            const PatchFrame& frame) {
    constexpr double leastTilt = 1e-12;
    const Vec3 local = transposeTimes(cylinder.axes, toward);
    Vec3 start = abs(local.x) >= abs(local.z) ? Vec3{local.x, 0, local.z} : Vec3{local.z, 0, -local.x};
    start = abs(start.x) > leastTilt ? normalized(start) * signOf(start.x) : Vec3{1, 0, 0};
    Vec3 u = cylinder.axes * start * cylinder.radiusOfCap(cap);
    Index number = cap.number * Index{Outline::rimPoints} + 2; // past the numbers of the side's ends
    for (int quarter = 0; quarter < 4; ++quarter) {
        const Vec3 v = cross(cap.normal, u);
        for (int i = 0; i < 4; ++i)
            outline.add(frame, cap.point + u * rimCosines[i] + v * rimCosines[4 - i], number++);
        u = v;
    }
    outline.isRim = true;
}

void addHullFace(Outline& outline, const Convex& shape, const FlatFace& face, const PatchFrame& frame) {
    const std::span<const Index> corners = shape.hull->cornersOf(shape.hull->faces[face.number]);
    const std::size_t stride = (corners.size() - 1) / (Outline::capacity - 2) + 1;
    std::size_t next = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        if (i == next || corners[i] == face.vertex)
            outline.add(frame, shape.place(shape.hull->vertices[corners[i]]), corners[i]);
        next += i == next ? stride : 0;
    }
}

/// Drops the corner that adds the least area, but never the first of the deepest.
std::span<PatchCorner> dropFlattestCorner(std::span<PatchCorner> patch, double tolerance) {
    double deepest = infinity;
    for (const PatchCorner& corner : patch)
        deepest = min(deepest, corner.z);
    bool hasDeepest = false;
    std::size_t flattest = 0;
    double leastArea = infinity;
    for (std::size_t i = 0; i < patch.size(); ++i) {
        if (!hasDeepest && patch[i].z <= deepest + tolerance) {
            hasDeepest = true;
            continue;
        }
        const double area = abs(doubleArea(patch[i > 0 ? i - 1 : patch.size() - 1], patch[i],
                                           patch[i + 1 < patch.size() ? i + 1 : 0]));
        if (area * clearlyLarger < leastArea) {
            leastArea = area;
            flattest = i;
        }
    }
    std::ranges::copy(patch.subspan(flattest + 1), &patch[flattest]);
    return patch.first(patch.size() - 1);
}

} // namespace

void addOutline(Outline& outline, const Convex& shape, const FlatFace& face, const Vec3& toward,
                const PatchFrame& frame) {
    outline.face = face.number;
    switch (shape.core) {
    case Convex::Core::Hull:
        addHullFace(outline, shape, face, frame);
        break;
    case Convex::Core::Cylinder:
    case Convex::Core::Round:
        addRim(outline, shape, face, toward, frame);
        break;
    case Convex::Core::Box:
        for (const BoxCorner& corner :
             faceToward(transposeTimes(shape.axes, face.normal), shape.origin, shape.axes, shape.half))
            outline.add(frame, corner.position, corner.number);
        break;
    default:
        for (int corner = 0; corner < 3; ++corner)
            outline.add(frame, shape.origin + shape.axes[corner], corner);
    }
}

void addIncidentOutline(Outline& outline, const Convex& shape, const Vertex& vertex, const FlatFace& face,
                        const PatchFrame& frame) {
    const Vec3 down = -frame.axes.z;
    if (shape.core == Convex::Core::Point) {
        outline.add(frame, vertex.position, 0);
    } else if (shape.core == Convex::Core::Segment || shape.showsSide(down)) {
        const Edge edge = shape.edgeToward(down, vertex);
        outline.add(frame, edge.from.position, edge.from.number);
        outline.add(frame, edge.to.position, edge.to.number);
    } else if (shape.core == Convex::Core::Round) {
        const bool isTop = dot(down, shape.axes.y) > 0;
        const FlatFace circle{isTop ? shape.axes.y : -shape.axes.y,
                              shape.place({0, shape.chain[vertex.number].y, 0}), isTop ? 1U : 0U,
                              vertex.number};
        addOutline(outline, shape, circle, down, frame);
    } else {
        addOutline(outline, shape, face, down, frame);
    }
}

std::span<PatchCorner> chooseCorners(std::span<PatchCorner> patch, const Outline& outline, double tolerance) {
    const auto isUncut = [](const PatchCorner& corner) { return corner.id < Outline::capacity; };
    if (outline.isRim && patch.size() == Outline::rimPoints && std::ranges::all_of(patch, isUncut)) {
        for (std::size_t i = 1; i < 4; ++i)
            patch[i] = patch[4 * i];
        return patch.first(4);
    }
    while (patch.size() > mostCornersToReduce)
        patch = dropFlattestCorner(patch, tolerance);
    return reduce(patch, tolerance);
}

} // namespace ferretsim
