#include "geometry/displacement.hpp"

#include "geometry/facets.hpp"
#include "geometry/hull.hpp"
#include "geometry/solid.hpp"
#include "math/elementary.hpp"

#include <algorithm>
#include <numbers>
#include <utility>

namespace ferretsim {
namespace {

/// Sums the tetrahedra between the wet part of each facet and a point of the water's surface. The cut itself
/// is in one plane with that point, and so adds nothing.
class WetFacets {
public:
    /// `middle` is anywhere near the solid, which keeps rounding small.
    WetFacets(const Plane& water, const Vec3& middle)
        : up_(water.normal), apex_(middle + up_ * (water.offset - dot(up_, middle))) {}

    void add(const Vec3& first, const Vec3& second, const Vec3& third) {
        const std::array corners{first - apex_, second - apex_, third - apex_};
        const std::array heights{dot(up_, corners[0]), dot(up_, corners[1]), dot(up_, corners[2])};
        const auto wet = std::ranges::count_if(heights, [](double height) { return height < 0; });
        if (wet == 3)
            addWet(corners[0], corners[1], corners[2]);
        if (wet == 0 || wet == 3)
            return;
        std::size_t lone = 0;
        while ((heights[lone] < 0) != (wet == 1))
            ++lone;
        const auto crossing = [&](std::size_t other) {
            return corners[lone] +
                   (corners[other] - corners[lone]) * (heights[lone] / (heights[lone] - heights[other]));
        };
        const std::size_t next = (lone + 1) % 3;
        const std::size_t last = (lone + 2) % 3;
        const Vec3 leaving = crossing(next);
        const Vec3 returning = crossing(last);
        if (wet == 1) {
            addWet(corners[lone], leaving, returning);
        } else {
            addWet(leaving, corners[next], corners[last]);
            addWet(leaving, corners[last], returning);
        }
    }

    [[nodiscard]] Displacement total() const {
        const double volume = sixVolumes_ / 6;
        return {volume, moments_ * (1.0 / 24) + apex_ * volume, max(-dot(twoAreas_, up_) / 2, 0)};
    }

private:
    void addWet(const Vec3& a, const Vec3& b, const Vec3& c) {
        const Vec3 twoAreas = cross(b - a, c - a);
        const double sixVolumes = dot(a, twoAreas);
        twoAreas_ += twoAreas;
        sixVolumes_ += sixVolumes;
        moments_ += (a + b + c) * sixVolumes;
    }

    Vec3 up_;
    Vec3 apex_;
    double sixVolumes_ = 0;
    Vec3 moments_;
    Vec3 twoAreas_; ///< the cut closes the wet surface, so its area vector is the opposite of theirs
};

template <class Faceted>
Displacement displacementOfFacets(const Faceted& solid, const Vec3& middle, const Plane& water) {
    WetFacets sum(water, middle);
    for (const auto& [a, b, c] : solid.triangles)
        sum.add(solid.vertices[a], solid.vertices[b], solid.vertices[c]);
    return sum.total();
}

struct QuadraturePoint {
    double place = 0; ///< from −1 to 1
    double weight = 0;
};

/// Simpson's rule is exact for whole discs, whose moments are cubic in y.
constexpr std::array<QuadraturePoint, 3> wholeDiscRule{{{-1, 1.0 / 3}, {0, 4.0 / 3}, {1, 1.0 / 3}}};

/// Gauss's rule in t, for the place (3t − t³)/2. Where the water grazes a disc, the wet area grows with the
/// power 3/2 of the distance, and that is smooth in t.
constexpr auto cutDiscRule = [] {
    constexpr int order = 20;
    const auto legendre = [](double t) { // of that order and of the one before
        std::pair<double, double> values{t, 1};
        for (int n = 2; n <= order; ++n)
            values = {((2 * n - 1) * t * values.first - (n - 1) * values.second) / n, values.first};
        return values;
    };
    std::array<QuadraturePoint, order> rule;
    std::size_t found = 0;
    constexpr double bracket = 1.0 / 64; // less than the least distance between two roots
    for (int i = -64; i < 64; ++i) {
        double t = i * bracket;
        const bool isPositive = legendre(t).first > 0;
        if ((legendre(t + bracket).first > 0) == isPositive)
            continue;
        double step = bracket;
        for (int halving = 0; halving < 50; ++halving) {
            step /= 2;
            t += (legendre(t + step).first > 0) == isPositive ? step : 0;
        }
        const double gaussWeight = 2 * (1 - t * t) / square(order * legendre(t).second);
        rule[found++] = {t * (3 - t * t) / 2, gaussWeight * 1.5 * (1 - t * t)};
    }
    return rule;
}();

/// Sums a solid of revolution as discs across its axis. Downwards they count against it, as a hollow.
class WetDiscs {
public:
    explicit WetDiscs(const Plane& water)
        : water_(water), lean_(sqrt(square(water.normal.x) + square(water.normal.z))) {
        // Radians. At less, the discs that are cut lie too close together to be told apart.
        constexpr double leastLean = 1e-8;
        lean_ = lean_ < leastLean ? 0 : lean_;
    }

    void addFrustum(const ProfilePoint& from, const ProfilePoint& to) {
        if (from.y == to.y || from.radius + to.radius == 0)
            return;
        const auto grazing = [&](double side) {
            const double before = depthAt(from.y) + side * lean_ * from.radius;
            const double after = depthAt(to.y) + side * lean_ * to.radius;
            return before == after ? from.y : from.y + (to.y - from.y) * (before / (before - after));
        };
        const double slope = (to.radius - from.radius) / (to.y - from.y);
        add(from.y, to.y, {grazing(-1), grazing(1)},
            [&](double y) { return max(from.radius + slope * (y - from.y), 0); });
    }

    /// The part between two heights of a ball that is centred on the axis.
    void addBall(double centre, double radius, double from, double to) {
        const double depth = depthAt(centre);
        const double middle = centre + depth * water_.normal.y;
        const double half = sqrt(max(square(radius) - square(depth), 0)) * lean_;
        add(from, to, {middle - half, middle + half},
            [&](double y) { return sqrt(max(square(radius) - square(y - centre), 0)); });
    }

    [[nodiscard]] Displacement total() const {
        const Vec3 uphill = Vec3{water_.normal.x, 0, water_.normal.z} * inverseOrZero(lean_);
        return {volume_, uphill * sideMoment_ + Vec3{0, axialMoment_, 0}, max(waterplane_, 0)};
    }

private:
    /// Of a point of the axis.
    [[nodiscard]] double depthAt(double y) const { return water_.offset - water_.normal.y * y; }

    /// Between the heights at which the water grazes a disc, all are dry, all are wet or all are cut.
    template <class RadiusAt>
    void add(double from, double to, const std::array<double, 2>& grazings, const RadiusAt& radiusAt) {
        const double sign = to > from ? 1 : -1;
        const double low = min(from, to);
        const double high = max(from, to);
        const std::array ends{low, std::clamp(min(grazings[0], grazings[1]), low, high),
                              std::clamp(max(grazings[0], grazings[1]), low, high), high};
        if (lean_ == 0 && low <= grazings[0] && grazings[0] < high)
            waterplane_ += sign * std::numbers::pi * square(radiusAt(grazings[0]));
        for (std::size_t i = 1; i < ends.size(); ++i) {
            const double middle = (ends[i - 1] + ends[i]) / 2;
            const double half = (ends[i] - ends[i - 1]) / 2;
            const double rim = lean_ * radiusAt(middle);
            if (half == 0 || depthAt(middle) <= -rim)
                continue;
            const bool isWhole = depthAt(middle) >= rim;
            using Rule = std::span<const QuadraturePoint>;
            for (const auto& [place, weight] : isWhole ? Rule(wholeDiscRule) : Rule(cutDiscRule)) {
                const double y = middle + half * place;
                addDisc(y, radiusAt(y), sign * half * weight, isWhole);
            }
        }
    }

    void addDisc(double y, double radius, double thickness, bool isWhole) {
        double area = std::numbers::pi * square(radius);
        if (!isWhole) {
            const double waterline = std::clamp(depthAt(y) / lean_, -radius, radius);
            const double halfChord = sqrt((radius - waterline) * (radius + waterline));
            area = square(radius) * portable::atan2(halfChord, -waterline) + waterline * halfChord;
            sideMoment_ -= 2.0 / 3 * square(halfChord) * halfChord * thickness;
            waterplane_ += 2 * halfChord * thickness / lean_;
        }
        volume_ += area * thickness;
        axialMoment_ += area * thickness * y;
    }

    Plane water_;
    double lean_; ///< the sine of the angle between the axis and the water's normal
    double volume_ = 0;
    double axialMoment_ = 0;
    double sideMoment_ = 0;
    double waterplane_ = 0;
};

Displacement displacementOf(const OneOf<Plane, Mesh, Triangle> auto& /*sheet*/, const Plane& /*water*/) {
    return {};
}

Heights heightsAround(double half) {
    return {-half, half};
}

Heights heightsOf(const Sphere& sphere, const Vec3& /*direction*/) {
    return heightsAround(sphere.radius);
}

Heights heightsOf(const Box& box, const Vec3& direction) {
    return heightsAround(dot(abs(direction), box.halfSize));
}

Heights heightsOf(const Capsule& capsule, const Vec3& direction) {
    return heightsAround(abs(direction.y) * capsule.halfLength + capsule.radius);
}

Heights heightsOf(const Cylinder& cylinder, const Vec3& direction) {
    return heightsAround(abs(direction.y) * cylinder.halfLength +
                         sqrt(square(direction.x) + square(direction.z)) * cylinder.radius);
}

Heights heightsOfPoints(std::span<const Vec3> points, const Vec3& direction) {
    Heights heights;
    for (const Vec3& vertex : points)
        heights = {min(heights.low, dot(vertex, direction)), max(heights.high, dot(vertex, direction))};
    return heights;
}

Heights heightsOf(const Hull& hull, const Vec3& direction) {
    return heightsOfPoints(hull->vertices, direction);
}

Heights heightsOf(const Solid& solid, const Vec3& direction) {
    return heightsOfPoints(solid->surface->vertices, direction);
}

Heights heightsOf(const OneOf<Plane, Mesh, Triangle> auto& /*sheet*/, const Vec3& /*direction*/) {
    return {};
}

} // namespace

Displacement displacementOf(const Sphere& sphere, const Plane& water) {
    const double radius = sphere.radius;
    const double draught = std::clamp(water.offset + radius, 0.0, 2 * radius);
    const double cutSquared = draught * (2 * radius - draught);
    return {std::numbers::pi * square(draught) * (radius - draught / 3),
            water.normal * (-std::numbers::pi / 4 * square(cutSquared)), std::numbers::pi * cutSquared};
}

// Mostly the water cuts four parallel edges. The wet part is then a prism whose height is linear over its
// base.
Displacement displacementOf(const Box& box, const Plane& water) {
    const Vec3& half = box.halfSize;
    const Vec3 rises = scaled(abs(water.normal), half);
    const int axis = rises.x == largest(rises) ? 0 : rises.y == largest(rises) ? 1 : 2;
    const int u = (axis + 1) % 3;
    const int v = (axis + 2) % 3;
    if (abs(water.offset) + rises[u] + rises[v] > rises[axis]) {
        WetFacets sum(water, {});
        for (const Triangle& facet : facetsOf(box))
            sum.add(facet.vertices[0], facet.vertices[1], facet.vertices[2]);
        return sum.total();
    }
    const double perRise = 1 / abs(water.normal[axis]);
    const double base = 4 * half[u] * half[v];
    const double waterline = water.offset * perRise;
    const double riseU = water.normal[u] * half[u] * perRise;
    const double riseV = water.normal[v] * half[v] * perRise;
    Vec3 moment;
    moment[u] = -riseU * half[u] / 3;
    moment[v] = -riseV * half[v] / 3;
    moment[axis] = (square(waterline) - square(half[axis]) + (square(riseU) + square(riseV)) / 3) *
                   (water.normal[axis] > 0 ? 0.5 : -0.5);
    return {base * (half[axis] + waterline), moment * base, base * perRise};
}

Displacement displacementOf(const Capsule& capsule, const Plane& water) {
    const auto [radius, half] = capsule;
    WetDiscs sum(water);
    sum.addBall(-half, radius, -half - radius, -half);
    sum.addFrustum({radius, -half}, {radius, half});
    sum.addBall(half, radius, half, half + radius);
    return sum.total();
}

Displacement displacementOf(const Cylinder& cylinder, const Plane& water) {
    WetDiscs sum(water);
    sum.addFrustum({cylinder.radius, -cylinder.halfLength}, {cylinder.radius, cylinder.halfLength});
    return sum.total();
}

Displacement displacementOf(const Hull& hull, const Plane& water) {
    return displacementOfFacets(*hull.data, hull->middle, water);
}

Displacement displacementOf(const Solid& solid, const Plane& water) {
    const Mesh& mesh = solid->surface;
    return displacementOfFacets(*mesh.data, (mesh->bounds.low + mesh->bounds.high) * 0.5, water);
}

Displacement displacementOf(const Lathe& lathe, const Plane& water) {
    WetDiscs sum(water);
    ProfilePoint from = lathe->outline.back();
    for (const ProfilePoint& to : lathe->outline)
        sum.addFrustum(std::exchange(from, to), to);
    return sum.total();
}

Heights heightsOf(const Lathe& lathe, const Vec3& direction) {
    const double lean = sqrt(square(direction.x) + square(direction.z));
    Heights heights;
    for (const auto& [radius, y] : lathe->outline)
        heights = {min(heights.low, y * direction.y - radius * lean),
                   max(heights.high, y * direction.y + radius * lean)};
    return heights;
}

Displacement displacementOfShape(const Shape& shape, const Plane& water) {
    return std::visit([&](const auto& solid) { return displacementOf(solid, water); }, shape);
}

Heights heightsOfShape(const Shape& shape, const Vec3& direction) {
    return std::visit([&](const auto& solid) { return heightsOf(solid, direction); }, shape);
}

} // namespace ferretsim
