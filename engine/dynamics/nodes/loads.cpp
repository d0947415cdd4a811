#include "dynamics/nodes/loads.hpp"

#include "laws/bath.hpp"
#include "laws/wind.hpp"
#include "math/turn.hpp"

namespace ferretsim {

SteadyLoad<double> steadyLoadOn(const Model& model, const Settings& settings, Index body) {
    const Vec3& inverseMass = model.bodies[body].response.inverseMass;
    const Vec3 free{inverseMass.x > 0 ? 1.0 : 0.0, inverseMass.y > 0 ? 1.0 : 0.0,
                    inverseMass.z > 0 ? 1.0 : 0.0};
    const Vec3 gravity = scaled(free, settings.gravity * model.bodies[body].gravityScale);
    return {gravity + scaled(inverseMass, settings.bodies[body].force), settings.bodies[body].torque};
}

bool isInWind(const Island& island, Index body) {
    return body < island.model->dynamicCount &&
           windBlowsOn(*island.model, island.state->settings, island.state->time, body);
}

Twist<double> blownAcceleration(const Island& island, Index body, const BodyState& now,
                                const InverseMass<double>& mass, const Twist<double>& steady,
                                double seconds) {
    const Acceleration mean =
        accelerationInWind(*island.model, island.state->settings, island.state->time, body, now, mass.linear,
                           mass.angular, {steady.linear, steady.angular}, seconds);
    return {mean.linear, mean.angular};
}

struct PileBaths::Storage {
    std::vector<Bath> baths;
};

PileBaths::PileBaths() : storage_(std::make_unique<Storage>()) {}
PileBaths::~PileBaths() = default;

void PileBaths::makeRoomFor(const Island& island) {
    storage_->baths.resize(std::max(storage_->baths.size(), island.bodies.size()));
}

InverseMass<double> PileBaths::load(const Island& island, Index node, const InverseMass<double>& own) {
    Bath& bath = storage_->baths[node];
    bath.hold(*island.model, island.state->settings, island.bodies[node]);
    bath.place(island.state->bodies[island.bodies[node]]);
    const Vec3 linear = diagonalOf(bath.mobility().linear);
    // The pile may have made it harder to turn than it is.
    const Vec3 free = island.model->bodies[island.bodies[node]].response.freeRotation;
    const Sym3 angular =
        semidefiniteInverse(scaled(semidefiniteInverse(own.angular, 0) + bath.addedMass().angular, free), 0);
    bath.fixMobility({{linear.x, linear.y, linear.z}, {}, angular});
    return {linear, angular};
}

Twist<double> PileBaths::meanAcceleration(const Island& island, Index node, const Twist<double>& displacement,
                                          const Twist<double>& velocity, const Twist<double>& further,
                                          double seconds) {
    Bath& bath = storage_->baths[node];
    const BodyState& start = island.state->bodies[island.bodies[node]];
    bath.place({start.position + displacement.linear, turnBy(displacement.angular) * start.rotation,
                velocity.linear, velocity.angular});
    return unstacked(bath.meanAcceleration(stacked(velocity), stacked(further), island.state->time, seconds));
}

} // namespace ferretsim
