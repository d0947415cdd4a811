// Runs a level on Bullet (btDiscreteDynamicsWorld, double precision).
#pragma once

#include "common/run.hpp"

#include <btBulletDynamicsCommon.h>

#include <memory>

namespace peers {

inline btVector3 toBullet(Vec3 v) {
    return {v.x, v.y, v.z};
}

inline btTransform toBullet(Pose pose) {
    return btTransform(btQuaternion(pose.q.x, pose.q.y, pose.q.z, pose.q.w), toBullet(pose.p));
}

inline Vec3 fromBullet(const btVector3& v) {
    return {v.x(), v.y(), v.z()};
}

inline btVector3 freeAxes(std::array<bool, 3> locks) {
    return {double(!locks[0]), double(!locks[1]), double(!locks[2])};
}

/// Keeps the velocities given to kinematic bodies, which Bullet would derive from their animation.
struct Dynamics : btDiscreteDynamicsWorld {
    using btDiscreteDynamicsWorld::btDiscreteDynamicsWorld;
    void saveKinematicState(btScalar) override {}
};

class BulletWorld {
public:
    static constexpr bool multithreaded = false;
    static inline const Names features{"anisotropy",
                                       "breakable joints",
                                       "kinematic",
                                       "limits on a Ball joint",
                                       "mesh or heightfield",
                                       "pivotFriction",
                                       "rollingFriction",
                                       "rollingFriction in materialPairs",
                                       "surfaceVelocity",
                                       "restitutionThreshold",
                                       "zones"};

    explicit BulletWorld(const Job& job);
    void step(double, double dt);
    State state(int index) const;

private:
    /// A Bullet body's frame is at its centre of mass, along its principal axes.
    struct Geometry {
        btCollisionShape* shape;
        btTransform principal; // in the level body's frame
        btVector3 inertia;
    };
    struct Part {
        btRigidBody* body;
        Geometry geometry;
    };

    /// Bullet owns nothing that it is given.
    template <class T, class... Args>
    T* make(Args&&... args) {
        T* object = new T(std::forward<Args>(args)...);
        owned_.emplace_back(object);
        return object;
    }

    static btDefaultCollisionConstructionInfo poolSizes(const Level& level);
    btCollisionShape* makeShape(const Shape& s);
    Geometry makeGeometry(const Body& body);

    /// Bullet scales friction along the axes of a body's own frame, and only along those.
    static void setAnisotropy(btRigidBody& rigid, const Body& body, const Geometry& g);
    void addBody(const Body& body, const Geometry& g);
    btTransform frameOn(int body, Pose frame) const;

    /// A Fixed, Hinge or Prismatic joint: all six axes locked but at most one.
    btTypedConstraint* makeSixAxis(const Joint& j, btRigidBody& a, btRigidBody& b);
    btTypedConstraint* makeBall(const Joint& j, btRigidBody& a, btRigidBody& b);
    void addJoint(const Joint& j);

    const Level& level_;
    const int substeps_;
    std::vector<std::shared_ptr<void>> owned_; // outlives the world, whose destructor visits the bodies
    btRigidBody ground_{0, nullptr, nullptr};
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadphase_;
    btSequentialImpulseConstraintSolver solver_;
    Dynamics world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
    std::vector<Part> parts_;
    std::vector<size_t> loaded_, kinematic_;
    std::vector<std::pair<const Joint*, btTypedConstraint*>> breakable_;
};

} // namespace peers
