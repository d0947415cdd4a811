#include "box3d/world.hpp"

namespace peers {

namespace {

const Level* activeLevel = nullptr; // the material callbacks take no context

} // namespace

Box3dWorld::Box3dWorld(const Job& job) : level_(job.level) {
    activeLevel = &level_;
    b3WorldDef def = b3DefaultWorldDef();
    def.gravity = toB3(level_.gravity);
    def.restitutionThreshold = float(level_.restitutionThreshold);
    def.maximumLinearSpeed = unlimited;
    def.enableSleep = level_.sleep;
    def.workerCount = job.threads;
    def.frictionCallback = [](float, uint64_t a, float, uint64_t b) {
        return float(activeLevel->coefficients(int(a), int(b)).friction);
    };
    def.restitutionCallback = [](float, uint64_t a, float, uint64_t b) {
        return float(activeLevel->coefficients(int(a), int(b)).restitution);
    };
    world_ = b3CreateWorld(&def);
    const b3BodyDef anchor = b3DefaultBodyDef();
    ground_ = b3CreateBody(world_, &anchor);
    for (const Body& body : level_.bodies)
        addBody(body);
    for (const Joint& joint : level_.joints) {
        const b3JointId id = addJoint(joint);
        if (joint.breakable())
            breakable_.emplace_back(&joint, id);
        if (joint.drive == Drive::Servo)
            servos_.emplace_back(&joint, id);
    }
}

Box3dWorld::~Box3dWorld() {
    b3DestroyWorld(world_);
    for (b3MeshData* mesh : meshes_)
        b3DestroyMesh(mesh);
}

void Box3dWorld::step(double time, double dt) {
    for (const size_t i : loaded_) {
        b3Body_ApplyForceToCenter(bodies_[i], toB3(level_.bodies[i].force), true);
        b3Body_ApplyTorque(bodies_[i], toB3(level_.bodies[i].torque), true);
    }
    for (const auto& [wind, shape] : exposed_)
        if (time + dt / 2 >= wind->from && time + dt / 2 < wind->until)
            b3Shape_ApplyWind(shape, toB3(wind->velocity), float(wind->drag), float(wind->lift),
                              float(wind->maxSpeed), wind->wake);
    for (const auto& [joint, id] : servos_)
        steer(*joint, id, dt);

    b3World_Step(world_, float(dt), level_.substeps);

    std::erase_if(breakable_, [](const LiveJoint& live) {
        const b3JointId id = live.second;
        if (!live.first->breaksUnder(b3Length(b3Joint_GetConstraintForce(id)),
                                     b3Length(b3Joint_GetConstraintTorque(id))))
            return false;
        b3DestroyJoint(id, true);
        return true;
    });
}

State Box3dWorld::state(int index) const {
    const b3BodyId id = bodies_[index];
    const b3Quat q = b3Body_GetRotation(id);
    return {{fromB3(b3Body_GetPosition(id)), {q.v.x, q.v.y, q.v.z, q.s}},
            fromB3(b3Body_GetLinearVelocity(id)),
            fromB3(b3Body_GetAngularVelocity(id))};
}

} // namespace peers

int main(int argc, char** argv) {
    return peers::runMain<peers::Box3dWorld>(argc, argv);
}
