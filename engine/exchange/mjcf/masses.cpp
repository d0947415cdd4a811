#include "exchange/mjcf/masses.hpp"

#include "math/elementary.hpp"

#include <numbers>

namespace ferretsim::mjcf {
namespace {

/// A figure that is symmetric about its three axes.
struct Spread {
    double measure = 0; ///< its volume, or its area
    Vec3 squares;       ///< the integrals of x², y² and z² over that

    Spread operator+(const Spread& other) const { return {measure + other.measure, squares + other.squares}; }
};

Spread spreadOfMeans(double measure, const Vec3& meanSquares) {
    return {measure, meanSquares * measure};
}

/// A cylinder without its ends, if it is a shell.
Spread barrel(double radius, double half, bool isShell) {
    const double radial = radius * radius / (isShell ? 2 : 4);
    return spreadOfMeans(std::numbers::pi * radius * half * (isShell ? 4 : 2 * radius),
                         {radial, radial, half * half / 3});
}

/// The halves of a ball, each moved out along z by `half`.
Spread caps(double radius, double half, bool isShell) {
    const double radial = radius * radius / (isShell ? 3 : 5);
    const double centroid = radius * (isShell ? 0.5 : 0.375);
    return spreadOfMeans(4 * std::numbers::pi * radius * radius * (isShell ? 1 : radius / 3),
                         {radial, radial, radial + half * (half + 2 * centroid)});
}

Spread discs(double radius, double half) {
    return spreadOfMeans(2 * std::numbers::pi * radius * radius,
                         {radius * radius / 4, radius * radius / 4, half * half});
}

Spread spreadOfBox(const Vec3& half, bool isShell) {
    const Vec3 means = scaled(half, half) / 3;
    if (!isShell)
        return spreadOfMeans(8 * half.x * half.y * half.z, means);
    Spread all;
    for (int axis = 0; axis < 3; ++axis) {
        Vec3 ofFaces = means;
        ofFaces[axis] *= 3;
        all = all + spreadOfMeans(8 * half[(axis + 1) % 3] * half[(axis + 2) % 3], ofFaces);
    }
    return all;
}

// MuJoCo's shell is what the solid gains as its radii all grow alike, with the area from Thomsen's formula.
Spread spreadOfEllipsoid(const Vec3& radii, bool isShell) {
    const Vec3 means = scaled(radii, radii) / 5;
    if (!isShell)
        return spreadOfMeans(4 * std::numbers::pi / 3 * radii.x * radii.y * radii.z, means);
    constexpr double exponent = 1.6075;
    const auto power = [](double base, double by) { return portable::exp(by * portable::log(base)); };
    const double sum = power(radii.x * radii.y, exponent) + power(radii.y * radii.z, exponent) +
                       power(radii.z * radii.x, exponent);
    return spreadOfMeans(4 * std::numbers::pi * power(sum / 3, 1 / exponent),
                         means + radii * (0.4 / (1 / radii.x + 1 / radii.y + 1 / radii.z)));
}

Spread spreadOf(GeomType type, const Vec3& size, bool isShell) {
    switch (type) {
    case GeomType::Sphere:
        return caps(size.x, 0, isShell);
    case GeomType::Capsule:
        return barrel(size.x, size.y, isShell) + caps(size.x, size.y, isShell);
    case GeomType::Cylinder:
        return barrel(size.x, size.y, isShell) + (isShell ? discs(size.x, size.y) : Spread{});
    case GeomType::Ellipsoid:
        return spreadOfEllipsoid(size, isShell);
    case GeomType::Box:
        return spreadOfBox(size, isShell);
    default:
        return {};
    }
}

MassProperties unitMassOfGeom(const TreeGeom& geom, Meshes& meshes) {
    const GeomAttributes& own = geom.attributes;
    if (own.type == GeomType::Sdf &&
        !geom.source->asset("mesh", own.mesh, geom.element).children("plugin").empty()) {
        // Only the plugin knows the shape. Its body still needs some mass to be able to move.
        const Spread ball = caps(0.1, 0, false);
        geom.element.warn(
            "the shape that a plugin gives is not known, so its mass is that of a ball of 0.1 m radius");
        return placed({ball.measure, {}, Sym3{1, 1, 1} * (2 * ball.squares.x)}, geom.pose);
    }
    if (own.type == GeomType::Mesh || own.type == GeomType::Sdf)
        return placed(meshes.unitMassOf(geom), geom.pose);
    const Primitive primitive = meshes.primitiveOf(geom);
    Vec3 size = primitive.size;
    if (own.type == GeomType::HeightField) {
        std::array<double, 4> field{};
        geom.source->asset("hfield", own.heightField, geom.element).read("size", field, 4);
        size = {field[0], field[1], field[2] / 4 + field[3] / 2};
    }
    const auto [measure, s] =
        spreadOf(own.type == GeomType::HeightField ? GeomType::Box : own.type, size, own.isShell);
    return placed({measure, {}, {s.y + s.z, s.x + s.z, s.x + s.y}}, primitive.pose);
}

MassProperties massOfGeom(const TreeGeom& geom, Meshes& meshes) {
    const GeomAttributes& own = geom.attributes;
    if (own.mass.value_or(own.density) < 0)
        geom.element.refuse("a mass or a density cannot be negative");
    if (own.mass.value_or(own.density) == 0)
        return {};
    const MassProperties unit = unitMassOfGeom(geom, meshes);
    return unit.mass > 0 ? denser(unit, own.mass ? *own.mass / unit.mass : own.density) : MassProperties{};
}

} // namespace

MassProperties massOfBody(const Tree& tree, const TreeBody& body, Meshes& meshes) {
    const Compiler& compiler = body.source->compiler;
    MassProperties ofGeoms;
    if (compiler.inertiaFromGeoms == Tristate::Yes ||
        (compiler.inertiaFromGeoms == Tristate::Auto && !body.inertial))
        for (const Index geom : body.geoms)
            if (const int group = tree.geoms[geom].attributes.group;
                group >= compiler.inertiaGroups[0] && group <= compiler.inertiaGroups[1])
                ofGeoms = joined(ofGeoms, massOfGeom(tree.geoms[geom], meshes));
    MassProperties result = ofGeoms.mass > 0 ? ofGeoms : body.inertial.value_or(MassProperties{});
    result.mass = max(result.mass, compiler.leastMass);
    result.inertia = withLeastMoment(result.inertia, compiler.leastInertia);
    const double sum = result.inertia.xx + result.inertia.yy + result.inertia.zz;
    if (compiler.balancesInertia && 2 * largest(principalOf(result.inertia).moments) > sum * (1 + 1e-14))
        result.inertia = Sym3{1, 1, 1} * (sum / 3);
    return result;
}

MassProperties placed(const MassProperties& part, const Pose& pose) {
    const Mat3 back = axesOf(inverse(pose.rotation));
    const auto entry = [&](int row, int column) { return dot(back[row], part.inertia * back[column]); };
    return {part.mass,
            pose * part.centre,
            {entry(0, 0), entry(1, 1), entry(2, 2), entry(0, 1), entry(0, 2), entry(1, 2)}};
}

MassProperties denser(const MassProperties& part, double factor) {
    return {part.mass * factor, part.centre, part.inertia * factor};
}

Sym3 withLeastMoment(const Sym3& inertia, double least) {
    const PrincipalInertia principal = principalOf(inertia);
    return smallest(principal.moments) >= least
               ? inertia
               : fromPrincipal(axesOf(principal.axes), max(principal.moments, Vec3{least, least, least}));
}

} // namespace ferretsim::mjcf
