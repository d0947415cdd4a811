#include "exchange/mjcf/meshes.hpp"

#include "exchange/mjcf/binary_files.hpp"
#include "geometry/hull.hpp"
#include "level/limits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace ferretsim::mjcf {
namespace {

const Element& meshElementOf(const TreeGeom& geom) {
    return geom.source->asset("mesh", geom.attributes.mesh, geom.element);
}

MeshAttributes meshAttributesOf(const TreeGeom& geom) {
    const Element& mesh = meshElementOf(geom);
    MeshAttributes attributes = geom.source->classes.of(mesh).mesh;
    attributes.read(mesh);
    return attributes;
}

/// What refpos and refquat do to the vertices, before they are scaled.
Pose shiftOf(const Element& mesh) {
    Pose reference;
    mesh.read("refpos", reference.position);
    if (std::array<double, 4> q{}; mesh.read("refquat", q, 4))
        reference.rotation = quaternionOf(q, mesh);
    return inverse(reference);
}

/// "obj", "stl" or "msh", whatever the file is called.
std::string formatOf(const Element& mesh) {
    const std::string_view type = mesh.has("content_type") ? mesh.text("content_type") : mesh.text("file");
    return lowercase(type.substr(type.find_last_of("./") + 1));
}

TriangleSoup listedSoup(const Element& mesh) {
    const std::vector<double> vertices = mesh.numbers("vertex");
    const std::vector<double> faces = mesh.numbers("face");
    if (vertices.empty() || vertices.size() % 3 != 0 || faces.size() % 3 != 0)
        mesh.refuse("expected a file, or else three numbers for each vertex and each face");
    TriangleSoup soup;
    for (std::size_t i = 0; i < vertices.size(); i += 3)
        soup.vertices.push_back({vertices[i], vertices[i + 1], vertices[i + 2]});
    soup.triangles.resize(faces.size() / 3);
    for (std::size_t i = 0; i < faces.size(); ++i) {
        if (faces[i] < 0 || faces[i] >= countOf(soup.vertices) || faces[i] != std::floor(faces[i]))
            mesh.refuse(fmt::format("a face has the corner {}, and there are {} vertices", faces[i],
                                    soup.vertices.size()));
        soup.triangles[i / 3][i % 3] = static_cast<Index>(faces[i]);
    }
    return soup;
}

TriangleSoup hullSoupOf(const TriangleSoup& soup, const Element& mesh) {
    const std::optional<Hull> hull = makeHull(soup.vertices);
    if (!hull)
        mesh.refuse("it is flat: a mesh needs at least 4 vertices that are not in one plane");
    return {(*hull)->vertices, (*hull)->triangles};
}

/// Calls visit(corners, weight) for each triangle, with its corners counted from `apex`. The weight is the
/// volume of the pyramid from there, or else the area.
void forEachPyramid(const TriangleSoup& soup, const Vec3& apex, MeshInertia rule, const auto& visit) {
    for (const auto& triangle : soup.triangles) {
        const Mat3 corners{soup.vertices[triangle[0]] - apex, soup.vertices[triangle[1]] - apex,
                           soup.vertices[triangle[2]] - apex};
        const Vec3 normal = cross(corners.y - corners.x, corners.z - corners.x);
        const double volume = dot(corners.x, normal) / 6;
        visit(corners, rule == MeshInertia::Shell    ? length(normal) / 2
                       : rule == MeshInertia::Legacy ? abs(volume)
                                                     : volume);
    }
}

/// The weighted mean of the points that lie `share` of the way from the apex to each triangle's centre.
Vec3 meanOfPyramids(const TriangleSoup& soup, const Vec3& apex, MeshInertia rule, double share) {
    Vec3 sum;
    double total = 0;
    forEachPyramid(soup, apex, rule, [&](const Mat3& corners, double weight) {
        sum += (corners.x + corners.y + corners.z) * weight;
        total += weight;
    });
    return total == 0 ? apex : apex + sum * (share / 3 / total);
}

// The legacy rule counts a pyramid that faces inward as solid too, so it depends on MuJoCo's choice of apex:
// the centre of the surface for the centre of mass, and then that for the rest.
MassProperties unitMassOfSoup(const TriangleSoup& soup, MeshInertia rule) {
    MassProperties result;
    result.centre = meanOfPyramids(soup, meanOfPyramids(soup, {}, MeshInertia::Shell, 1), rule, 0.75);
    Sym3 moments;
    forEachPyramid(soup, result.centre, rule, [&](const Mat3& corners, double weight) {
        // ∫ r rᵀ is the weight times the sum of v vᵀ over the corners and their sum, over 20, or 12 for a
        // triangle.
        for (const Vec3& v : {corners.x, corners.y, corners.z, corners.x + corners.y + corners.z})
            moments =
                moments + Sym3{v.x * v.x, v.y * v.y, v.z * v.z, v.x * v.y, v.x * v.z, v.y * v.z} * weight;
        result.mass += weight;
    });
    const Sym3 m = moments * (1.0 / (rule == MeshInertia::Shell ? 12 : 20));
    result.inertia = {m.yy + m.zz, m.xx + m.zz, m.xx + m.yy, -m.xy, -m.xz, -m.yz};
    return result;
}

/// Its moments fall from x to z, so z is the mesh's longest way.
PrincipalInertia fallingPrincipalOf(const Sym3& inertia) {
    const PrincipalInertia principal = principalOf(inertia);
    std::array order{0, 1, 2};
    std::ranges::sort(order, {}, [&](int axis) { return std::pair(-principal.moments[axis], axis); });
    const Mat3 axes = axesOf(principal.axes);
    return {{principal.moments[order[0]], principal.moments[order[1]], principal.moments[order[2]]},
            turnToAxes({axes[order[0]], axes[order[1]], cross(axes[order[0]], axes[order[1]])})};
}

/// From the box that has the same inertia.
Vec3 sizeForInertia(GeomType type, const Vec3& moments, double mass) {
    Vec3 half;
    for (int axis = 0; axis < 3; ++axis)
        half[axis] = sqrt(max(1.5 * (moments.x + moments.y + moments.z - 2 * moments[axis]) / mass, 0.0));
    const double radius = (half.x + half.y) / 2;
    if (type == GeomType::Sphere)
        return {(half.x + half.y + half.z) / 3, 0, 0};
    if (type == GeomType::Capsule)
        return {radius, max(half.z - radius / 2, 0.0), 0};
    return type == GeomType::Cylinder ? Vec3{radius, half.z, 0} : half;
}

/// About the middle of the points' bounds, along the axes of the frame.
Primitive primitiveAround(GeomType type, std::vector<Vec3> points, Pose frame) {
    Vec3 low{infinity, infinity, infinity};
    Vec3 high = -low;
    for (Vec3& point : points) {
        point = inverse(frame) * point;
        low = min(low, point);
        high = max(high, point);
    }
    frame.position = frame * ((low + high) / 2);
    if (type == GeomType::Box || type == GeomType::Ellipsoid)
        return {frame, (high - low) / 2};
    Vec3 size;
    for (Vec3& point : points) {
        point -= (low + high) / 2;
        size.x = max(size.x, length(Vec3{point.x, point.y, type == GeomType::Sphere ? point.z : 0}));
    }
    for (const Vec3& point : points) {
        const double cap = sqrt(max(size.x * size.x - point.x * point.x - point.y * point.y, 0.0));
        size.y = max(size.y, abs(point.z) - (type == GeomType::Capsule ? cap : 0));
    }
    return {frame, size};
}

} // namespace

TriangleSoup Meshes::read(const Source& source, const Element& mesh) {
    if (!mesh.has("file"))
        return listedSoup(mesh);
    const std::string path = source.pathOfAsset(mesh);
    const auto [found, isNew] = files_.try_emplace(path);
    if (isNew) {
        const std::string contents = mesh.file().files->read(mesh, path);
        try {
            found->second = formatOf(mesh) == "msh" ? parseMsh(contents)
                                                    : parseMeshFile({"mesh." + formatOf(mesh), contents});
        } catch (const MeshFault& fault) {
            mesh.refuse("cannot use " + jsonQuoted(path) + ": " + fault.what());
        }
    }
    return found->second;
}

Meshes::Known& Meshes::known(const TreeGeom& geom) {
    const Element& mesh = meshElementOf(geom);
    const auto [found, isNew] = known_.try_emplace(mesh.node());
    if (!isNew)
        return found->second;
    TriangleSoup& soup = found->second.soup = read(*geom.source, mesh);
    triangles_ += std::max(soup.triangles.size(), soup.vertices.size() / 3);
    if (triangles_ > mostTriangles)
        mesh.refuse(fmt::format("this takes the model past the limit of {} triangles", mostTriangles));
    const Pose shift = shiftOf(mesh);
    const Vec3 scale = meshAttributesOf(geom).scale;
    for (Vec3& vertex : soup.vertices)
        vertex = scaled(shift * vertex, scale);
    if (scale.x * scale.y * scale.z < 0)
        for (auto& triangle : soup.triangles)
            std::swap(triangle[1], triangle[2]);
    return found->second;
}

const MassProperties& Meshes::unitMassOf(const TreeGeom& geom) {
    Known& mesh = known(geom);
    if (!mesh.unitMass) {
        const MeshInertia rule = meshAttributesOf(geom).inertia;
        mesh.unitMass = rule == MeshInertia::Convex || mesh.soup.triangles.empty()
                            ? unitMassOfSoup(hullSoupOf(mesh.soup, meshElementOf(geom)), rule)
                            : unitMassOfSoup(mesh.soup, rule);
        if (mesh.unitMass->mass <= 0)
            meshElementOf(geom).refuse(
                R"(it holds no volume, or its faces look inward; for a sheet, write inertia="shell")");
    }
    return *mesh.unitMass;
}

const std::vector<Vec3>& Meshes::cornersOfHull(const TreeGeom& geom) {
    Known& mesh = known(geom);
    if (mesh.corners.empty())
        mesh.corners = hullSoupOf(mesh.soup, meshElementOf(geom)).vertices;
    return mesh.corners;
}

std::optional<MeshInFile> Meshes::fileOf(const TreeGeom& geom) {
    const Element& mesh = meshElementOf(geom);
    const Vec3 scale = meshAttributesOf(geom).scale;
    const Pose shift = shiftOf(mesh);
    const std::string format = formatOf(mesh);
    const bool isReadable =
        (format == "obj" || format == "stl") && lowercase(mesh.text("file")).ends_with('.' + format);
    // A level scales first and turns then, and that is the same only if all axes are scaled alike.
    const bool commutes = shift.rotation.vector() == Vec3{} || smallest(scale) == largest(scale);
    if (!isReadable || !commutes || smallest(scale) <= 0)
        return std::nullopt;
    std::string path = geom.source->pathOfAsset(mesh);
    mesh.file().files->require(mesh, path);
    return MeshInFile{std::move(path), scale, {scaled(shift.position, scale), shift.rotation}};
}

Primitive Meshes::primitiveOf(const TreeGeom& geom) {
    if (geom.attributes.mesh.empty())
        return {geom.pose, geom.size};
    const MassProperties& mass = unitMassOf(geom);
    const PrincipalInertia principal = fallingPrincipalOf(mass.inertia);
    Primitive fitted{{mass.centre, principal.axes},
                     sizeForInertia(geom.attributes.type, principal.moments, mass.mass)};
    if (geom.source->compiler.fitsBounds) {
        geom.element.spend(cornersOfHull(geom).size());
        fitted = primitiveAround(geom.attributes.type, cornersOfHull(geom), fitted.pose);
    }
    return {geom.pose * fitted.pose, fitted.size * geom.attributes.fitScale};
}

} // namespace ferretsim::mjcf
