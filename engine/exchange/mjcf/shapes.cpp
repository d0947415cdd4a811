#include "exchange/mjcf/shapes.hpp"

#include "exchange/mjcf/binary_files.hpp"
#include "exchange/mjcf/tidy.hpp"
#include "math/elementary.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace ferretsim::mjcf {
namespace {

/// For a shape that is round about z in MJCF and about y in a level: the least turn that lines those up.
Pose alongY(const Pose& pose, bool hasTop) {
    Vec3 axis = tidy(rotate(pose.rotation, Vec3{0, 0, 1}));
    if (!hasTop && axis.y < 0)
        axis = -axis;
    const Quat turn = turnFromZ({axis.z, axis.x, axis.y});
    return {pose.position, {turn.y, turn.z, turn.x, turn.w}};
}

/// An octahedron's faces, divided and blown up to the unit sphere. Their hull lies within 0.5% of it.
Written pointsOnSphere() {
    constexpr int divisions = 12;
    const auto sine = [](int steps) { return portable::sin(steps * std::numbers::pi / 2 / divisions); };
    const auto brief = [](double value) { return std::round(value * 1e4) / 1e4; };
    Written points = Written::list();
    for (int i = -divisions; i <= divisions; ++i) {
        for (int j = std::abs(i) - divisions; j <= divisions - std::abs(i); ++j) {
            const int k = divisions - std::abs(i) - std::abs(j);
            const Vec3 point = normalized(Vec3{sine(i), sine(j), sine(k)});
            points.add(Vec3{brief(point.x), brief(point.y), brief(point.z)});
            if (k > 0)
                points.add(Vec3{brief(point.x), brief(point.y), -brief(point.z)});
        }
    }
    return points;
}

GeomShape shapeOfMesh(const TreeGeom& geom, const Pose& pose, Meshes& meshes) {
    if (const std::optional<MeshInFile> file = Meshes::fileOf(geom)) {
        GeomShape shape{"hull", {{"file", file->path}}, pose * file->pose};
        if (file->scale != Vec3{1, 1, 1})
            shape.dimensions.emplace_back("scale", smallest(file->scale) == largest(file->scale)
                                                       ? Written(file->scale.x)
                                                       : Written(file->scale));
        return shape;
    }
    geom.element.spend(4 * meshes.cornersOfHull(geom).size());
    Written points = Written::list();
    for (const Vec3& corner : meshes.cornersOfHull(geom))
        points.add(tidy(corner));
    return {"hull", {{"points", std::move(points)}}, pose};
}

Elevations elevationsOf(const Source& source, const Element& field) {
    if (field.has("file")) {
        const std::string path = source.pathOfAsset(field);
        const std::string contents = field.file().files->read(field, path);
        const bool isPng = field.has("content_type") ? field.text("content_type") == "image/png"
                                                     : lowercase(path).ends_with(".png");
        try {
            return isPng ? parsePng(contents) : parseElevations(contents);
        } catch (const MeshFault& fault) {
            field.refuse("cannot use " + jsonQuoted(path) + ": " + fault.what());
        }
    }
    int rows = 0;
    int columns = 0;
    field.read("nrow", rows);
    field.read("ncol", columns);
    if (rows < 2 || columns < 2)
        field.refuse("expected a file, or else nrow and ncol of 2 or more");
    if (!field.has("elevation"))
        return {2, {0, 0, 0, 0}};
    Elevations grid{static_cast<std::size_t>(columns), field.numbers("elevation")};
    if (grid.values.size() != grid.columns * static_cast<std::size_t>(rows))
        field.refuse("expected nrow × ncol numbers in elevation, found " +
                     std::to_string(grid.values.size()));
    return grid;
}

// Elevations are stretched to go from 0 to the third size.
GeomShape shapeOfHeightField(const TreeGeom& geom, const Pose& pose) {
    const Element& field = geom.source->asset("hfield", geom.attributes.heightField, geom.element);
    std::array<double, 4> size{};
    field.read("size", size, 4);
    if (std::ranges::min(size) <= 0)
        field.refuse("expected 4 numbers above 0 in size");
    const Elevations grid = elevationsOf(*geom.source, field);
    geom.element.spend(grid.values.size());
    const auto [low, high] = std::ranges::minmax(grid.values);
    const std::size_t rows = grid.values.size() / grid.columns;
    Written heights = Written::list();
    for (std::size_t row = 0; row < rows; ++row) {
        Written line = Written::list();
        for (const double value : std::span(grid.values).subspan(row * grid.columns, grid.columns))
            line.add(high > low ? tidy((value - low) / (high - low) * size[2], 1) : 0);
        heights.add(std::move(line));
    }
    GeomShape shape{"heightfield", {}, pose * Pose{{}, turnAbout({1, 0, 0}, std::numbers::pi / 2)}};
    shape.dimensions.emplace_back(
        "spacing", Written::listOf(std::array{tidy(2 * size[0] / static_cast<double>(grid.columns - 1)),
                                              tidy(2 * size[1] / static_cast<double>(rows - 1))}));
    shape.dimensions.emplace_back("heights", std::move(heights));
    return shape;
}

} // namespace

void GeomShape::moveInto(Written& object, const char* typeKey) && {
    object.set(typeKey, type);
    for (auto& [key, value] : dimensions)
        object.set(key, std::move(value));
}

GeomShape shapeOfGeom(const TreeGeom& geom, const Pose& body, Meshes& meshes) {
    const GeomType type = geom.attributes.type;
    if (type == GeomType::Plane)
        return {"plane", {}, alongY(body * geom.pose, true)};
    if (type == GeomType::HeightField)
        return shapeOfHeightField(geom, body * geom.pose);
    if (type == GeomType::Mesh)
        return shapeOfMesh(geom, body * geom.pose, meshes);

    const Primitive primitive = meshes.primitiveOf(geom);
    const Pose pose = body * primitive.pose;
    const Vec3 size = tidy(primitive.size);
    if (type == GeomType::Box)
        return {"box", {{"size", size * 2}}, pose};
    if (type == GeomType::Ellipsoid && smallest(size) < largest(size)) {
        Written points = pointsOnSphere();
        geom.element.spend(4 * points.size());
        return {"hull", {{"scale", size}, {"points", std::move(points)}}, pose};
    }
    if (type == GeomType::Sphere || type == GeomType::Ellipsoid || size.y == 0)
        return {"sphere", {{"radius", size.x}}, {pose.position, {}}};
    return {type == GeomType::Capsule ? "capsule" : "cylinder",
            {{"radius", size.x}, {"length", tidy(2 * primitive.size.y, 1)}},
            alongY(pose, false)};
}

} // namespace ferretsim::mjcf
