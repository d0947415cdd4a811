#include "box3d/world.hpp"

namespace peers {

void Box3dWorld::addBody(const Body& body) {
    b3BodyDef def = b3DefaultBodyDef();
    def.type = body.dynamic()                  ? b3_dynamicBody
               : body.type == BodyType::Static ? b3_staticBody
                                               : b3_kinematicBody;
    def.position = toB3(body.pose.p);
    def.rotation = toB3(body.pose.q);
    def.linearDamping = float(body.linearDamping);
    def.angularDamping = float(body.angularDamping);
    def.gravityScale = float(body.gravityScale);
    const auto& t = body.lockTranslation;
    const auto& r = body.lockRotation;
    def.motionLocks = {t[0], t[1], t[2], r[0], r[1], r[2]};
    def.enableSleep = body.type != BodyType::Kinematic;
    def.isBullet = body.fast();
    def.allowFastRotation = true;
    const b3BodyId id = b3CreateBody(world_, &def);

    for (int i = 0; i < body.shapeCount; ++i) {
        const Shape& shape = level_.shapes[body.firstShape + i];
        const b3ShapeId shapeId = addShape(id, body, shape);
        if (B3_IS_NULL(shapeId))
            unsupported("a shape of " + body.name + " that Box3D rejects");
        for (const Wind& wind : level_.winds) {
            const bool named =
                wind.bodies.empty() || wind.bodies.contains(body.name) || wind.bodies.contains(body.group);
            if (body.dynamic() && named && (wind.shapes.empty() || wind.shapes.contains(shape.name)))
                exposed_.emplace_back(&wind, shapeId);
        }
    }
    if (body.dynamic()) {
        const auto column = [&](int i) {
            const auto& c = body.mass.inertia[i];
            return toB3(Vec3{c[0], c[1], c[2]});
        };
        b3Body_SetMassData(
            id, {float(body.mass.mass), toB3(body.mass.center), {column(0), column(1), column(2)}});
    } else {
        b3Body_ApplyMassFromShapes(id);
    }
    b3Body_SetLinearVelocity(id, toB3(body.velocity));
    b3Body_SetAngularVelocity(id, toB3(body.angularVelocity));
    if (body.loaded())
        loaded_.push_back(bodies_.size());
    bodies_.push_back(id);
}

b3ShapeId Box3dWorld::addShape(b3BodyId id, const Body& body, const Shape& s) {
    b3ShapeDef def = b3DefaultShapeDef();
    def.updateBodyMass = false;
    def.filter.categoryBits = body.layer;
    def.filter.maskBits = body.mask;
    def.baseMaterial.userMaterialId = s.surface;
    def.baseMaterial.rollingResistance = float(level_.materials[level_.surfaces[s.surface].material].rolling);
    def.baseMaterial.tangentVelocity = toB3(inverse(body.pose.q) * body.surfaceVelocity);
    const auto box = [&](Vec3 half, Pose pose) {
        const b3BoxHull hull =
            b3MakeTransformedBoxHull(float(half.x), float(half.y), float(half.z), toB3(pose));
        return b3CreateHullShape(id, &def, &hull.base);
    };
    std::vector<b3Vec3> points;
    for (const Vec3 point : s.points)
        points.push_back(toB3(s.pose * point));

    switch (s.type) {
    case ShapeType::Sphere: {
        const b3Sphere sphere{toB3(s.pose.p), float(s.radius)};
        return b3CreateSphereShape(id, &def, &sphere);
    }
    case ShapeType::Capsule: {
        const b3Capsule capsule{toB3(s.pose * Vec3{0, -s.halfLength, 0}),
                                toB3(s.pose * Vec3{0, s.halfLength, 0}), float(s.radius)};
        return b3CreateCapsuleShape(id, &def, &capsule);
    }
    case ShapeType::Box:
        return box(s.half, s.pose);
    case ShapeType::Plane: {
        const double reach = level_.planeReach(body, s);
        const double depth = planeHalfDepth();
        return box({reach, reach, depth}, s.pose * Pose{{0, 0, -depth}, {}});
    }
    case ShapeType::Cylinder:
        for (int i = 0; i < cylinderSides; ++i) {
            const double angle = 2 * pi * i / cylinderSides;
            for (const double y : {-s.halfLength, s.halfLength})
                points.push_back(
                    toB3(s.pose * Vec3{s.radius * std::cos(angle), y, s.radius * std::sin(angle)}));
        }
        [[fallthrough]];
    case ShapeType::Hull: {
        b3HullData* hull = b3CreateHull(points.data(), int(points.size()), int(points.size()));
        if (!hull)
            return b3_nullShapeId;
        const b3ShapeId shape = b3CreateHullShape(id, &def, hull);
        b3DestroyHull(hull);
        return shape;
    }
    case ShapeType::Mesh:
        if (s.twoSided)
            addMesh(id, def, points, s.triangles, true);
        return addMesh(id, def, points, s.triangles, false);
    }
    return b3_nullShapeId;
}

double Box3dWorld::planeHalfDepth() const {
    double depth = 1;
    if (level_.features.contains("rollingFriction"))
        for (const Surface& surface : level_.surfaces)
            if (surface.radius > 0)
                depth = std::min(depth, 4 * surface.radius);
    return depth;
}

b3ShapeId Box3dWorld::addMesh(b3BodyId id, const b3ShapeDef& shapeDef, std::vector<b3Vec3>& points,
                              const std::vector<Triangle>& triangles, bool flipped) {
    std::vector<int32_t> indices;
    for (const auto& [a, b, c] : triangles)
        indices.insert(indices.end(), {a, flipped ? c : b, flipped ? b : c});
    b3MeshDef def{};
    def.vertices = points.data();
    def.vertexCount = int(points.size());
    def.indices = indices.data();
    def.triangleCount = int(triangles.size());
    def.identifyEdges = true;
    b3MeshData* mesh = b3CreateMesh(&def, nullptr, 0);
    if (!mesh)
        return b3_nullShapeId;
    meshes_.push_back(mesh);
    return b3CreateMeshShape(id, &shapeDef, mesh, {1, 1, 1});
}

} // namespace peers
