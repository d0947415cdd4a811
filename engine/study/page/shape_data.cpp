#include "study/page/shape_data.hpp"

#include "geometry/hull.hpp"
#include "geometry/lathe.hpp"
#include "geometry/solid.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

namespace ferretsim::page {
namespace {

constexpr std::size_t mostTriangles = 250'000;

} // namespace

/// Adds a shape's type and dimensions, and says whether it could.
struct Shapes::Dimensions {
    JsonText& object;
    Shapes& shapes;

    bool operator()(const Sphere& sphere) const { return add("sphere", "radius", number(sphere.radius)); }
    bool operator()(const Box& box) const { return add("box", "size", vector(box.halfSize * 2.0)); }
    bool operator()(const Capsule& capsule) const { return addRound("capsule", capsule); }
    bool operator()(const Cylinder& cylinder) const { return addRound("cylinder", cylinder); }
    bool operator()(const Hull& hull) const { return addMesh("hull", hull); }
    bool operator()(const Mesh& mesh) const { return addMesh("mesh", mesh); }
    bool operator()(const Solid& solid) const { return addMesh("mesh", solid->surface); }
    bool operator()(const Lathe& lathe) const { return addMesh("mesh", lathe->facets); }
    bool operator()(const Triangle& /*onlyWithinAMesh*/) const { return false; }
    bool operator()(const Plane& plane) const {
        object.add("offset", number(plane.offset));
        return add("plane", "normal", vector(plane.normal));
    }

    [[nodiscard]] bool add(std::string_view type, std::string_view key, const std::string& value) const {
        object.add("type", jsonQuoted(type));
        object.add(key, value);
        return true;
    }

    template <class Round>
    [[nodiscard]] bool addRound(std::string_view type, const Round& round) const {
        object.add("length", number(2 * round.halfLength));
        return add(type, "radius", number(round.radius));
    }

    template <class HullOrMesh>
    [[nodiscard]] bool addMesh(std::string_view type, const HullOrMesh& shape) const {
        const std::optional<std::size_t> mesh =
            shapes.placeOf(shape.data.get(), shape->vertices, shape->triangles);
        return mesh && add(type, "mesh", std::to_string(*mesh));
    }
};

std::optional<std::string> Shapes::describe(const Shape& shape, const Pose& pose, bool sensor) {
    JsonText object('{');
    addPose(object, pose);
    object.add("sensor", flag(sensor));
    return std::visit(Dimensions{object, *this}, shape) ? std::optional(object.finish()) : std::nullopt;
}

void Shapes::addMeshes(JsonText& run, Notes& notes) const {
    if (overflowed_)
        notes.push_back(fmt::format("meshes beyond {} triangles are left out", mostTriangles));
    run.add("meshes", jsonListOf(meshes_, std::identity()));
}

std::optional<std::size_t> Shapes::placeOf(const void* source, std::span<const Vec3> vertices,
                                           std::span<const std::array<Index, 3>> triangles) {
    const auto [entry, isNew] = places_.try_emplace(source);
    if (!isNew)
        return entry->second;
    if (triangles_ + triangles.size() > mostTriangles) {
        overflowed_ = true;
        return std::nullopt;
    }
    triangles_ += triangles.size();
    std::vector<float> floats;
    for (const Vec3& vertex : vertices)
        for (int axis = 0; axis < 3; ++axis)
            floats.push_back(static_cast<float>(vertex[axis]));
    JsonText mesh('{');
    mesh.add("vertices", packed(floats));
    mesh.add("triangles", packed(std::as_bytes(triangles)));
    meshes_.push_back(mesh.finish());
    return entry->second = meshes_.size() - 1;
}

} // namespace ferretsim::page
