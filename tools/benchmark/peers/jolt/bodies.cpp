#include "jolt/world.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

namespace peers {

JPH::ShapeRefC JoltWorld::create(const JPH::ShapeSettings& settings) {
    const auto result = settings.Create();
    if (result.HasError())
        unsupported("a shape that Jolt rejects: " + std::string(result.GetError()));
    return result.Get();
}

JPH::ShapeRefC JoltWorld::makePart(const Body& body, const Shape& s) const {
    const auto tagged = [&](JPH::ShapeSettings&& settings) {
        settings.mUserData = s.surface;
        return create(settings);
    };
    const auto radius = float(s.radius);
    const auto halfLength = float(s.halfLength);
    const float rounding = std::min(JPH::cDefaultConvexRadius, float(0.1 * s.innerRadius()));
    switch (s.type) {
    case ShapeType::Sphere:
        return tagged(JPH::SphereShapeSettings(radius));
    case ShapeType::Box:
        return tagged(JPH::BoxShapeSettings(toJolt(s.half), rounding));
    case ShapeType::Capsule:
        return tagged(JPH::CapsuleShapeSettings(halfLength, radius));
    case ShapeType::Cylinder:
        return tagged(JPH::CylinderShapeSettings(halfLength, radius, rounding));
    case ShapeType::Plane:
        return tagged(JPH::PlaneShapeSettings(JPH::Plane(JPH::Vec3::sAxisZ(), 0), nullptr,
                                              float(level_.planeReach(body, s))));
    case ShapeType::Hull: {
        JPH::Array<JPH::Vec3> points;
        for (const Vec3 point : s.points)
            points.push_back(toJolt(point));
        return tagged(JPH::ConvexHullShapeSettings(points, rounding));
    }
    default: {
        JPH::TriangleList triangles;
        for (const auto& [a, b, c] : s.triangles)
            triangles.emplace_back(toJolt(s.points[a]), toJolt(s.points[b]), toJolt(s.points[c]));
        if (!s.twoSided)
            return tagged(JPH::MeshShapeSettings(triangles));
        // One mesh for each side: in a single one, every edge would count as a sharp one.
        JPH::StaticCompoundShapeSettings sides;
        sides.AddShape(JPH::Vec3::sZero(), JPH::Quat::sIdentity(), tagged(JPH::MeshShapeSettings(triangles)));
        for (JPH::Triangle& triangle : triangles)
            std::swap(triangle.mV[1], triangle.mV[2]);
        sides.AddShape(JPH::Vec3::sZero(), JPH::Quat::sIdentity(), tagged(JPH::MeshShapeSettings(triangles)));
        return create(sides);
    }
    }
}

JPH::ShapeRefC JoltWorld::makeShape(const Body& body) const {
    JPH::StaticCompoundShapeSettings compound; // collapses to the part itself when there is only one
    for (const Shape& s : std::span(level_.shapes).subspan(body.firstShape, body.shapeCount))
        compound.AddShape(toJolt(s.pose.p), toJolt(s.pose.q), makePart(body, s));
    const JPH::ShapeRefC shape = create(compound);
    const JPH::Vec3 shift = toJolt(body.mass.center) - shape->GetCenterOfMass();
    if (body.type == BodyType::Static || shift.IsNearZero())
        return shape;
    return create(JPH::OffsetCenterOfMassShapeSettings(shift, shape));
}

JPH::Body* JoltWorld::makeBody(size_t index, const JPH::Shape* shape) {
    using JPH::EMotionType;
    const Body& body = level_.bodies[index];
    const bool still = body.type == BodyType::Static;
    JPH::BodyCreationSettings s(shape, toJolt(body.pose.p), toJolt(body.pose.q),
                                still            ? EMotionType::Static
                                : body.dynamic() ? EMotionType::Dynamic
                                                 : EMotionType::Kinematic,
                                still ? stillLayer : movingLayer);
    s.mUserData = index;
    s.mCollisionGroup = JPH::CollisionGroup(filter_, 0, JPH::uint32(index));
    s.mLinearVelocity = toJolt(body.velocity);
    s.mAngularVelocity = toJolt(body.angularVelocity);
    s.mLinearDamping = float(body.linearDamping);
    s.mAngularDamping = float(body.angularDamping);
    s.mGravityFactor = float(body.gravityScale);
    s.mMaxLinearVelocity = s.mMaxAngularVelocity = unlimited;
    s.mApplyGyroscopicForce = true;
    s.mAllowSleeping = body.dynamic();
    s.mUseManifoldReduction = body.shapeCount == 1; // merging would mix up the parts' materials
    s.mEnhancedInternalEdgeRemoval = level_.features.contains("mesh or heightfield");
    if (body.fast())
        s.mMotionQuality = JPH::EMotionQuality::LinearCast;

    int free = 0;
    for (int i = 0; i < 3; ++i)
        free |= !body.lockTranslation[i] << i | !body.lockRotation[i] << (3 + i);
    if (free != 0)
        s.mAllowedDOFs = JPH::EAllowedDOFs(free);
    else if (body.dynamic())
        s.mMotionType = EMotionType::Kinematic;

    s.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
    s.mMassPropertiesOverride.mMass = body.dynamic() ? float(body.mass.mass) : 1;
    s.mMassPropertiesOverride.mInertia = JPH::Mat44::sIdentity();
    for (int i = 0; i < 9 && body.dynamic(); ++i)
        s.mMassPropertiesOverride.mInertia(i / 3, i % 3) = float(body.mass.inertia[i / 3][i % 3]);
    return system_.GetBodyInterfaceNoLock().CreateBody(s);
}

} // namespace peers
