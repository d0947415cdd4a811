#include "reader/reader.hpp"

namespace peers {

Shape Reader::readShape(Object& o) {
    const Json* json = o.take("shape");
    if (!json || json->is_string())
        return readDimensions(o, json ? json->get<std::string>() : o.word("type"));
    Object inner(*json, "shape");
    Shape shape = readShape(inner);
    inner.finish();
    return shape;
}

Shape Reader::readDimensions(Object& o, const std::string& word) {
    Shape s;
    const bool terrain = lower(word) == "heightfield" || lower(word) == "terrain";
    s.type = terrain ? ShapeType::Mesh
                     : choose<ShapeType>(
                           word, {"sphere", "box", "capsule", "cylinder", "hull", "plane", "mesh"}, "shape");
    switch (s.type) {
    case ShapeType::Capsule:
    case ShapeType::Cylinder:
        s.halfLength = o.need("length") / 2;
        [[fallthrough]];
    case ShapeType::Sphere:
        s.radius = o.need("radius");
        break;
    case ShapeType::Box:
        s.half = o.need<Vec3>("size") * 0.5;
        break;
    case ShapeType::Hull:
        s.points = o.need<std::vector<Vec3>>("points");
        s.triangles = convexHull(s.points);
        if (s.triangles.empty())
            invalid("a hull has no volume");
        break;
    case ShapeType::Plane: {
        const Vec3 normal = normalized(o.get("normal", Vec3{0, 1, 0}));
        s.pose = {normal * o.get("offset", 0.0), zTo(normal)};
        break;
    }
    case ShapeType::Mesh:
        uses("mesh or heightfield");
        if (terrain) {
            const auto spacing = o.need<std::array<double, 2>>("spacing");
            triangulateHeights(o.need<std::vector<std::vector<double>>>("heights"), spacing, s);
            break;
        }
        s.points = o.need<std::vector<Vec3>>("vertices");
        s.triangles = o.need<std::vector<Triangle>>("triangles");
        s.twoSided = true;
        for (const Triangle& triangle : s.triangles)
            for (const int index : triangle)
                if (size_t(index) >= s.points.size())
                    invalid("a triangle names no vertex");
    }
    return s;
}

std::vector<int> Reader::readShapes(Object& o) {
    const int own = material(o.take("material"));
    std::vector<int> materials;
    for (const Json& json : o.list("shapes")) {
        Object part(json, "shapes");
        Shape shape = readShape(part);
        shape.name = part.word("name");
        shape.pose = readPose(part) * shape.pose;
        materials.push_back(material(part.take("material"), own));
        part.finish();
        level.shapes.push_back(shape);
    }
    if (!materials.empty())
        return materials;
    level.shapes.push_back(readShape(o));
    return {own};
}

} // namespace peers
