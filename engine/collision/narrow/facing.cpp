#include "collision/narrow/facing.hpp"

#include "collision/narrow/outline.hpp"
#include "collision/narrow/pairs.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

/// An outline that is being cut down to what lies over a face.
class Clipper {
public:
    /// Works on the outline's own corners until the first cut.
    Clipper(Outline& outline, double tolerance) : patch_(outline.corners), tolerance_(tolerance) {}

    [[nodiscard]] std::span<PatchCorner> patch() const { return patch_; }

    void keepInside(const Outline& polygon) {
        const auto& corners = polygon.corners;
        const std::size_t count = corners.size();
        const double turn = signOf(doubleArea(corners[0], corners[count / 3], corners[2 * count / 3]));
        for (std::size_t i = 0; i < count && !patch_.empty(); ++i) {
            const PatchCorner& from = corners[i];
            const PatchCorner& to = corners[i + 1 < count ? i + 1 : 0];
            cut((to.y - from.y) * turn, (from.x - to.x) * turn, from.x, from.y, i);
        }
    }

    /// Cuts along the tangent under the farthest corner, again and again. The circle is about the origin.
    void keepInside(double radius) {
        if (patch_.size() == 2) {
            keepChord(radius);
            return;
        }
        const auto reach = [](const PatchCorner& p) { return sqrt(square(p.x) + square(p.y)); };
        const auto isNearer = [&](const PatchCorner& p, const PatchCorner& q) {
            return max(reach(p) - radius, 0) * clearlyLarger < reach(q) - radius;
        };
        for (std::size_t i = 0; i < Outline::rimPoints && !patch_.empty(); ++i) {
            const PatchCorner farthest = *std::ranges::max_element(patch_, isNearer);
            if (reach(farthest) <= radius + tolerance_)
                return;
            const double k = radius / reach(farthest);
            cut(farthest.x, farthest.y, farthest.x * k, farthest.y * k, i);
        }
        drawInto(radius);
    }

private:
    /// A cut adds one corner to a convex patch, and at worst doubles one that rounding has dented.
    static constexpr std::size_t room = 4 * Outline::capacity;

    /// Moves the corners that are still outside the circle onto it, toward the middle of the patch.
    void drawInto(double radius) {
        Vec3 middle;
        for (const PatchCorner& corner : patch_)
            middle += Vec3{corner.x, corner.y, corner.z} / static_cast<double>(patch_.size());
        const double spare = square(radius) - square(middle.x) - square(middle.y);
        if (!(spare > 0))
            patch_ = {};
        for (PatchCorner& corner : patch_) {
            const Vec3 spoke = Vec3{corner.x, corner.y, corner.z} - middle;
            const double along = spoke.x * middle.x + spoke.y * middle.y;
            const double share =
                spare / (along + sqrt(square(along) + spare * (square(spoke.x) + square(spoke.y))));
            const Vec3 p = middle + spoke * min(share, 1);
            corner = {p.x, p.y, p.z, corner.id, corner.edge};
        }
    }

    void keepChord(double radius) {
        const Vec3 from{patch_[0].x, patch_[0].y, 0};
        const Vec3 span = Vec3{patch_[1].x, patch_[1].y, 0} - from;
        const Vec3 along = length(span) > tolerance_ ? normalized(span) : Vec3{1, 0, 0};
        const double aside = lengthSquared(across(from, along));
        const Vec3 end = along * sqrt(max(square(radius) - aside, 0));
        if (aside > square(radius + tolerance_))
            patch_ = {};
        cut(along.x, along.y, end.x, end.y, 0);
        cut(-along.x, -along.y, -end.x, -end.y, 1);
    }

    /// Keeps what is behind the line through (x, y) with this outward normal, of any length.
    void cut(double normalX, double normalY, double x, double y, std::size_t number) {
        const PatchSide side{normalX, normalY, normalX * x + normalY * y,
                             static_cast<std::uint8_t>(Outline::capacity + number)};
        double farthest = -infinity;
        for (const PatchCorner& corner : patch_)
            farthest = max(farthest, normalX * corner.x + normalY * corner.y);
        if (farthest <= side.offset || patch_.size() >= room / 2)
            return;
        const bool isSegment = patch_.size() == 2;
        current_ = 1 - current_;
        patch_ = clip(patch_, side, tolerance_ * sqrt(square(normalX) + square(normalY)), stores_[current_]);
        if (isSegment && patch_.size() == 3) { // it crosses the line there and back
            patch_[0].edge = patch_[1].edge = 0;
            patch_ = patch_.first(2);
        }
    }

    std::array<std::array<PatchCorner, room>, 2> stores_;
    std::size_t current_ = 0;
    std::span<PatchCorner> patch_;
    double tolerance_;
};

void clipToReference(Clipper& clipper, const Facing& reference, const Facing& incident,
                     const PatchFrame& frame) {
    // A polygon in the rim would cut too much from a line, or from something small that stands near the edge.
    const Convex& shape = reference.shape;
    const bool isLine = clipper.patch().size() <= 2;
    const double radius = shape.isCurved() ? shape.radiusOfCap(reference.face) : 0;
    if (radius > 0 && (isLine || incident.shape.size < 0.5 * radius)) {
        clipper.keepInside(radius * dot(reference.face.normal, frame.axes.z));
        return;
    }
    Outline sides;
    addOutline(sides, shape, reference.face, -incident.face.normal, frame);
    clipper.keepInside(sides);
}

} // namespace

bool addFacePoints(Manifold& manifold, const Facing& reference, const Facing& incident, bool referenceIsA,
                   double slop) {
    const PatchFrame frame(reference.face.point, referenceIsA ? -manifold.normal : manifold.normal);
    Outline outline;
    addIncidentOutline(outline, incident.shape, incident.vertex, incident.face, frame);
    Clipper clipper(outline, slop);
    clipToReference(clipper, reference, incident, frame);

    // The face is tilted in the frame if the normal is not its own.
    const Vec3 tilt = transposeTimes(frame.axes, reference.face.normal);
    const double slopeX = -tilt.x / tilt.z;
    const double slopeY = -tilt.y / tilt.z;
    const auto heightOfFace = [&](const PatchCorner& p) { return slopeX * p.x + slopeY * p.y; };
    for (PatchCorner& corner : clipper.patch())
        corner.z -= heightOfFace(corner) + incident.shape.rounding;

    const bool isWide = !isSliver(clipper.patch(), slop);
    const std::uint32_t faceId = 2 * reference.face.number + (referenceIsA ? 1 : 0);
    for (const PatchCorner& corner : chooseCorners(clipper.patch(), outline, slop * tieShareOfSlop)) {
        const std::uint32_t id = corner.id < Outline::capacity
                                     ? mixIds(faceId, outline.vertices[corner.id])
                                     : mixIds(mixIds(faceId, outline.face), corner.id);
        const Vec3 middle{corner.x, corner.y, heightOfFace(corner) + 0.5 * corner.z};
        manifold.points[manifold.count++] = {frame.origin + frame.axes * middle, corner.z, id};
    }
    return isWide;
}

void addParallelPoints(Manifold& manifold, const Convex& a, const Edge& edgeA, const Convex& b,
                       const Edge& edgeB, double slop) {
    constexpr double nearlyParallel = 0.2; // a sine
    const Vec3& normal = manifold.normal;
    const double lengthA = length(edgeA.span());
    const double lengthB = length(edgeB.span());
    if (!(min(lengthA, lengthB) > 0))
        return;
    const Vec3 u = edgeA.span() * (1 / lengthA);
    const Vec3 v = edgeB.span() * (1 / lengthB);
    if (lengthSquared(cross(u, v)) > square(nearlyParallel) || abs(dot(u, normal)) > nearlyParallel)
        return;
    const double from = dot(edgeB.from.position - edgeA.from.position, u);
    const double to = dot(edgeB.to.position - edgeA.from.position, u);
    const std::array ends{max(min(from, to), 0), min(max(from, to), lengthA)};
    if (ends[1] - ends[0] <= slop)
        return;

    const double rounding = a.rounding + b.rounding;
    const double radius = a.radiusToward(-normal) + b.radiusToward(normal);
    const std::uint32_t id =
        mixIds(mixIds(edgeA.from.number, edgeA.to.number), mixIds(edgeB.from.number, edgeB.to.number));
    for (std::uint32_t end = 0; end < 2; ++end) {
        const Vec3 onA = edgeA.from.position + u * ends[end];
        const Vec3 offset = onA - edgeB.from.position;
        const Vec3 between = offset - v * max(min(dot(offset, v), lengthB), 0);
        const double aside = lengthSquared(across(between, normal));
        // Round sides that are a little askew still meet, a little later.
        const double centres = dot(between, normal) - rounding + radius;
        if (aside > square(slop + nearlyParallel * radius))
            continue;
        const double gap = (radius > 0 && centres > 0 ? sqrt(square(centres) + aside) : centres) - radius;
        addPointOnA(manifold, onA - normal * a.rounding, gap, mixIds(id, end));
    }
}

} // namespace ferretsim
