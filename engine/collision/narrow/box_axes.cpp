#include "collision/narrow/box_axes.hpp"

#include "collision/narrow/box_features.hpp"
#include "collision/narrow/pairs.hpp"

namespace ferretsim {
namespace {

/// Axes 0 to 2 are the faces of b, 3 to 5 those of a, and 6 + 3·i + j is across edge i of b and edge j of a.
constexpr int firstFaceOfA = 3;
constexpr int firstEdges = 6;
constexpr int axisCount = 15;

/// Edges closer to parallel than this sine have no axis of their own: it would be mostly rounding.
constexpr double leastSine = 1e-6;

/// The boxes' shadows on an axis.
struct Shadows {
    double offset; ///< of a's centre from b's
    double reach;  ///< the offset at which they touch
    double travel; ///< what the sweep adds to the offset

    [[nodiscard]] double gap() const { return abs(offset) - reach; }
    [[nodiscard]] double closing() const { return offset < 0 ? travel : -travel; }
};

using AllShadows = std::array<Shadows, axisCount>;

/// Fills in the shadows and returns their largest gap, or stops at a gap beyond the margin.
double castShadows(const BoxPair& pair, double margin, AllShadows& shadows) {
    double separation = -infinity;
    const auto record = [&](int first, const Vec3& offset, const Vec3& reach, const Vec3& travel) {
        shadows[first] = {offset.x, reach.x, travel.x};
        shadows[first + 1] = {offset.y, reach.y, travel.y};
        shadows[first + 2] = {offset.z, reach.z, travel.z};
        separation = max(separation, largest(abs(offset) - reach));
        return separation > margin;
    };
    const Mat3 spread{abs(pair.axes.x), abs(pair.axes.y), abs(pair.axes.z)};
    if (record(0, pair.centre, pair.halfB + spread * pair.halfA, pair.sweep) ||
        record(firstFaceOfA, transposeTimes(pair.axes, pair.centre),
               pair.halfA + transposeTimes(spread, pair.halfB), transposeTimes(pair.axes, pair.sweep)))
        return separation;

    // The three axes across one edge of a. With e that edge, (unitᵢ × e)·v = (e × v)ᵢ.
    const auto recordEdge = [&](int j, const Vec3& edge, const Vec3& reachA) {
        const Vec3 e = abs(edge);
        const Vec3& h = pair.halfB;
        const Vec3 reach = reachA + Vec3{h.y * e.z + h.z * e.y, h.z * e.x + h.x * e.z, h.x * e.y + h.y * e.x};
        const Vec3 offset = cross(edge, pair.centre);
        const Vec3 travel = cross(edge, pair.sweep);
        const auto unit = [&](double sineSquared, double along, double touching, double moved) -> Shadows {
            if (sineSquared < square(leastSine))
                return {0, infinity, 0};
            const double k = 1 / sqrt(sineSquared);
            separation = max(separation, abs(along * k) - touching * k);
            return {along * k, touching * k, moved * k};
        };
        shadows[firstEdges + j] = unit(e.y * e.y + e.z * e.z, offset.x, reach.x, travel.x);
        shadows[firstEdges + 3 + j] = unit(e.z * e.z + e.x * e.x, offset.y, reach.y, travel.y);
        shadows[firstEdges + 6 + j] = unit(e.x * e.x + e.y * e.y, offset.z, reach.z, travel.z);
    };
    const Vec3& h = pair.halfA;
    recordEdge(0, pair.axes.x, spread.z * h.y + spread.y * h.z);
    recordEdge(1, pair.axes.y, spread.x * h.z + spread.z * h.x);
    recordEdge(2, pair.axes.z, spread.y * h.x + spread.x * h.y);
    return separation;
}

struct Candidate {
    int axis = 0;
    Approach approach = Approach::Overlapping;
    double merit =
        -infinity; ///< for a closing axis, the share of the sweep that it lasts; else its least room
};

Candidate bestCandidate(const AllShadows& shadows, double slop) {
    Candidate best;
    const auto consider = [&](int first, int end, double allowance) {
        for (int axis = first; axis < end; ++axis) {
            const double room = shadows[axis].gap() + allowance;
            Candidate candidate{axis, Approach::Overlapping, room};
            if (room >= 0) {
                const double closing = max(shadows[axis].closing(), 0.0);
                candidate = closing > room ? Candidate{axis, Approach::Closing, room / closing}
                                           : Candidate{axis, Approach::Clear, room - closing};
            }
            if (candidate.approach == best.approach ? candidate.merit > best.merit
                                                    : candidate.approach > best.approach)
                best = candidate;
        }
    };
    consider(0, firstFaceOfA, slop);
    consider(firstFaceOfA, firstEdges, slop * (1 - tieShareOfSlop));
    consider(firstEdges, axisCount, 0);
    return best;
}

/// Whether a has come out on the far side along some axis by this share of the sweep.
bool hasPassed(const AllShadows& shadows, double time, double slop) {
    bool passed = false;
    for (const Shadows& s : shadows)
        passed |= signOf(s.travel) * (s.offset + s.travel * time) > s.reach + slop;
    return passed;
}

} // namespace

BoxAxis chooseAxis(const BoxPair& pair, double margin) {
    AllShadows shadows;
    BoxAxis chosen;
    chosen.separation = castShadows(pair, margin, shadows);
    if (chosen.separation > margin)
        return chosen;

    const Candidate best = bestCandidate(shadows, pair.slop);
    const Shadows& along = shadows[best.axis];
    chosen.gap = along.gap();
    chosen.approach = best.approach;
    if (best.approach == Approach::Closing && chosen.gap > pair.slop &&
        hasPassed(shadows, chosen.gap / along.closing(), pair.slop))
        chosen.approach = Approach::Passing;

    if (best.axis < firstFaceOfA) {
        chosen.axisB = best.axis;
        chosen.normal[chosen.axisB] = 1;
    } else if (best.axis < firstEdges) {
        chosen.source = NormalSource::FaceOfA;
        chosen.axisA = best.axis - firstFaceOfA;
        chosen.normal = pair.axes[chosen.axisA];
    } else {
        chosen.source = NormalSource::Edges;
        chosen.axisA = (best.axis - firstEdges) % 3;
        chosen.axisB = (best.axis - firstEdges) / 3;
        Vec3 edgeB;
        edgeB[chosen.axisB] = 1;
        chosen.normal = normalized(cross(edgeB, pair.axes[chosen.axisA]));
    }
    chosen.normal *= signOf(along.offset);
    return chosen;
}

} // namespace ferretsim
