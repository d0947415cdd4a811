#include "geometry/flow_shape.hpp"

#include "geometry/displacement.hpp"
#include "geometry/facets.hpp"
#include "geometry/mass.hpp"
#include "geometry/solid.hpp"
#include "math/elementary.hpp"

#include <numbers>

namespace ferretsim {
namespace {

/// Of the facets that stand for a round surface. They give only proportions, which they have within 1%.
constexpr int flowSides = 32;
constexpr int flowCapArcs = 6;
constexpr int flowLines = 512;

/// Carlson's elliptic integral R_D = 3/2·∫ dt/√((t + x)(t + y)(t + z)³). Each duplication brings the
/// arguments four times closer, and the error of taking them as equal is the square of their spread.
double carlsonD(double x, double y, double z) {
    double sum = 0;
    double weight = 1;
    for (int duplication = 0; duplication < 24; ++duplication) {
        const Vec3 roots{sqrt(x), sqrt(y), sqrt(z)};
        const double shift = roots.x * roots.y + roots.y * roots.z + roots.z * roots.x;
        sum += 3 * weight / (roots.z * (z + shift));
        weight /= 4;
        x = (x + shift) / 4;
        y = (y + shift) / 4;
        z = (z + shift) / 4;
    }
    const double mean = (x + y + 3 * z) / 5;
    return sum + weight / (mean * sqrt(mean));
}

/// Lamb's added masses and Oberbeck's creeping drag. Both follow from the three integrals
/// αᵢ = abc·∫ dt/((aᵢ² + t)·√((a² + t)(b² + t)(c² + t))), whose sum is 2.
void fitEllipsoid(FlowShape& flow) {
    const double scale = largest(flow.halfSize) * sqrt(5.0 / 3);
    const Vec3 radii = flow.halfSize / largest(flow.halfSize);
    const Vec3 squares = scaled(radii, radii);
    const double product = radii.x * radii.y * radii.z;
    Vec3 alphas;
    for (int i = 0; i < 3; ++i)
        alphas[i] = 2.0 / 3 * product * carlsonD(squares[(i + 1) % 3], squares[(i + 2) % 3], squares[i]);
    for (int i = 0; i < 3; ++i) {
        const int j = (i + 1) % 3;
        const int k = (i + 2) % 3;
        flow.addedMass[i] = alphas[i] / (alphas[j] + alphas[k]);
        flow.stokesDrag[i] =
            16 * std::numbers::pi * scale * product / (dot(squares, alphas) + squares[i] * alphas[i]);
        // The added inertia goes with the square of this, and the formula is 0/0 where it vanishes.
        const double excess = squares[j] - squares[k];
        if (abs(excess) < 1e-6 * squares[j])
            continue;
        const double slope = (alphas[k] - alphas[j]) / excess;
        flow.addedInertia[i] =
            square(scale * excess) / 5 * slope / (alphas[i] + 2 * alphas[j] - 2 * slope * squares[k]);
    }
}

/// Finds the volume, the frame and the half size, from the tetrahedra between the facets and a corner.
void measureVolume(std::span<const Triangle> facets, FlowShape& flow) {
    const auto outer = [](const Vec3& v) {
        return Sym3{v.x * v.x, v.y * v.y, v.z * v.z, v.x * v.y, v.x * v.z, v.y * v.z};
    };
    const Vec3 origin = facets.front().vertices[0];
    Vec3 moment;
    Sym3 spread;
    for (const Triangle& facet : facets) {
        const Vec3 a = facet.vertices[0] - origin;
        const Vec3 b = facet.vertices[1] - origin;
        const Vec3 c = facet.vertices[2] - origin;
        const double volume = dot(a, cross(b, c)) / 6;
        flow.volume += volume;
        moment += (a + b + c) * (volume / 4);
        spread = spread + (outer(a) + outer(b) + outer(c) + outer(a + b + c)) * (volume / 20);
    }
    const Vec3 centre = moment / flow.volume;
    spread = spread * (1 / flow.volume) + outer(centre) * -1.0;
    // With equal moments, rounding alone would choose the axes.
    const double rounding = 1e-12 * (spread.xx + spread.yy + spread.zz);
    for (double* entry : {&spread.xy, &spread.xz, &spread.yz})
        *entry = abs(*entry) < rounding ? 0 : *entry;
    const PrincipalInertia principal = principalOf(spread);
    flow.frame = {origin + centre, principal.axes};
    for (int i = 0; i < 3; ++i)
        flow.halfSize[i] = sqrt(3 * max(principal.moments[i], rounding));
}

/// The middles of a triangle's edges integrate a quadratic exactly. The areas that this gives are a convex
/// solid's.
void measureSurface(std::span<const Triangle> facets, FlowShape& flow) {
    const Pose toFlow = inverse(flow.frame);
    for (Triangle facet : facets) {
        for (Vec3& corner : facet.vertices) {
            corner = toFlow * corner;
            flow.outerRadius = max(flow.outerRadius, length(corner));
        }
        const Vec3 shown = areaVectorOf(facet);
        const double area = length(shown);
        const Vec3 normal = shown * inverseOrZero(area);
        flow.surface += area;
        flow.areas += abs(shown) * 0.5;
        flow.bluntAhead += scaled(max(shown, Vec3{}), scaled(normal, normal));
        flow.bluntBehind += scaled(max(-shown, Vec3{}), scaled(normal, normal));
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec3 point = (facet.vertices[i] + facet.vertices[(i + 1) % 3]) * 0.5;
            const Vec3 lever = cross(point, normal);
            const Vec3 q = scaled(point, point);
            flow.paddleArea += scaled(lever, lever) * (area / 3);
            flow.polarArea += Vec3{q.y + q.z, q.x + q.z, q.x + q.y} * (area / 3);
        }
    }
    for (int i = 0; i < 3; ++i) {
        flow.bluntAhead[i] /= flow.areas[i];
        flow.bluntBehind[i] /= flow.areas[i];
    }
}

FlowShape flowShapeOfFacets(std::span<const Triangle> facets) {
    FlowShape flow;
    measureVolume(facets, flow);
    measureSurface(facets, flow);
    fitEllipsoid(flow);
    return flow;
}

void allowForHollows(std::span<const Triangle> facets, Silhouettes wanted, FlowShape& flow) {
    const Mat3 axes = axesOf(flow.frame.rotation);
    for (int i = 0; i < 3; ++i)
        flow.areas[i] = silhouetteOfFacets(facets, axes[i], flowLines);
    if (wanted == Silhouettes::All)
        flow.silhouettes = SilhouetteTable(facets);
}

/// From its facets, but exactly round and with its exact volume.
template <class Round>
FlowShape flowShapeOfRound(const Round& solid, const Profile& profile, std::span<const Triangle> facets) {
    FlowShape flow;
    measureVolume(facets, flow);
    double top = -infinity;
    for (const ProfilePoint& point : profile.outline) {
        flow.roundRadii.y = max(flow.roundRadii.y, point.radius);
        top = max(top, point.y);
    }
    const Displacement whole = displacementOf(solid, {{0, 1, 0}, top + flow.roundRadii.y});
    flow.volume = whole.volume;
    flow.frame = {{0, whole.moment.y / whole.volume, 0}, {}};
    measureSurface(facets, flow);
    for (Vec3* figures : {&flow.halfSize, &flow.areas, &flow.bluntAhead, &flow.bluntBehind, &flow.polarArea,
                          &flow.paddleArea})
        figures->z = figures->x;
    flow.paddleArea.y = 0;
    fitEllipsoid(flow);
    return flow;
}

template <class Rod>
FlowShape flowShapeOfRod(const Rod& rod, const Profile& profile) {
    FlowShape flow = flowShapeOfRound(rod, profile, facetsOf(profile, flowSides));
    flow.frame = {};
    const double side = silhouetteOf(rod, {1, 0, 0});
    flow.areas = {side, silhouetteOf(rod, {0, 1, 0}), side};
    return flow;
}

FlowShape flowShapeOf(const OneOf<Plane, Mesh, Triangle> auto& /*sheet*/, Silhouettes /*wanted*/) {
    return {};
}

} // namespace

FlowShape flowShapeOf(const Sphere& sphere, Silhouettes /*wanted*/) {
    constexpr Vec3 ones{1, 1, 1};
    const double radius = sphere.radius;
    const double disc = std::numbers::pi * square(radius);
    return {.frame = {},
            .volume = 4.0 / 3 * disc * radius,
            .surface = 4 * disc,
            .outerRadius = radius,
            .halfSize = ones * (radius * sqrt(0.6)),
            .areas = ones * disc,
            .bluntAhead = ones * 0.5,
            .bluntBehind = ones * 0.5,
            .polarArea = ones * (8.0 / 3 * disc * square(radius)),
            .paddleArea = {},
            .roundRadii = ones * radius,
            .addedMass = ones * 0.5,
            .addedInertia = {},
            .stokesDrag = ones * (6 * std::numbers::pi * radius)};
}

// Its own figures where it has them, so that rounding cannot break its symmetry.
FlowShape flowShapeOf(const Box& box, Silhouettes /*wanted*/) {
    FlowShape flow;
    flow.volume = 8 * box.halfSize.x * box.halfSize.y * box.halfSize.z;
    flow.halfSize = box.halfSize;
    measureSurface(facetsOf(box), flow);
    fitEllipsoid(flow);
    return flow;
}

FlowShape flowShapeOf(const Capsule& capsule, Silhouettes /*wanted*/) {
    Profile profile;
    for (const double end : {-1.0, 1.0}) {
        for (int arc = 0; arc <= flowCapArcs; ++arc) {
            const double fromPole = std::numbers::pi / 2 * (end < 0 ? arc : flowCapArcs - arc) / flowCapArcs;
            profile.outline.push_back(
                {capsule.radius * portable::sin(fromPole),
                 end * (capsule.halfLength + capsule.radius * portable::cos(fromPole))});
        }
    }
    return flowShapeOfRod(capsule, profile);
}

FlowShape flowShapeOf(const Cylinder& cylinder, Silhouettes /*wanted*/) {
    const auto [radius, half] = cylinder;
    return flowShapeOfRod(cylinder, {{{0, -half}, {radius, -half}, {radius, half}, {0, half}}});
}

FlowShape flowShapeOf(const Hull& hull, Silhouettes /*wanted*/) {
    return flowShapeOfFacets(facetsOf(hull));
}

FlowShape flowShapeOf(const Lathe& lathe, Silhouettes wanted) {
    const std::vector<Triangle> facets = facetsOf(*lathe.data, 2 * flowSides);
    FlowShape flow = flowShapeOfRound(lathe, *lathe.data, facets);
    allowForHollows(facets, wanted, flow);
    flow.areas.z = flow.areas.x;
    return flow;
}

FlowShape flowShapeOf(const Solid& solid, Silhouettes wanted) {
    const std::vector<Triangle> facets = facetsOf(solid->surface);
    FlowShape flow = flowShapeOfFacets(facets);
    allowForHollows(facets, wanted, flow);
    return flow;
}

FlowShape flowShapeOfShape(const Shape& shape, Silhouettes wanted) {
    return std::visit([&](const auto& solid) { return flowShapeOf(solid, wanted); }, shape);
}

} // namespace ferretsim
