#include "geometry/mass.hpp"

#include <Eigen/Eigenvalues>
#include <Eigen/Geometry>

#include <numbers>

namespace ferretsim {
namespace {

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

MassProperties uniformSolid(const Plane& /*plane*/, double /*density*/) {
    return {};
}

/// axes · tensor · axesᵀ
Sym3 turnedTensor(const Sym3& tensor, const Mat3& axes) {
    const auto row = [&](int i) { return Vec3{axes.x[i], axes.y[i], axes.z[i]}; };
    const auto entry = [&](int i, int j) { return dot(row(i), tensor * row(j)); };
    return {entry(0, 0), entry(1, 1), entry(2, 2), entry(0, 1), entry(0, 2), entry(1, 2)};
}

/// What a point mass at `offset` adds to the inertia about the origin: the parallel-axis term.
Sym3 pointInertia(double mass, const Vec3& offset) {
    const auto [x, y, z] = offset;
    return Sym3{y * y + z * z, x * x + z * z, x * x + y * y, -x * y, -x * z, -y * z} * mass;
}

} // namespace

MassProperties massOf(const Shape& shape, const Pose& pose, double density) {
    const MassProperties own =
        std::visit([&](const auto& solid) { return uniformSolid(solid, density); }, shape);
    return {own.mass, pose * own.centre, turnedTensor(own.inertia, axesOf(pose.rotation))};
}

MassProperties joined(const MassProperties& a, const MassProperties& b) {
    if (a.mass == 0 || b.mass == 0) {
        return a.mass == 0 ? b : a;
    }
    const double mass = a.mass + b.mass;
    const double shareOfB = b.mass / mass;
    const Vec3 offset = b.centre - a.centre;
    // The two parallel-axis terms add up to that of the reduced mass at the whole offset.
    return {mass, a.centre + offset * shareOfB,
            a.inertia + b.inertia + pointInertia(a.mass * shareOfB, offset)};
}

PrincipalInertia principalOf(const Sym3& inertia) {
    if (inertia.xy == 0 && inertia.xz == 0 && inertia.yz == 0) {
        return {{inertia.xx, inertia.yy, inertia.zz}, {}};
    }
    const Eigen::Matrix3d tensor{{inertia.xx, inertia.xy, inertia.xz},
                                 {inertia.xy, inertia.yy, inertia.yz},
                                 {inertia.xz, inertia.yz, inertia.zz}};
    // The iterative solver needs only square roots, whereas computeDirect calls the C library.
    const Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> solver(tensor);
    Eigen::Matrix3d axes = solver.eigenvectors();
    axes.col(2) = axes.col(0).cross(axes.col(1)); // right-handed
    const Eigen::Quaterniond turn(axes);
    const Eigen::Vector3d& moments = solver.eigenvalues();
    return {{moments.x(), moments.y(), moments.z()},
            normalized(Quat{turn.x(), turn.y(), turn.z(), turn.w()})};
}

} // namespace ferretsim
