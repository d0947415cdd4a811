#include "laws/exposure.hpp"
#include "laws/flow_kick.hpp"

namespace ferretsim {
namespace {

class WindKick final : public FlowLaw {
public:
    WindKick(const Exposure& exposure, const Vec3& inverseMass, const Sym3& inverseInertia,
             const Vec6& steady)
        : exposure_(exposure), inverseMass_(inverseMass), inverseInertia_(inverseInertia), steady_(steady) {}

    FlowResponse responseAt(const Vec6& velocity, Mat6* decay) const override {
        const AirLoad air = exposure_.loadAt(linearPart(velocity), angularPart(velocity), decay != nullptr);
        if (decay != nullptr) {
            *decay = air.resistance();
            for (Vec6& column : *decay)
                column = accelerationFrom(column);
        }
        return withDamping({plusTimes(steady_, accelerationFrom(air.load()), 1),
                            air.rate(largest(inverseMass_), largest(diagonalOf(inverseInertia_)))},
                           velocity, exposure_.model->bodies[exposure_.body].response, decay);
    }

private:
    [[nodiscard]] Vec6 accelerationFrom(const Vec6& load) const {
        return stacked(scaled(inverseMass_, linearPart(load)), inverseInertia_ * angularPart(load));
    }

    Exposure exposure_;
    Vec3 inverseMass_;
    Sym3 inverseInertia_;
    Vec6 steady_;
};

} // namespace

Acceleration accelerationInWind(const Model& model, const Settings& settings, double time, Index body,
                                const BodyState& now, const Vec3& inverseMass, const Sym3& inverseInertia,
                                const Acceleration& steady, double seconds) {
    const WindKick kick({&model, &settings, time, body, poseOf(now)}, inverseMass, inverseInertia,
                        stacked(steady.linear, steady.angular));
    const Vec6 mean = whereFree(meanOverKick(kick, stacked(now.velocity, now.angularVelocity), seconds),
                                inverseMass, diagonalOf(inverseInertia));
    return {linearPart(mean), angularPart(mean)};
}

} // namespace ferretsim
