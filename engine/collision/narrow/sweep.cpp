#include "collision/narrow/sweep.hpp"

namespace ferretsim {
namespace {

/// After so many, the shapes are taken to hit.
constexpr int mostAdvances = 24;

/// Each advance aims this many slops deep, so that it gets past one slop in a few steps.
constexpr double aimedDepth = 1.25;

} // namespace

// The signed distance is a convex function of the time, and the gap on any one axis is a line under it. So
// this is Newton's method, which never steps over a hit.
Encounter followSweep(Convex a, const Convex& b, const NearestAxis& now, const Vec3& sweep, double slop) {
    const Vec3 start = a.origin;
    Encounter last{now, 0, true};
    for (int advance = 0; advance < mostAdvances; ++advance) {
        const double closing = -dot(sweep, last.axis.normal);
        const double time = min(last.time + (last.axis.gap + aimedDepth * slop) / closing, 1);
        a.origin = start + sweep * time;
        const NearestAxis next = nearestAxisOf(a, b, infinity, last.axis.normal, last.axis.witness);
        if (!(next.gap >= -slop))
            break;
        last = {next, time, next.gap + dot(sweep, next.normal) * (1 - time) < -slop};
        if (!last.hits)
            break;
    }
    return last;
}

} // namespace ferretsim
