#include "collision/narrow/difference.hpp"
#include "collision/narrow/scratch.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

/// Polyhedra need about five, and a cylinder's rim a few dozen.
constexpr int mostDistanceSteps = 100;

/// The point nearest the origin of a part of the simplex. The part always has the newest corner, since the
/// others could not get this near without it.
struct Foot {
    Vec3 position;
    double distanceSquared = infinity;
    int count = 0; ///< of the older corners
    int first = 0, second = 0;
    double firstWeight = 0, secondWeight = 0;
};

class Simplex {
public:
    /// Starts from a single corner.
    void start(const DifferencePoint& first) {
        points_.truncate(0);
        points_.add(first);
        foot_ = {first.position, lengthSquared(first.position)};
    }

    /// Starts from as much of a witness as still has the foot of the origin inside it.
    void resume(const Convex& a, const Convex& b, const Witness& witness) {
        for (int i = 0; i < witness.count; ++i)
            points_.add(differenceOf(a.vertex(witness.couples[i].ofA), b.vertex(witness.couples[i].ofB)));
        const DifferencePoint& newest = points_[witness.count - 1];
        if (witness.count == 1)
            return start(newest);
        const Foot foot =
            witness.count == 2 ? onSegment(newest.position, 0) : onTriangle(newest.position, 0, 1);
        if (!(foot.distanceSquared < infinity))
            return start(points_[0]);
        foot_ = foot;
        if (foot.count + 1 < witness.count)
            keep(foot, newest);
    }

    [[nodiscard]] const Foot& foot() const { return foot_; }
    [[nodiscard]] std::span<const DifferencePoint> points() const { return points_; }

    [[nodiscard]] Vec3 footOnA() const {
        const Vec3& newest = points_[foot_.count].onA;
        return newest + (points_[0].onA - newest) * foot_.firstWeight +
               (points_[std::min(foot_.count, 1)].onA - newest) * foot_.secondWeight;
    }

    [[nodiscard]] Witness witness() const {
        Witness witness{.count = foot_.count + 1};
        for (std::size_t i = 0; i < witness.couples.size(); ++i)
            witness.couples[i] = points_[std::min(i, points_.size() - 1)].couple;
        return witness;
    }

    /// Adds a corner and drops those that are no longer needed. Refuses if it gets no nearer.
    bool advance(const DifferencePoint& point) {
        const Vec3& p = point.position;
        const Foot foot = points_.size() == 1   ? onSegment(p, 0)
                          : points_.size() == 2 ? onTriangle(p, 0, 1)
                                                : onTetrahedron(p);
        // A larger part may be nearer by less than rounding, and yet give a better normal.
        if (!(foot.distanceSquared < foot_.distanceSquared) && foot.count <= foot_.count)
            return false;
        keep(foot, point);
        return true;
    }

private:
    void keep(const Foot& foot, const DifferencePoint& newest) {
        foot_ = foot;
        if (foot.first != 0)
            points_[0] = points_[foot.first];
        if (foot.second == 2)
            points_[1] = points_[2];
        points_.truncate(foot.count);
        points_.add(newest);
    }

    static Foot nearer(const Foot& a, const Foot& b) { return b.distanceSquared < a.distanceSquared ? b : a; }

    [[nodiscard]] Foot onSegment(const Vec3& p, int i) const {
        const Vec3 edge = points_[i].position - p;
        const double along = -dot(p, edge);
        if (along <= 0)
            return {p, lengthSquared(p)};
        const double k = 1 / lengthSquared(edge);
        if (along * k > 1)
            return {};
        // Unlike p + t·edge, this is across the edge however short it is.
        const Vec3 foot = cross(edge, cross(p, edge)) * k;
        return {foot, lengthSquared(foot), 1, i, 0, along * k};
    }

    /// Takes i < j.
    [[nodiscard]] Foot onTriangle(const Vec3& p, int i, int j) const {
        const Vec3 u = points_[i].position - p;
        const Vec3 v = points_[j].position - p;
        const Vec3 normal = cross(u, v);
        const Vec3 lever = cross(normal, p);
        const double weightU = -dot(lever, v); // times the square of the normal
        const double weightV = dot(lever, u);
        if (weightU <= 0)
            return weightV <= 0 ? nearer(onSegment(p, i), onSegment(p, j)) : onSegment(p, j);
        if (weightV <= 0)
            return onSegment(p, i);
        const double k = 1 / lengthSquared(normal);
        if ((weightU + weightV) * k > 1)
            return nearer(onSegment(p, i), onSegment(p, j));
        const Vec3 foot = normal * (dot(normal, p) * k);
        return {foot, lengthSquared(foot), 2, i, j, weightU * k, weightV * k};
    }

    [[nodiscard]] Foot onTetrahedron(const Vec3& p) const {
        const Vec3 u = points_[0].position - p;
        const Vec3 v = points_[1].position - p;
        const Vec3 w = points_[2].position - p;
        const Vec3 vw = cross(v, w);
        const double volume = dot(u, vw);
        const Vec3 weights = Vec3{dot(p, vw), dot(p, cross(w, u)), dot(p, cross(u, v))} * -signOf(volume);
        if (smallest(weights) > 0 && weights.x + weights.y + weights.z <= abs(volume))
            return {{}, 0, 3};
        Foot foot;
        if (weights.x <= 0)
            foot = onTriangle(p, 1, 2);
        if (weights.y <= 0)
            foot = nearer(foot, onTriangle(p, 0, 2));
        if (weights.z <= 0)
            foot = nearer(foot, onTriangle(p, 0, 1));
        return foot;
    }

    Scratch<DifferencePoint, 4> points_;
    Foot foot_;
};

Vec3 firstAxis(const Convex& a, const Convex& b, const Vec3& hint) {
    const Vec3 axis = lengthSquared(hint) > 0 ? hint : a.middle() - b.middle();
    return lengthSquared(axis) > 0 ? axis * (1 / length(axis)) : Vec3{0, 1, 0};
}

/// Shapes that overlap a little have the origin just behind their witness. With a point from well inside the
/// difference that makes a tetrahedron round it, from which one probe proves the depth.
void encloseIfBehind(const Convex& a, const Convex& b, Simplex& simplex) {
    const Foot& foot = simplex.foot();
    if (foot.count < 2 || !(a.isSolid() || b.isSolid()))
        return;
    const DifferencePoint inside = differenceOf({a.middle()}, {b.middle()});
    if (dot(inside.position, foot.position) < 0)
        simplex.advance(inside);
}

} // namespace

NearestAxis searchDistance(const Convex& a, const Convex& b, double margin, const Vec3& hint,
                           const Witness& witness) {
    NearestAxis best;
    Simplex simplex;
    if (witness.count > 0) {
        simplex.resume(a, b, witness);
        encloseIfBehind(a, b, simplex);
    } else {
        best.normal = firstAxis(a, b, hint);
        const DifferencePoint first = lowestAlong(a, b, best.normal);
        best.gap = dot(first.position, best.normal);
        if (best.gap > margin)
            return best;
        simplex.start(first);
    }

    const double precision = precisionOf(a, b);
    for (int step = 0; step < mostDistanceSteps; ++step) {
        const double distance = sqrt(simplex.foot().distanceSquared);
        if (!(distance > precision))
            return searchDepth(a, b, simplex.points(), best);
        const DifferencePoint point =
            lowestAlong(a, b, simplex.foot().position); // need not wait for the root
        const Vec3 normal = simplex.foot().position * (1 / distance);
        const double gap = dot(point.position, normal);
        const bool arrived = distance - gap <= precision;
        if (gap > best.gap || arrived) {
            best.gap = gap;
            best.normal = normal;
        }
        if (arrived && gap > 0 && a.hasVertices() && b.hasVertices())
            best.witness = simplex.witness();
        if (gap > margin)
            return best;
        if (arrived || !simplex.advance(point))
            break;
    }
    if (best.gap <= 0)
        return searchDepth(a, b, simplex.points(), best);
    best.onA = simplex.footOnA();
    return best;
}

} // namespace ferretsim
