#include "bullet/world.hpp"

#include <BulletCollision/CollisionDispatch/btInternalEdgeUtility.h>

namespace peers {

btCollisionShape* BulletWorld::makeShape(const Shape& s) {
    const auto withMargin = [&](btCollisionShape* shape) {
        shape->setMargin(std::min(0.04, 0.1 * s.innerRadius()));
        return shape;
    };
    switch (s.type) {
    case ShapeType::Sphere:
        return make<btSphereShape>(s.radius);
    case ShapeType::Box:
        return withMargin(make<btBoxShape>(toBullet(s.half)));
    case ShapeType::Capsule:
        return make<btCapsuleShape>(s.radius, 2 * s.halfLength);
    case ShapeType::Cylinder:
        return withMargin(make<btCylinderShape>(btVector3(s.radius, s.halfLength, s.radius)));
    case ShapeType::Plane:
        return make<btStaticPlaneShape>(toBullet(s.pose.q * Vec3{0, 0, 1}),
                                        dot(s.pose.p, s.pose.q * Vec3{0, 0, 1}));
    case ShapeType::Hull: {
        auto* hull = make<btConvexHullShape>();
        for (const Vec3 point : s.points)
            hull->addPoint(toBullet(point), false);
        hull->setMargin(0.001); // a hull's margin lies outside it
        hull->recalcLocalAabb();
        hull->initializePolyhedralFeatures();
        return hull;
    }
    default: {
        auto* triangles = make<btTriangleMesh>();
        for (const auto& [a, b, c] : s.triangles)
            triangles->addTriangle(toBullet(s.points[a]), toBullet(s.points[b]), toBullet(s.points[c]));
        auto* mesh = make<btBvhTriangleMeshShape>(triangles, s.triangles.size() < (1u << 21));
        btGenerateInternalEdgeInfo(mesh, make<btTriangleInfoMap>());
        return mesh;
    }
    }
}

BulletWorld::Geometry BulletWorld::makeGeometry(const Body& body) {
    Geometry g{
        nullptr, toBullet(Pose{body.type == BodyType::Static ? Vec3{} : body.mass.center, {}}), {0, 0, 0}};
    if (body.dynamic()) {
        btMatrix3x3 inertia;
        for (int i = 0; i < 9; ++i)
            inertia[i / 3][i % 3] = body.mass.inertia[i / 3][i % 3];
        inertia.diagonalize(g.principal.getBasis(), 1e-12, 50);
        g.inertia = {inertia[0][0], inertia[1][1], inertia[2][2]};
    }
    btCompoundShape* compound = nullptr;
    for (const Shape& s : std::span(level_.shapes).subspan(body.firstShape, body.shapeCount)) {
        g.shape = makeShape(s);
        g.shape->setUserIndex(s.surface);
        const btTransform local =
            g.principal.inverse() * toBullet(s.type == ShapeType::Plane ? Pose{} : s.pose);
        if (body.shapeCount == 1 && local == btTransform::getIdentity())
            return g;
        if (!compound)
            compound = make<btCompoundShape>();
        compound->addChildShape(local, g.shape);
    }
    g.shape = compound;
    return g;
}

void BulletWorld::setAnisotropy(btRigidBody& rigid, const Body& body, const Geometry& g) {
    const Anisotropy& a = *body.anisotropy;
    const bool turns =
        body.dynamic() ? !freeAxes(body.lockRotation).isZero() : length(body.angularVelocity) > 0;
    if (!a.bodyFrame && turns)
        unsupported("world-frame anisotropy on a body that can turn");
    const btVector3 axis =
        toBullet(a.bodyFrame ? a.axis : inverse(body.pose.q) * a.axis) * g.principal.getBasis();
    if (std::abs(axis[axis.closestAxis()]) < 1 - 1e-9)
        unsupported("anisotropy that is not along a principal axis of its body");
    btVector3 scale(a.across, a.across, a.across);
    scale[axis.closestAxis()] = 1;
    rigid.setAnisotropicFriction(scale);
}

void BulletWorld::addBody(const Body& body, const Geometry& g) {
    btRigidBody::btRigidBodyConstructionInfo info(body.dynamic() ? body.mass.mass : 0, nullptr, g.shape,
                                                  g.inertia);
    info.m_startWorldTransform = toBullet(body.pose) * g.principal;
    info.m_linearDamping = 1 - std::exp(-body.linearDamping); // the fraction lost in a second
    info.m_angularDamping = 1 - std::exp(-body.angularDamping);
    info.m_linearSleepingThreshold = info.m_angularSleepingThreshold = 0.05;
    auto* rigid = make<btRigidBody>(info);
    rigid->setFlags(BT_DISABLE_WORLD_GRAVITY | BT_ENABLE_GYROSCOPIC_FORCE_IMPLICIT_BODY);
    rigid->setGravity(toBullet(level_.gravity * body.gravityScale));
    rigid->setLinearFactor(freeAxes(body.lockTranslation));
    rigid->setAngularFactor(freeAxes(body.lockRotation));
    if (freeAxes(body.lockRotation).isZero())
        rigid->setInvInertiaDiagLocal({0, 0, 0});
    rigid->updateInertiaTensor();
    rigid->setLinearVelocity(toBullet(body.velocity + body.surfaceVelocity));
    rigid->setAngularVelocity(toBullet(body.angularVelocity));
    if (body.anisotropy)
        setAnisotropy(*rigid, body, g);
    if (body.fast()) {
        const double size = level_.shapes[body.firstShape].innerRadius();
        rigid->setCcdMotionThreshold(size);
        rigid->setCcdSweptSphereRadius(0.8 * size);
    }

    // A conveyor is a kinematic body that has a velocity but is never moved.
    const bool kinematic = body.type == BodyType::Kinematic || length(body.surfaceVelocity) > 0;
    const int flags = kinematic ? int(btCollisionObject::CF_KINEMATIC_OBJECT) : rigid->getCollisionFlags();
    rigid->setCollisionFlags(flags | btCollisionObject::CF_CUSTOM_MATERIAL_CALLBACK);
    if (kinematic || body.loaded() || (body.dynamic() && !level_.sleep))
        rigid->setActivationState(DISABLE_DEACTIVATION);
    world_.addRigidBody(rigid, int(body.layer), int(body.mask));
    if (body.loaded())
        loaded_.push_back(parts_.size());
    if (body.type == BodyType::Kinematic)
        kinematic_.push_back(parts_.size());
    parts_.push_back({rigid, g});
}

} // namespace peers
