#include "bullet/world.hpp"

#include <BulletCollision/CollisionDispatch/btInternalEdgeUtility.h>

namespace peers {

namespace {

const Level* activeLevel = nullptr; // the contact callback takes no context

int surfaceOf(const btCollisionObjectWrapper* part) {
    while (part->getCollisionShape()->getUserIndex() < 0)
        part = part->m_parent; // a mesh's triangle
    return part->getCollisionShape()->getUserIndex();
}

bool onContact(btManifoldPoint& point, const btCollisionObjectWrapper* a, int partA, int indexA,
               const btCollisionObjectWrapper* b, int partB, int indexB) {
    const auto isTriangle = [](auto* part) {
        return part->getCollisionShape()->getShapeType() == TRIANGLE_SHAPE_PROXYTYPE;
    };
    if (isTriangle(b))
        btAdjustInternalEdgeContacts(point, b, a, partB, indexB, BT_TRIANGLE_CONVEX_DOUBLE_SIDED);
    else if (isTriangle(a))
        btAdjustInternalEdgeContacts(point, a, b, partA, indexA, BT_TRIANGLE_CONVEX_DOUBLE_SIDED);

    const Vec3 where = fromBullet(point.getPositionWorldOnB());
    const Coefficients c = activeLevel->coefficients(surfaceOf(a), surfaceOf(b), &where);
    point.m_combinedFriction = c.friction;
    point.m_combinedRestitution = c.restitution;
    point.m_combinedSpinningFriction = c.pivot;
    point.m_combinedRollingFriction =
        c.pivot > 0 ? std::max(c.rolling, 1e-12) : c.rolling; // no spinning rows without it
    return true;
}

} // namespace

BulletWorld::BulletWorld(const Job& job)
    : level_(job.level), substeps_(job.explicitSubsteps), configuration_(poolSizes(job.level)) {
    activeLevel = &level_;
    gContactAddedCallback = onContact;
    btContactSolverInfo& solver = world_.getSolverInfo();
    solver.m_restitutionVelocityThreshold = level_.restitutionThreshold;
    solver.m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS;
    configuration_.setPlaneConvexMultipointIterations();
    world_.setForceUpdateAllAabbs(false);
    for (size_t i = 0; i < level_.bodies.size(); ++i) {
        const Body& body = level_.bodies[i];
        const bool copy = i > 0 && body.firstShape == level_.bodies[i - 1].firstShape;
        addBody(body, copy ? parts_.back().geometry : makeGeometry(body));
    }
    for (const Joint& joint : level_.joints)
        addJoint(joint);
}

void BulletWorld::step(double, double dt) {
    const double h = dt / substeps_;
    for (int substep = 0; substep < substeps_; ++substep) {
        for (const size_t i : loaded_) {
            parts_[i].body->applyCentralForce(toBullet(level_.bodies[i].force));
            parts_[i].body->applyTorque(toBullet(level_.bodies[i].torque));
        }
        world_.stepSimulation(h, 0);
        for (const size_t i : kinematic_) {
            btTransform next;
            btTransformUtil::integrateTransform(parts_[i].body->getWorldTransform(),
                                                toBullet(level_.bodies[i].velocity),
                                                toBullet(level_.bodies[i].angularVelocity), h, next);
            parts_[i].body->setWorldTransform(next);
        }
    }
    std::erase_if(breakable_, [&](const auto& live) {
        const auto [joint, constraint] = live;
        const btJointFeedback& load = *constraint->getJointFeedback();
        // Bullet reports the torque about the centre of mass; the level means it about the anchor.
        const Part& part = parts_[joint->b];
        const btVector3 arm =
            part.body->getWorldTransform().getBasis() * frameOn(joint->b, joint->frameB).getOrigin();
        const btVector3 torque = load.m_appliedTorqueBodyB - arm.cross(load.m_appliedForceBodyB);
        if (!joint->breaksUnder(load.m_appliedForceBodyB.length(), torque.length()))
            return false;
        world_.removeConstraint(constraint);
        return true;
    });
}

State BulletWorld::state(int index) const {
    const Part& part = parts_[index];
    const btTransform frame = part.body->getWorldTransform() * part.geometry.principal.inverse();
    const btQuaternion q = frame.getRotation();
    return {{fromBullet(frame.getOrigin()), {q.x(), q.y(), q.z(), q.w()}},
            fromBullet(part.body->getLinearVelocity()) - level_.bodies[index].surfaceVelocity,
            fromBullet(part.body->getAngularVelocity())};
}

btDefaultCollisionConstructionInfo BulletWorld::poolSizes(const Level& level) {
    btDefaultCollisionConstructionInfo info;
    info.m_defaultMaxPersistentManifoldPoolSize = info.m_defaultMaxCollisionAlgorithmPoolSize =
        16 + 8 * int(level.bodies.size());
    return info;
}

} // namespace peers

int main(int argc, char** argv) {
    return peers::runMain<peers::BulletWorld>(argc, argv);
}
