#include "dynamics/constraints/curvature.hpp"

#include <utility>

namespace ferretsim {
namespace {

/// The lowest point of a round rim does not turn with it, but runs along the rim. At the angle φ from
/// there, the rim is at the height −A·cos φ + B·t·sin φ after a time t, whose least is −√(A² + B²·t²).
/// Returns what that takes from the gap's second derivative, or 0 if the point is not the rim's lowest. Spin
/// about the axis changes nothing however long it lasts, so its part in B is taken at t = 0.
double rimSag(const ContactEnd& end, const Vec3& arm, const Vec3& up, const Vec3& spin, double seconds) {
    constexpr double nearlyAll = 0.98;
    const Vec3& axis = end.axis;
    const Vec3 spoke = across(arm - end.hub, axis);
    const double radius = end.isLathe() ? length(spoke) : std::get<Cylinder>(*end.turned).radius;
    const double depth = -dot(spoke, up);
    if (!(depth > nearlyAll * radius * length(across(up, axis))))
        return 0;
    const double axial = dot(spin, axis);
    const double tilting = dot(cross(spin, cross(axis, spoke)), up) - axial * depth;
    return axial * (axial * depth + 2 * tilting) +
           2 * square(tilting) / (sqrt(square(depth) + square(tilting * seconds)) + depth);
}

/// Whether the normal is that of a lathe's bore, and so swings round its axis as the other shape does.
bool isBore(const ContactEnd& end, double turnsWith, const Vec3& outward) {
    constexpr double capSine = 1e-6;
    return turnsWith == 1 && end.isLathe() && lengthSquared(across(outward, end.axis)) > square(capSine);
}

/// The relative velocity at a point p is u = va + ωa×(p − xa) − vb − ωb×(p − xb), so in a drift
/// u′ = ωa×(p′ − va) + ωa′×(p − xa) less the same of b, and the gap's second derivative is n′·u + n·u′. The
/// point follows the centre of curvature (or the corner) of the body that does not own the normal.
class ContactDrift {
public:
    struct AtPoint {
        double gap = 0; ///< its second derivative
        Vec3 rate;      ///< u′
    };

    ContactDrift(const ContactPatch<double>& patch, const ContactEnd& a, const ContactEnd& b)
        : patch_(patch), a_(a.node), b_(b.node), followsCentres_(1.0 - patch.turnsWithA - patch.turnsWithB),
          turning_(cross(a_.velocity.angular * patch.turnsWithA + b_.velocity.angular * patch.turnsWithB,
                         patch.normal)),
          bore_(isBore(a, patch.turnsWithA, patch.normal)   ? &a
                : isBore(b, patch.turnsWithB, patch.normal) ? &b
                                                            : nullptr),
          // Each point of a cone has a radius of its own, so on a flat face they count as rims.
          radiusA_(a.isLathe() && patch.turnsWithB == 1 && bore_ == nullptr ? 0 : patch.radiusA),
          radiusB_(b.isLathe() && patch.turnsWithA == 1 && bore_ == nullptr ? 0 : patch.radiusB) {}

    [[nodiscard]] AtPoint at(const Vec3& arm, double gap) const {
        const Twist<double>& a = a_.velocity;
        const Twist<double>& b = b_.velocity;
        const Vec3& n = patch_.normal;
        const Vec3 pointA = a.linear + cross(a.angular, arm);
        const Vec3 pointB = b.linear + cross(b.angular, arm + patch_.spacing);
        const double depthA = radiusA_ + gap * 0.5;
        const double depthB = radiusB_ + gap * 0.5;
        const Vec3 centreA = pointA + cross(a.angular, n) * depthA;
        const Vec3 centreB = pointB - cross(b.angular, n) * depthB;
        Vec3 normalRate = turning_;
        if (bore_ != nullptr)
            normalRate += swingAt(arm + n * (patch_.turnsWithA == 1 ? -depthB : depthA));
        else if (!isLinear())
            normalRate +=
                across(centreA - centreB, n) * (followsCentres_ / max(depthA + depthB, patch_.size * 0.1));
        const Vec3 pointRate = (centreA - normalRate * depthA) * (1.0 - patch_.turnsWithA) +
                               (centreB + normalRate * depthB) * patch_.turnsWithA;
        const Vec3 rate = cross(a.angular, pointRate - a.linear) - cross(b.angular, pointRate - b.linear) +
                          cross(a_.wobble, arm) - cross(b_.wobble, arm + patch_.spacing);
        return {dot(normalRate, pointA - pointB) + dot(n, rate), rate};
    }

    /// Where the normal turns with the bodies, that is linear in the arm and the gap, with these slopes.
    [[nodiscard]] bool isLinear() const { return followsCentres_ == 0 && bore_ == nullptr; }

    [[nodiscard]] bool isRoundA() const { return radiusA_ > 0; }
    [[nodiscard]] bool isRoundB() const { return radiusB_ > 0; }

    [[nodiscard]] std::pair<Vec3, double> slopes() const {
        const double share = patch_.turnsWithA;
        const Vec3 spin = a_.velocity.angular - b_.velocity.angular;
        const Vec3 sweep = cross(patch_.normal, spin);
        const Vec3 followed = a_.velocity.angular - spin * share;
        return {cross(sweep, followed) + cross(patch_.normal, a_.wobble - b_.wobble) + cross(turning_, spin),
                lengthSquared(sweep) * -(square(share) + square(1 - share)) / 2};
    }

private:
    /// The rate of a bore's normal, from the other shape's centre of curvature as seen from a's centre of
    /// mass.
    [[nodiscard]] Vec3 swingAt(const Vec3& centre) const {
        const bool ofA = patch_.turnsWithA == 1;
        const Vec3 velocity = a_.velocity.linear + cross(a_.velocity.angular, centre) - b_.velocity.linear -
                              cross(b_.velocity.angular, centre + patch_.spacing);
        const Vec3 spoke = across(centre + (ofA ? Vec3{} : patch_.spacing) - bore_->hub, bore_->axis);
        const double swing =
            dot(cross(spoke, velocity), bore_->axis) / max(lengthSquared(spoke), square(patch_.size * 0.1));
        return cross(bore_->axis, patch_.normal) * (ofA ? -swing : swing);
    }

    const ContactPatch<double>& patch_;
    const Node& a_;
    const Node& b_;
    double followsCentres_;
    Vec3 turning_; ///< of the normal, by the bodies' own turning
    const ContactEnd* bore_;
    double radiusA_, radiusB_;
};

} // namespace

ContactCurvature curvatureOf(const ContactGeometry<double>& geometry, const Contact& contact,
                             const ContactEnd& endA, const ContactEnd& endB, double seconds) {
    const ContactPatch<double>& patch = contact.patch;
    const PerPoint<double>& gaps = contact.load.gaps;
    const ContactFrame<double>& frame = geometry.frame;
    const ContactDrift drift(patch, endA, endB);
    const double nearest = min(min(gaps[0], gaps[1]), min(gaps[2], gaps[3]));
    const ContactDrift::AtPoint centre = drift.at(frame.armA, nearest);
    ContactCurvature curvature{{centre.gap}, dot(centre.rate, frame.t1), dot(centre.rate, frame.t2)};
    if (geometry.pointCount > 1 && drift.isLinear()) {
        const auto [forArm, forGap] = drift.slopes();
        for (int i = 0; i < geometry.pointCount; ++i)
            curvature.gaps[i] =
                centre.gap + dot(forArm, patch.arms[i] - frame.armA) + forGap * (gaps[i] - nearest);
    } else if (geometry.pointCount > 1) {
        for (int i = 0; i < geometry.pointCount; ++i)
            curvature.gaps[i] = drift.at(patch.arms[i], gaps[i]).gap;
    }

    const Vec3& n = frame.n;
    const auto spin = [&] { return endA.node.velocity.angular - endB.node.velocity.angular; };
    if (endA.turned != nullptr && !drift.isRoundA() && patch.turnsWithA < 1)
        for (int i = 0; i < geometry.pointCount; ++i)
            curvature.gaps[i] -= rimSag(endA, patch.arms[i] + n * (gaps[i] / 2), n, spin(), seconds);
    if (endB.turned != nullptr && !drift.isRoundB() && patch.turnsWithB < 1)
        for (int i = 0; i < geometry.pointCount; ++i)
            curvature.gaps[i] -=
                rimSag(endB, patch.arms[i] + patch.spacing - n * (gaps[i] / 2), -n, -spin(), seconds);
    return curvature;
}

} // namespace ferretsim
