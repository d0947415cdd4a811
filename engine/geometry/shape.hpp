// Shapes in their own frames. Lengths are metres.
#pragma once

#include "math/vector.hpp"

#include <array>
#include <concepts>
#include <memory>
#include <variant>

namespace ferretsim {

struct Sphere {
    double radius = 0;
};

struct Box {
    Vec3 halfSize;
};

/// The solid half-space normal·p ≤ offset.
struct Plane {
    Vec3 normal{0, 1, 0};
    double offset = 0;
};

/// All within `radius` of the stretch of the y axis from −halfLength to halfLength.
struct Capsule {
    double radius = 0;
    double halfLength = 0;
};

/// Round about the y axis.
struct Cylinder {
    double radius = 0;
    double halfLength = 0;
};

struct Polyhedron;
struct TriangleMesh;
class SolidMesh;
struct Profile;

/// A convex polyhedron, which its copies share. See geometry/hull.hpp.
struct Hull {
    std::shared_ptr<const Polyhedron> data;

    const Polyhedron* operator->() const { return data.get(); }
};

/// It has no thickness, and both of its sides collide.
struct Triangle {
    std::array<Vec3, 3> vertices;
};

/// A surface of triangles, which its copies share. See geometry/mesh.hpp.
struct Mesh {
    std::shared_ptr<const TriangleMesh> data;

    const TriangleMesh* operator->() const { return data.get(); }
};

/// All that a closed surface of triangles holds, which its copies share. See geometry/solid.hpp.
struct Solid {
    std::shared_ptr<const SolidMesh> data;

    const SolidMesh* operator->() const { return data.get(); }
};

/// An outline turned about the y axis, which its copies share. See geometry/lathe.hpp.
struct Lathe {
    std::shared_ptr<const Profile> data;

    const Profile* operator->() const { return data.get(); }
};

using Shape = std::variant<Sphere, Box, Plane, Capsule, Cylinder, Hull, Mesh, Triangle, Solid, Lathe>;

/// Whether it is collided by its pieces. See geometry/pieces.hpp.
inline bool hasPieces(const Shape& shape) {
    return std::holds_alternative<Solid>(shape) || std::holds_alternative<Lathe>(shape);
}

/// For an overload that serves several shapes. None may take every shape, so that the compiler lists all
/// that a new one lacks.
template <class Kind, class... Kinds>
concept OneOf = (std::same_as<Kind, Kinds> || ...);

} // namespace ferretsim
