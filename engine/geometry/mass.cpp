#include "geometry/mass.hpp"

#include "geometry/hull.hpp"
#include "geometry/lathe.hpp"
#include "geometry/solid.hpp"

#include <Eigen/Eigenvalues>
#include <Eigen/Geometry>

#include <numbers>

namespace ferretsim {
namespace {

/// What a point mass at `offset` adds to the inertia about the origin: the parallel-axis term.
Sym3 pointInertia(double mass, const Vec3& offset) {
    const auto [x, y, z] = offset;
    return Sym3{y * y + z * z, x * x + z * z, x * x + y * y, -x * y, -x * z, -y * z} * mass;
}

MassProperties uniformSolid(const Sphere& sphere, double density) {
    const double mass = density * (4 * std::numbers::pi / 3) * square(sphere.radius) * sphere.radius;
    const double moment = 0.4 * mass * square(sphere.radius);
    return {mass, {}, {moment, moment, moment}};
}

MassProperties uniformSolid(const Box& box, double density) {
    const Vec3& half = box.halfSize;
    const double mass = density * (8 * half.x * half.y * half.z);
    const Vec3 spread = scaled(half, half) * (mass / 3);
    return {mass, {}, {spread.y + spread.z, spread.x + spread.z, spread.x + spread.y}};
}

MassProperties uniformSolid(const Cylinder& cylinder, double density) {
    const double mass = density * (2 * std::numbers::pi * square(cylinder.radius) * cylinder.halfLength);
    const double across = mass * (square(cylinder.radius) / 4 + square(cylinder.halfLength) / 3);
    return {mass, {}, {across, mass * square(cylinder.radius) / 2, across}};
}

MassProperties uniformSolid(const Capsule& capsule, double density) {
    const auto [radius, half] = capsule;
    const MassProperties shaft = uniformSolid(Cylinder{radius, half}, density);
    const MassProperties caps = uniformSolid(Sphere{radius}, density);
    // Each cap's centre of mass lies 3/8 of the radius beyond the end of the shaft.
    const double shift = caps.mass * half * (half + 0.75 * radius);
    return {shaft.mass + caps.mass, {}, shaft.inertia + caps.inertia + Sym3{shift, 0, shift}};
}

/// Sums the tetrahedra between a point near the middle and the triangles of the surface.
MassProperties massWithin(const OneOf<Hull, Mesh> auto& closed, const Vec3& middle, double density) {
    double mass = 0;
    Vec3 moment;
    Sym3 inertia;
    for (const std::array<Index, 3>& corners : closed->triangles) {
        const Vec3 a = closed->vertices[corners[0]] - middle;
        const Vec3 b = closed->vertices[corners[1]] - middle;
        const Vec3 c = closed->vertices[corners[2]] - middle;
        const double part = density * dot(a, cross(b, c)) / 6;
        mass += part;
        moment += (a + b + c) * (part / 4);
        for (const Vec3& point : {a, b, c, a + b + c})
            inertia = inertia + pointInertia(part / 20, point);
    }
    const Vec3 offset = mass > 0 ? moment / mass : Vec3{};
    return {mass, middle + offset, inertia + pointInertia(-mass, offset)};
}

MassProperties uniformSolid(const Hull& hull, double density) {
    return massWithin(hull, hull->middle, density);
}

MassProperties uniformSolid(const Solid& solid, double density) {
    return massWithin(solid->surface, (solid->surface->bounds.low + solid->surface->bounds.high) * 0.5,
                      density);
}

/// Sums the discs between the axis and each band. Three Gauss points are exact, since r is linear in y.
MassProperties uniformSolid(const Lathe& lathe, double density) {
    constexpr double offGauss = 0.3872983346207417; // √15 / 10
    const double base = lathe->outline.front().y;
    double mass = 0;
    double moment = 0;
    double axial = 0;
    double spread = 0;
    for (const Band& band : lathe->bands) {
        for (const auto& [share, weight] :
             {std::pair{0.5 - offGauss, 5.0}, {0.5, 8.0}, {0.5 + offGauss, 5.0}}) {
            const Vec3 at = band.from + (band.to - band.from) * share;
            const double disc =
                density * std::numbers::pi * square(at.x) * (band.to.y - band.from.y) * weight / 18;
            mass += disc;
            moment += disc * (at.y - base);
            axial += disc * square(at.x) / 2;
            spread += disc * square(at.y - base);
        }
    }
    const double height = mass > 0 ? moment / mass : 0;
    const double across = axial / 2 + spread - moment * height;
    return {mass, {0, base + height, 0}, {across, axial, across}};
}

MassProperties uniformSolid(const OneOf<Plane, Mesh, Triangle> auto& /*surface*/, double /*density*/) {
    return {};
}

/// axes · tensor · axesᵀ
Sym3 turnedTensor(const Sym3& tensor, const Mat3& axes) {
    const auto row = [&](int i) { return Vec3{axes.x[i], axes.y[i], axes.z[i]}; };
    const auto entry = [&](int i, int j) { return dot(row(i), tensor * row(j)); };
    return {entry(0, 0), entry(1, 1), entry(2, 2), entry(0, 1), entry(0, 2), entry(1, 2)};
}

} // namespace

MassProperties massOf(const Shape& shape, const Pose& pose, double density) {
    const MassProperties own =
        std::visit([&](const auto& solid) { return uniformSolid(solid, density); }, shape);
    return {own.mass, pose * own.centre, turnedTensor(own.inertia, axesOf(pose.rotation))};
}

MassProperties joined(const MassProperties& a, const MassProperties& b) {
    if (a.mass == 0 || b.mass == 0)
        return a.mass == 0 ? b : a;
    const double mass = a.mass + b.mass;
    const double shareOfB = b.mass / mass;
    const Vec3 offset = b.centre - a.centre;
    // The two parallel-axis terms add up to that of the reduced mass at the whole offset.
    return {mass, a.centre + offset * shareOfB,
            a.inertia + b.inertia + pointInertia(a.mass * shareOfB, offset)};
}

PrincipalInertia principalOf(const Sym3& inertia) {
    if (inertia.xy == 0 && inertia.xz == 0 && inertia.yz == 0)
        return {{inertia.xx, inertia.yy, inertia.zz}, {}};
    const Eigen::Matrix3d tensor{{inertia.xx, inertia.xy, inertia.xz},
                                 {inertia.xy, inertia.yy, inertia.yz},
                                 {inertia.xz, inertia.yz, inertia.zz}};
    // The iterative solver needs only square roots, whereas computeDirect calls the C library.
    const Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> solver(tensor);
    Eigen::Matrix3d axes = solver.eigenvectors();
    axes.col(2) = axes.col(0).cross(axes.col(1)); // right-handed
    const Eigen::Quaterniond turn(axes);
    // A body of revolution has two equal moments, and turns by a closed form if rounding does not part them.
    Eigen::Vector3d moments = solver.eigenvalues();
    for (const int outer : {0, 2})
        if (abs(moments[outer] - moments.y()) < 1e-11 * moments.y())
            moments[outer] = moments.y();
    return {{moments.x(), moments.y(), moments.z()},
            normalized(Quat{turn.x(), turn.y(), turn.z(), turn.w()})};
}

} // namespace ferretsim
