// Which dimensions each type of shape takes, and the rules between them.
#include "level/check/shape_builder.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace ferretsim {
namespace {

template <class... Types>
constexpr unsigned setOf(Types... types) {
    return (0U | ... | (1U << static_cast<unsigned>(types)));
}

struct Dimension {
    const char* key;
    bool given;
    unsigned neededBy;
    unsigned allowedOn = 0; ///< besides those
    bool fileReplaces = false;
};

std::array<Dimension, 13> dimensionsOf(const ShapeSpec& shape) {
    using enum ShapeType;
    const auto has = [](const auto& value) { return static_cast<bool>(value); };
    return {{{"radius", has(shape.radius), setOf(Sphere, Capsule, Cylinder)},
             {"size", has(shape.size), setOf(Box)},
             {"length", has(shape.length), setOf(Capsule, Cylinder)},
             {"normal", has(shape.normal), 0, setOf(Plane)},
             {"offset", has(shape.offset), 0, setOf(Plane)},
             {"points", has(shape.points), setOf(Hull), 0, true},
             {"vertices", has(shape.vertices), setOf(Mesh), 0, true},
             {"triangles", has(shape.triangles), setOf(Mesh), 0, true},
             {"profile", has(shape.profile), setOf(Lathe)},
             {"file", has(shape.file), 0, setOf(Hull, Mesh)},
             {"scale", has(shape.scale), 0, setOf(Hull, Mesh)},
             {"heights", has(shape.heights), setOf(Heightfield)},
             {"spacing", has(shape.spacing), 0, setOf(Heightfield)}}};
}

bool checkDimension(const Dimension& dimension, ShapeType type, bool hasFile, const ObjectCheck& check) {
    const bool replaced = dimension.fileReplaces && hasFile;
    const bool needed = (dimension.neededBy & setOf(type)) != 0;
    if (dimension.given && !needed && (dimension.allowedOn & setOf(type)) == 0) {
        check.dimensionError(dimension.key, titleOf(type) + " has no " + dimension.key);
    } else if (dimension.given && replaced) {
        check.dimensionError(dimension.key,
                             "expected either " + inQuotes(dimension.key) + R"( or "file", found both)");
    } else if (!dimension.given && needed && !replaced) {
        if (!check.mayHaveFailed(dimension.key) && !(dimension.fileReplaces && check.mayHaveFailed("file")))
            check.dimensionError("", titleOf(type) + " needs " + inQuotes(dimension.key) +
                                         (dimension.fileReplaces ? R"( or "file")" : ""));
    } else {
        return true;
    }
    return false;
}

bool checkCornerIndices(const NumberRows& triangles, std::size_t vertexCount, const ObjectCheck& check) {
    for (std::size_t row = 0; row < triangles.count(); ++row) {
        for (const double index : triangles[row]) {
            if (index >= 0 && index < static_cast<double>(vertexCount) && index == std::floor(index))
                continue;
            check.dimensionError("triangles[" + std::to_string(row) + ']',
                                 "the index " + numberText(index) +
                                     " is out of range; expected a whole number from 0 to " +
                                     std::to_string(vertexCount - 1));
            return false;
        }
    }
    return true;
}

/// A hull that fills more of a hollow than this is probably not what was meant.
constexpr double mostHollowShare = 0.1;

void warnIfHollow(const ShapeSpec& shape, const ObjectCheck& check, std::set<std::string>& files) {
    if (shape.built && shape.built->hollowShare > mostHollowShare && files.insert(*shape.file).second)
        check.dimensionWarning(
            "file",
            "this solid is concave, and a hull fills its hollows, which are " +
                numberText(std::round(100 * shape.built->hollowShare)) +
                R"(% of it; to keep them, write "mesh" for "hull", with "type": "dynamic" on a body that moves)");
}

/// The bodies whose hulls are plainly meant as rough outlines: those that state their own inertia, as a
/// robot's links do, and the static base that it stands on.
std::set<std::string_view> outlinedBodies(const Level& level) {
    std::set<std::string_view> ends;
    for (const JointSpec& joint : level.joints)
        ends.insert({joint.entityId, joint.connectedEntityId});
    std::set<std::string_view> names;
    for (const BodySpec& body : level.bodies)
        if (body.inertia || (typeOf(body) == BodyType::Static && ends.contains(body.name)))
            names.insert(body.name);
    return names;
}

void checkShapeChoice(const BodySpec& body, const ObjectCheck& check) {
    if (body.shape.type && !body.shapes.empty()) {
        check.error("shapes", R"(expected either "shape" or "shapes", found both)");
    } else if (!body.shapes.empty()) {
        for (const Dimension& dimension : dimensionsOf(body.shape))
            if (dimension.given)
                check.error(dimension.key, R"(a compound's dimensions belong to its parts, inside "shapes")");
    } else if (!body.shape.type && !check.mayHaveFailed("shape") && !check.mayHaveFailed("shapes")) {
        check.error("",
                    R"("shape" is missing; expected a word such as "box", an object, or parts in "shapes")");
    }
}

/// Calls visit(ShapeSpec&, const ObjectCheck&) for the body's own shape and those of its parts.
template <class Visit>
void visitShapesOf(BodySpec& body, const ObjectCheck& check, const Visit& visit) {
    visit(body.shape, check);
    for (Index i = 0; i < countOf(body.shapes); ++i) {
        const std::string path = pathOfPart(body, i);
        visit(body.shapes[i].shape, check.inner(body.shapes[i].source, path, ""));
    }
}

} // namespace

bool checkDimensions(const ShapeSpec& shape, const ObjectCheck& check) {
    bool good = true;
    for (const Dimension& dimension : dimensionsOf(shape))
        good = checkDimension(dimension, shape.type.value_or(ShapeType::Sphere),
                              static_cast<bool>(shape.file), check) &&
               good;
    const auto require = [&](bool holds, const char* key, const char* message) {
        if (!holds)
            check.dimensionError(key, message);
        good = good && holds;
    };
    // A path can give one edge of a size that was absent.
    require(!shape.size || smallest(*shape.size) > 0, "size", "expected [x, y, z], each a number above 0");
    require(!shape.normal || *shape.normal != Vec3{}, "normal", "expected a direction, found [0, 0, 0]");
    require(!shape.heights || std::min(shape.heights->count(), shape.heights->width()) >= 2, "heights",
            "expected at least 2 rows of at least 2 heights");
    return good && (!shape.triangles || checkCornerIndices(*shape.triangles, shape.vertices->count(), check));
}

void checkShapes(Level& level, const std::vector<NamedFile>& files, Diagnostics& diagnostics) {
    ShapeBuilder builder(level, files);
    for (const BodySpec& body : level.bodies) {
        builder.offer(body.shape.built);
        for (const PartSpec& part : body.shapes)
            builder.offer(part.shape.built);
    }
    for (BodySpec& body : level.bodies) {
        const ObjectCheck owner(level, diagnostics, body.source, "bodies", body.name);
        checkShapeChoice(body, owner);
        visitShapesOf(body, owner, [&](ShapeSpec& shape, const ObjectCheck& check) {
            shape.built = nullptr;
            if (shape.type && checkDimensions(shape, check))
                builder.request(shape, typeOf(body) == BodyType::Dynamic, check);
        });
    }
    if (!builder.hasWork())
        return;
    std::set<std::string> hollowFiles;
    const std::set<std::string_view> outlined = outlinedBodies(level);
    for (BodySpec& body : level.bodies)
        visitShapesOf(body, ObjectCheck(level, diagnostics, body.source, "bodies", body.name),
                      [&](ShapeSpec& shape, const ObjectCheck& check) {
                          shape.built = builder.build(shape, check);
                          if (!outlined.contains(body.name))
                              warnIfHollow(shape, check, hollowFiles);
                      });
}

} // namespace ferretsim
