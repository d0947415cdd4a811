#include "level/check/shape_builder.hpp"

#include "geometry/hull.hpp"
#include "geometry/mesh.hpp"
#include "level/check/concave_shapes.hpp"
#include "level/spec/named_files.hpp"
#include "support/text.hpp"

namespace ferretsim {
namespace {

/// Metres. Areas and volumes of anything larger would overflow.
constexpr double farthestVertex = 1e50;

ShapeRecipe recipeOf(const ShapeSpec& shape, ShapeType type, bool isDynamic) {
    if (type == ShapeType::Lathe)
        return {type, "", *shape.profile, {}, {1, 1, 1}};
    if (type == ShapeType::Heightfield) {
        const auto [x, z] = shape.spacing.valueOr({1, 1});
        return {type, "", *shape.heights, {}, {x, 1, z}};
    }
    const Vec3 scale = shape.scale.valueOr({1, 1, 1});
    return {type,
            shape.file.valueOr(""),
            (type == ShapeType::Hull ? shape.points : shape.vertices).valueOr({}),
            shape.triangles.valueOr({}),
            {scale.x, scale.y, scale.z},
            type == ShapeType::Mesh && isDynamic};
}

/// The key that gives a shape its points.
const char* sourceKeyOf(const ShapeSpec& shape) {
    return shape.file      ? "file"
           : shape.points  ? "points"
           : shape.heights ? "heights"
           : shape.profile ? "profile"
                           : "triangles";
}

/// With unit spacing. Each cell is split along its diagonal from +x to +z.
TriangleSoup soupOfGrid(const NumberRows& heights) {
    const auto width = static_cast<Index>(heights.width());
    const auto depth = static_cast<Index>(heights.count());
    TriangleSoup soup;
    soup.vertices.reserve(std::size_t{width} * depth);
    soup.triangles.reserve(2 * std::size_t{width - 1} * (depth - 1));
    for (Index z = 0; z < depth; ++z) {
        for (Index x = 0; x < width; ++x) {
            const Index corner = countOf(soup.vertices);
            soup.vertices.push_back({x - (width - 1) / 2.0, heights[z][x], z - (depth - 1) / 2.0});
            if (x + 1 == width || z + 1 == depth)
                continue;
            soup.triangles.push_back({corner, corner + width, corner + 1});
            soup.triangles.push_back({corner + 1, corner + width, corner + width + 1});
        }
    }
    return soup;
}

/// A lathe's profile comes out in the xy plane.
TriangleSoup soupOfRows(const NumberRows& vertices, const NumberRows& triangles) {
    TriangleSoup soup;
    soup.vertices.reserve(vertices.count());
    soup.triangles.reserve(triangles.count());
    for (std::size_t i = 0; i < vertices.count(); ++i)
        soup.vertices.push_back({vertices[i][0], vertices[i][1], vertices.width() > 2 ? vertices[i][2] : 0});
    for (std::size_t i = 0; i < triangles.count(); ++i) {
        const auto corner = [&](std::size_t k) { return static_cast<Index>(triangles[i][k]); };
        soup.triangles.push_back({corner(0), corner(1), corner(2)});
    }
    return soup;
}

TriangleSoup soupOf(const ShapeRecipe& recipe, const NamedFile* file, const CompanionReader& read) {
    const bool isGrid = recipe.type == ShapeType::Heightfield;
    refuseTooManyTriangles(isGrid ? 2 * (recipe.rows.width() - 1) * (recipe.rows.count() - 1)
                                  : recipe.triangles.count());
    TriangleSoup soup = file != nullptr ? parseMeshFile(*file, read)
                        : isGrid        ? soupOfGrid(recipe.rows)
                                        : soupOfRows(recipe.rows, recipe.triangles);
    if (soup.vertices.empty())
        throw MeshFault("it has no vertices");
    for (Vec3& vertex : soup.vertices) {
        vertex = scaled(vertex, {recipe.scale[0], recipe.scale[1], recipe.scale[2]});
        if (largest(abs(vertex)) > farthestVertex)
            throw MeshFault("a coordinate is too large to compute with; the unit is the metre");
    }
    return soup;
}

Hull hullOf(const TriangleSoup& soup) {
    std::optional<Hull> hull = makeHull(soup.vertices);
    if (!hull)
        throw MeshFault("the hull is flat: it needs at least 4 points that are not in one plane");
    return std::move(*hull);
}

Mesh meshOf(TriangleSoup soup) {
    if (soup.triangles.empty())
        throw MeshFault("it has no faces; the file may be truncated");
    Mesh mesh = makeMesh(std::move(soup.vertices), std::move(soup.triangles));
    if (mesh->triangles.empty())
        throw MeshFault("none of its triangles has any area");
    return mesh;
}

} // namespace

void ShapeBuilder::offer(const std::shared_ptr<const BuiltShape>& built) {
    if (!built)
        return;
    outcomes_.try_emplace(built->recipe, Outcome{built});
    for (const std::shared_ptr<const NamedFile>& file : built->files)
        files_.try_emplace(file->name, file);
}

void ShapeBuilder::request(const ShapeSpec& shape, bool isDynamic, const ObjectCheck& check) {
    const ShapeType type = shape.type.value_or(ShapeType::Sphere);
    if (type != ShapeType::Hull && type != ShapeType::Mesh && type != ShapeType::Lathe &&
        type != ShapeType::Heightfield)
        return;
    if (triangleCount_ > mostTriangles) // which has been reported
        return;
    const auto [found, isNew] = outcomes_.try_emplace(recipeOf(shape, type, isDynamic));
    Outcome& outcome = isNew ? found->second = read(found->first) : found->second;
    if (!std::exchange(outcome.counted, true) && type != ShapeType::Hull)
        triangleCount_ += outcome.built ? outcome.built->triangleCount : outcome.soup.triangles.size();
    if (!outcome.fault.empty())
        check.dimensionError(sourceKeyOf(shape), outcome.fault);
    else if (triangleCount_ > mostTriangles)
        check.dimensionError(sourceKeyOf(shape), "this takes the level past the limit of " +
                                                     std::to_string(mostTriangles) + " triangles");
    else
        requests_.emplace(&shape, found);
}

std::shared_ptr<const BuiltShape> ShapeBuilder::build(const ShapeSpec& shape, const ObjectCheck& check) {
    const auto requested = requests_.find(&shape);
    if (requested == requests_.end())
        return nullptr;
    auto& [recipe, outcome] = *requested->second;
    if (!outcome.built && outcome.fault.empty())
        outcome = make(recipe, std::move(outcome));
    if (!outcome.built)
        check.dimensionError(sourceKeyOf(shape), outcome.fault);
    return outcome.built;
}

ShapeBuilder::Outcome ShapeBuilder::read(const ShapeRecipe& recipe) {
    try {
        Outcome outcome;
        const auto keep = [&](const std::string& name) {
            return outcome.files.emplace_back(fileNamed(name)).get();
        };
        outcome.soup = soupOf(recipe, recipe.file.empty() ? nullptr : keep(recipe.file),
                              [&](const std::string& name) { return keep(name)->contents; });
        return outcome;
    } catch (const std::system_error& error) {
        return {nullptr, {}, explainUnreadable(level_, recipe.file, error.code())};
    } catch (const MeshFault& fault) {
        return failure(recipe, fault);
    }
}

ShapeBuilder::Outcome ShapeBuilder::make(const ShapeRecipe& recipe, Outcome source) const {
    TriangleSoup& soup = source.soup;
    try {
        BuiltShape built{recipe, std::move(source.files), {}};
        if (recipe.type == ShapeType::Hull) {
            built.shape = hullOf(soup);
            built.hollowShare = hollowShareOf(built.shape, std::move(soup));
        } else if (recipe.type == ShapeType::Lathe) {
            built.shape = latheOf(soup.vertices);
        } else {
            built.triangleCount = soup.triangles.size();
            built.shape = recipe.isSolid ? Shape(solidOf(std::move(soup))) : meshOf(std::move(soup));
        }
        return {std::make_shared<const BuiltShape>(std::move(built))};
    } catch (const MeshFault& fault) {
        return failure(recipe, fault);
    }
}

ShapeBuilder::Outcome ShapeBuilder::failure(const ShapeRecipe& recipe, const MeshFault& fault) const {
    if (recipe.file.empty())
        return {nullptr, {}, fault.what()};
    return {
        nullptr, {}, "cannot use " + jsonQuoted(pathOfNamedFile(level_, recipe.file)) + ": " + fault.what()};
}

std::shared_ptr<const NamedFile> ShapeBuilder::fileNamed(const std::string& name) {
    std::shared_ptr<const NamedFile>& file = files_[name];
    if (!file)
        file = std::make_shared<const NamedFile>(NamedFile{name, readNamedFile(level_, name, given_)});
    return file;
}

} // namespace ferretsim
