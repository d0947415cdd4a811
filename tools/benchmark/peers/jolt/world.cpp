#include "jolt/world.hpp"

#include <Jolt/Core/Factory.h>
#include <Jolt/RegisterTypes.h>

namespace peers {

JoltWorld::JoltWorld(const Job& job)
    : level_(job.level), collisionSteps_(job.explicitSubsteps), filter_(new PairFilter(level_)) {
    static Services services(job);
    services_ = &services;
    JPH::uint parts = 0;
    for (const Body& body : level_.bodies)
        parts += body.shapeCount;
    const JPH::uint spare = level_.features.contains("mesh or heightfield") ? 1024 : 64;
    system_.Init(JPH::uint(level_.bodies.size()) + 1, 0, spare + 16 * parts, spare + 12 * parts,
                 services.trees, *services.treeFilter, services.pairFilter);
    JPH::PhysicsSettings settings;
    settings.mMinVelocityForRestitution = float(level_.restitutionThreshold);
    settings.mAllowSleeping = level_.sleep;
    system_.SetPhysicsSettings(settings);
    system_.SetGravity(toJolt(level_.gravity));
    system_.SetContactListener(this);

    std::vector<JPH::BodyID> ids;
    JPH::ShapeRefC shape;
    for (size_t i = 0; i < level_.bodies.size(); ++i) {
        if (i == 0 || level_.bodies[i].firstShape != level_.bodies[i - 1].firstShape)
            shape = makeShape(level_.bodies[i]);
        bodies_.push_back(makeBody(i, shape));
        ids.push_back(bodies_.back()->GetID());
        if (level_.bodies[i].loaded())
            loaded_.push_back(i);
    }
    JPH::BodyInterface& bodies = system_.GetBodyInterfaceNoLock();
    const int count = int(ids.size());
    if (count > 0)
        bodies.AddBodiesFinalize(ids.data(), count, bodies.AddBodiesPrepare(ids.data(), count),
                                 JPH::EActivation::Activate);
    for (const Joint& joint : level_.joints)
        addJoint(joint);
}

void JoltWorld::step(double time, double dt) {
    for (size_t i : loaded_)
        system_.GetBodyInterfaceNoLock().AddForceAndTorque(
            bodies_[i]->GetID(), toJolt(level_.bodies[i].force), toJolt(level_.bodies[i].torque));
    if (system_.Update(float(dt), collisionSteps_, &services_->scratch, services_->jobs.get()) !=
        JPH::EPhysicsUpdateError::None)
        runFailed("Jolt ran out of contact space at time " + std::to_string(time));

    std::erase_if(breakable_, [&](const LiveJoint& live) {
        const Joint& j = *live.joint;
        const auto [linear, angular] = live.impulse();
        if (!j.breaksUnder(linear * collisionSteps_ / dt, angular * collisionSteps_ / dt))
            return false;
        for (JPH::Constraint* constraint : live.constraints)
            constraint->SetEnabled(false);
        if (!j.collide)
            filter_->jointed.erase(filter_->jointed.find(std::minmax(j.a, j.b)));
        return true;
    });
}

State JoltWorld::state(int index) const {
    const JPH::Body& body = *bodies_[index];
    const JPH::Quat q = body.GetRotation();
    return {{fromJolt(body.GetPosition()), {q.GetX(), q.GetY(), q.GetZ(), q.GetW()}},
            fromJolt(body.GetLinearVelocity()),
            fromJolt(body.GetAngularVelocity())};
}

void JoltWorld::OnContactAdded(const JPH::Body& one, const JPH::Body& two,
                               const JPH::ContactManifold& manifold, JPH::ContactSettings& settings) {
    Vec3 point;
    if (!level_.zones.empty()) {
        const auto& points = manifold.mRelativeContactPointsOn1;
        for (JPH::uint i = 0; i < points.size(); ++i)
            point = point + fromJolt(manifold.GetWorldSpaceContactPointOn1(i)) * (1.0 / points.size());
    }
    const Coefficients c =
        level_.coefficients(int(one.GetShape()->GetSubShapeUserData(manifold.mSubShapeID1)),
                            int(two.GetShape()->GetSubShapeUserData(manifold.mSubShapeID2)), &point);
    settings.mCombinedFriction = float(c.friction);
    settings.mCombinedRestitution = float(c.restitution);
    if (conveyors_)
        settings.mRelativeLinearSurfaceVelocity = toJolt(level_.bodies[two.GetUserData()].surfaceVelocity -
                                                         level_.bodies[one.GetUserData()].surfaceVelocity);
}

void JoltWorld::OnContactPersisted(const JPH::Body& one, const JPH::Body& two,
                                   const JPH::ContactManifold& manifold, JPH::ContactSettings& settings) {
    OnContactAdded(one, two, manifold, settings);
}

} // namespace peers

int main(int argc, char** argv) {
    JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = new JPH::Factory;
    JPH::RegisterTypes();
    return peers::runMain<peers::JoltWorld>(argc, argv);
}
