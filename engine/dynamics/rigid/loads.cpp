#include "dynamics/rigid/loads.hpp"

namespace ferretsim {

SteadyLoad<double> steadyLoadOn(const Model& model, const Settings& settings, Index body) {
    const Vec3& inverseMass = model.bodies[body].response.inverseMass;
    const Vec3 free{inverseMass.x > 0 ? 1.0 : 0.0, inverseMass.y > 0 ? 1.0 : 0.0,
                    inverseMass.z > 0 ? 1.0 : 0.0};
    const Vec3 gravity = scaled(free, settings.gravity * model.bodies[body].gravityScale);
    return {gravity + scaled(inverseMass, settings.bodies[body].force), settings.bodies[body].torque};
}

} // namespace ferretsim
