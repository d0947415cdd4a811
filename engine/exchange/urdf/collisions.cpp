#include "exchange/urdf/collisions.hpp"

#include "geometry/hull.hpp"
#include "support/text.hpp"

#include <algorithm>

namespace ferretsim::urdf {
namespace {

/// m. It stands in for a dimension of 0, and is the margin that Bullet gives such a shape.
constexpr double leastDimension = 1e-3;

double dimensionOf(const UrdfFile& file, pugi::xml_node element, double given) {
    if (given > 0)
        return given;
    const double taken = max(-given, leastDimension);
    file.warn(element, "a dimension of " + numberText(given) + " is taken as " + numberText(taken) + " m");
    return taken;
}

UrdfCollision emptyCollision(const UrdfFile& file, pugi::xml_node element, const std::string& type,
                             const Quat& rotation = {}) {
    UrdfCollision collision{Written::object(file.placeOf(element)), {{}, rotation}};
    collision.shape.set("type", type);
    return collision;
}

/// Takes a level's axes, with Y up, to those of a frame in which this axis is up.
Quat turnFromY(UpAxis up) {
    return inverse(turnToAxes(uprightingOf(up)));
}

UrdfCollision boxOf(const UrdfFile& file, pugi::xml_node element) {
    Vec3 size = file.vector(element, "size");
    for (int axis = 0; axis < 3; ++axis)
        size[axis] = dimensionOf(file, element, size[axis]);
    UrdfCollision box = emptyCollision(file, element, "box");
    box.shape.set("size", size);
    box.mass = [size] { return massOf(Box{size / 2}, {}, 1); };
    return box;
}

/// A sphere, or a cylinder or capsule, which lies along Z in URDF and along Y in a level.
UrdfCollision roundOf(const UrdfFile& file, pugi::xml_node element) {
    const std::string type = element.name();
    const double radius = dimensionOf(file, element, file.number(element, "radius"));
    const double given = type == "sphere" ? 0 : file.number(element, "length");
    const bool isSphere = type != "cylinder" && given == 0;
    UrdfCollision round = isSphere ? emptyCollision(file, element, "sphere")
                                   : emptyCollision(file, element, type, turnFromY(UpAxis::Z));
    round.radius = radius;
    round.shape.set("radius", radius);
    Shape shape = Sphere{radius};
    if (!isSphere) {
        const double half = dimensionOf(file, element, given) / 2;
        round.shape.set("length", 2 * half);
        shape = type == "cylinder" ? Shape(Cylinder{radius, half}) : Shape(Capsule{radius, half});
    }
    round.mass = [shape] { return massOf(shape, {}, 1); };
    return round;
}

std::optional<UrdfCollision> planeOf(const UrdfFile& file, pugi::xml_node element, const UrdfLink& link) {
    if (!link.isStatic) {
        file.warn(element, "a plane has no end and cannot move, so it is left out");
        return std::nullopt;
    }
    UrdfCollision plane = emptyCollision(file, element, "plane");
    plane.shape.set("normal", file.vector(element, "normal", Vec3{0, 0, 1}));
    return plane;
}

/// The same factors, along the axes of the mesh as a level reads it.
Vec3 uprightScale(const Vec3& scale, UpAxis up) {
    return up == UpAxis::X   ? Vec3{scale.y, scale.x, scale.z}
           : up == UpAxis::Z ? Vec3{scale.x, scale.z, scale.y}
                             : scale;
}

/// Whether it is to keep its hollows, which Bullet's concave="yes" asks for. A flat mesh that stays still
/// needs no hull either.
bool keepsTriangles(const UrdfFile& file, pugi::xml_node element, const UrdfLink& link, UrdfMesh& mesh) {
    const pugi::xml_node collision = element.parent().parent();
    const bool isConcave = collision.attribute("concave").as_bool();
    if (link.isStatic)
        return (isConcave || mesh.isFlat()) && !mesh.soup().triangles.empty();
    if (!isConcave)
        return false;
    if (mesh.isClosed())
        return true;
    file.warn(collision, "a concave mesh that moves must be closed, so this one is taken as its hull");
    return false;
}

void setTriangles(Written& shape, const UrdfMesh& mesh, const Vec3& scale) {
    Written triangles = Written::list();
    for (const auto& [a, b, c] : mesh.soup().triangles)
        triangles.add(Written::listOf(std::array<double, 3>{1.0 * a, 1.0 * b, 1.0 * c}));
    shape.set("vertices", Written::listOf(mesh.verticesAt(scale))).set("triangles", std::move(triangles));
}

std::optional<UrdfCollision> meshOfLink(const UrdfFile& file, pugi::xml_node element, const UrdfLink& link,
                                        UrdfMeshes& meshes) {
    UrdfMesh& mesh = meshes.of(element);
    const Vec3 scale = uprightScale(file.vector(element, "scale", Vec3{1, 1, 1}), mesh.up());
    const bool isHull = !keepsTriangles(file, element, link, mesh);
    UrdfCollision collision = emptyCollision(file, element, isHull ? "hull" : "mesh", turnFromY(mesh.up()));
    collision.mass = [&mesh, scale] {
        const std::optional<Hull>& hull = mesh.hullAt(scale);
        return hull ? massOf(*hull, {}, 1) : MassProperties{};
    };
    // A level can neither mirror a file nor thicken it, so then the points are written out.
    if (smallest(scale) > 0 && !(isHull && mesh.isFlat())) {
        collision.shape.set("file", mesh.name());
        if (scale != Vec3{1, 1, 1})
            collision.shape.set("scale",
                                smallest(scale) == largest(scale) ? Written(scale.x) : Written(scale));
    } else if (!isHull) {
        meshes.countRows(element, mesh.soup().vertices.size() + mesh.soup().triangles.size());
        setTriangles(collision.shape, mesh, scale);
    } else if (const std::optional<Hull>& hull = mesh.hullAt(scale)) {
        meshes.countRows(element, (*hull)->vertices.size());
        collision.shape.set("points", Written::listOf((*hull)->vertices));
    } else {
        file.warn(element, "this mesh has no extent, so it is left out");
        return std::nullopt;
    }
    return collision;
}

std::optional<UrdfCollision> shapeAt(const UrdfFile& file, pugi::xml_node element, const UrdfLink& link,
                                     UrdfMeshes& meshes) {
    const std::string type = element.name();
    if (type == "box")
        return boxOf(file, element);
    if (type == "sphere" || type == "cylinder" || type == "capsule")
        return roundOf(file, element);
    if (type == "plane")
        return planeOf(file, element, link);
    if (type == "mesh")
        return meshOfLink(file, element, link, meshes);
    file.warn(element, '<' + type + "> is left out; expected box, sphere, cylinder, capsule, plane or mesh");
    return std::nullopt;
}

} // namespace

std::vector<UrdfCollision> collisionsOf(const UrdfFile& file, const UrdfLink& link, UrdfMeshes& meshes) {
    std::vector<UrdfCollision> collisions;
    UniqueNames names;
    for (const pugi::xml_node element : link.element.children("collision")) {
        const pugi::xml_node geometry = element.child("geometry").find_child([](pugi::xml_node node) {
            return node.type() == pugi::node_element;
        });
        if (geometry.empty()) {
            file.warn(element, "this <collision> has no shape in a <geometry>, so it is left out");
            continue;
        }
        if (!element.attribute("mask").empty())
            file.warn(element,
                      R"(collision groups and masks are left out; a level has "passThrough" for that)");
        std::optional<UrdfCollision> collision = shapeAt(file, geometry, link, meshes);
        if (!collision)
            continue;
        collision->pose = tidied(file.originOf(element) * collision->pose);
        if (const std::string name = element.attribute("name").value(); !name.empty())
            collision->name = names.claim(name);
        collisions.push_back(std::move(*collision));
    }
    return collisions;
}

// The other children of <contact> tune Bullet's solver, and describe nothing physical.
Written contactMaterialOf(const UrdfFile& file, const UrdfLink& link,
                          std::span<const UrdfCollision> collisions) {
    const pugi::xml_node contact = link.element.child("contact");
    Written material = Written::object(file.placeOf(contact));
    if (contact.empty() || collisions.empty())
        return material;
    const auto valueOf = [&](const char* name) { return file.amount(contact.child(name), "value"); };
    if (!contact.child("lateral_friction").empty()) {
        const double friction = valueOf("lateral_friction");
        material.set("friction", friction).set("kineticFriction", friction);
    }
    if (const double stiffness = valueOf("stiffness"); stiffness > 0) {
        material.set("contactStiffness", stiffness);
        if (const double damping = valueOf("damping"); damping > 0)
            material.set("contactDamping", damping);
    }
    if (const double restitution = valueOf("restitution"); restitution > 0)
        material.set("restitution", restitution);
    // Bullet's are lengths, the torque over the normal force. A level's are shares of the radius.
    const double radius = collisions.front().radius;
    const bool isRound = radius > 0 && std::ranges::all_of(collisions, [&](const UrdfCollision& other) {
                             return other.radius == radius;
                         });
    for (const auto& [name, key] :
         {std::pair{"rolling_friction", "rollingFriction"}, {"spinning_friction", "pivotFriction"}}) {
        const double arm = valueOf(name);
        if (arm > 0 && isRound)
            material.set(key, tidied(arm / radius, 0));
        else if (arm > 0)
            file.warn(contact.child(name),
                      '<' + std::string(name) +
                          "> is left out, since it is carried over only for round shapes of one radius");
    }
    return material;
}

} // namespace ferretsim::urdf
