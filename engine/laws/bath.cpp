#include "laws/bath.hpp"

#include "laws/exposure.hpp"
#include "laws/flow_kick.hpp"

#include <utility>

namespace ferretsim {
namespace {

Vec3 onesWherePositive(const Vec3& v) {
    return {v.x > 0 ? 1.0 : 0.0, v.y > 0 ? 1.0 : 0.0, v.z > 0 ? 1.0 : 0.0};
}

/// For each axis, the sum of the other two.
Vec3 sumsOfOthers(const Vec3& v) {
    return {v.y + v.z, v.x + v.z, v.x + v.y};
}

/// For each axis, how far apart the other two are.
Vec3 gapsOfOthers(const Vec3& v) {
    return abs(Vec3{v.y - v.z, v.x - v.z, v.x - v.y});
}

} // namespace

WetMobility mobilityOf(const Body& body, const Mat3& axes, const AddedMass& added) {
    return WetMobility::of(body.mass, fromPrincipal(axes, body.inertia), added,
                           onesWherePositive(body.response.inverseMass), body.response.freeRotation);
}

class Bath::Kick final : public FlowLaw {
public:
    Kick(const Bath& bath, const Vec6& steady, double time)
        : bath_(bath), steady_(steady), time_(time),
          isBlown_(!bath.settings_->winds.empty() &&
                   windBlowsOn(*bath.model_, *bath.settings_, time, bath.body_)) {}

    [[gnu::flatten]] FlowResponse responseAt(const Vec6& velocity, Mat6* decay) const override {
        const WetMobility& mobility = bath_.mobility_;
        double rate = 0;
        if (decay != nullptr)
            *decay = {};
        Vec6 load = bath_.flowLoadAt(velocity, rate, decay);
        if (!bath_.isFixed_)
            load = plusTimes(load, bath_.added_ * stacked({}, bath_.ownWobbleAt(angularPart(velocity))), -1);
        if (isBlown_)
            addWind(velocity, load, rate, decay);
        for (std::size_t i = 0; decay != nullptr && i < decay->size(); ++i)
            (*decay)[i] = mobility * (*decay)[i];
        return withDamping({plusTimes(steady_, mobility * load, 1), rate}, velocity,
                           bath_.model_->bodies[bath_.body_].response, decay);
    }

private:
    [[gnu::noinline]] void addWind(const Vec6& velocity, Vec6& load, double& rate, Mat6* resistance) const {
        const WetMobility& mobility = bath_.mobility_;
        const AirLoad air = Exposure{bath_.model_, bath_.settings_, time_, bath_.body_, bath_.pose_}.loadAt(
            linearPart(velocity), angularPart(velocity), resistance != nullptr);
        load = plusTimes(load, air.load(), 1);
        rate += air.rate(largest(diagonalOf(mobility.linear)), largest(diagonalOf(mobility.angular)));
        const Mat6 blown = air.resistance();
        for (std::size_t i = 0; resistance != nullptr && i < blown.size(); ++i)
            (*resistance)[i] = plusTimes((*resistance)[i], blown[i], 1);
    }

    const Bath& bath_;
    Vec6 steady_;
    double time_;
    bool isBlown_;
};

void Bath::hold(const Model& model, const Settings& settings, Index body) {
    model_ = &model;
    settings_ = &settings;
    body_ = body;
    gravity_ = length(settings.gravity);
    up_ = upwardOf(settings.gravity);
    isFixed_ = false;
    lastFlow_.reset();
    wet_.clear();
    secondsToCross_ = infinity;
    portions_.resize(model.fluids.size());
    shares_.assign(model.fluids.size() * model.bodies[body].colliderCount, 0);
}

[[gnu::flatten]] void Bath::place(const BodyState& now) {
    const Body& body = model_->bodies[body_];
    pose_ = poseOf(now);
    axes_ = axesOf(now.rotation);
    wet_.clear();
    buoyancy_ = {};
    added_ = {};
    secondsToCross_ = infinity;
    for (Index part = 0; part < body.colliderCount; ++part)
        addPart(part, now);
    if (!isFixed_)
        mobility_ = mobilityOf(body, axes_, added_);
    findMobilities();
}

void Bath::addPart(Index part, const BodyState& now) {
    const Collider& collider = model_->colliders[model_->bodies[body_].firstCollider + part];
    const FluidBody& own = model_->fluidBodies[body_];
    const Immersible& solid = model_->immersibles[own.firstShape + part];
    const auto turned = [](const Mat3& axes, const Quat& rotation) {
        if (rotation.vector() == Vec3{})
            return axes;
        const Mat3 inner = axesOf(rotation);
        return Mat3{axes * inner.x, axes * inner.y, axes * inner.z};
    };
    const Mat3 axes = turned(axes_, collider.pose.rotation);
    const Vec3 centre = axes_ * collider.pose.position + axes * solid.frame.position;
    const PlacedSolid placed{&solid.shape, solid.volume,      solid.frame.position,   now.position + centre,
                             axes,         solid.outerRadius, velocityAt(now, centre)};
    secondsToCross_ = min(secondsToCross_, divideAmongFluids(*model_, up_, placed, portions_));

    for (Index index = 0; index < countOf(portions_); ++index) {
        const auto& [share, moment, waterline] = portions_[index];
        const double before = std::exchange(shares_[part * portions_.size() + index], share);
        if (share <= 0)
            continue;
        const Fluid& fluid = model_->fluids[index];
        const double whole = fluid.density * solid.volume;
        const Vec3 lifted = (centre * share + axes * moment) * whole;
        buoyancy_ = plusTimes(buoyancy_, stacked(up_ * (whole * share), cross(lifted, up_)), gravity_);

        // Pressure on a round surface pushes through its axis.
        const Vec3 offset = solid.isBall() ? Vec3{} : solid.roundRadii.y > 0 ? Vec3{0, moment.y, 0} : moment;
        const Mat3 flowAxes = turned(axes, solid.frame.rotation);
        WetPart& wet = wet_.emplace_back(WetPart{
            {&solid, &fluid, own.dragCoefficient, share, whole * share, transposeTimes(flowAxes, up_)},
            flowAxes,
            centre + axes * (offset * inverseOrZero(share)),
            settings_->currents[index],
            whole * max(share - before, 0),
            {},
            {}});
        wet.meetSurface(waterline, gravity_, dot(wet.arm, up_));
        added_.add(wet.axes, wet.arm, solid.addedMass * wet.displaced, solid.addedInertia * wet.displaced);
    }
}

void Bath::findMobilities() {
    const Body& body = model_->bodies[body_];
    const BodySettings& own = settings_->bodies[body_];
    const Vec3 weight = settings_->gravity * (body.gravityScale * body.mass);
    resting_ = mobility_ * plusTimes(buoyancy_, stacked(weight + own.force, own.torque), 1);
    for (WetPart& wet : wet_) {
        for (int i = 0; i < 3; ++i) {
            const Vec3& axis = wet.axes[i];
            const Vec3 lever = mobility_.turningPart(axis, cross(wet.arm, axis));
            wet.slideMobility[i] = dot(axis, mobility_.linear * axis) + dot(lever, mobility_.angular * lever);
            wet.turningMobility[i] = dot(axis, mobility_.angular * axis);
        }
    }
}

Vec6 Bath::moveTo(const BodyState& now) {
    place(now);
    Vec6 impulse{};
    for (const WetPart& wet : wet_) {
        if (wet.gained == 0)
            continue;
        const Vec3 velocity = transposeTimes(wet.axes, velocityAt(now, wet.arm) - wet.current);
        const Vec3 spin = transposeTimes(wet.axes, now.angularVelocity);
        const Vec3 linear = wet.axes * scaled(wet.solid->addedMass, velocity);
        const Vec3 angular = wet.axes * scaled(wet.solid->addedInertia, spin);
        impulse = plusTimes(impulse, stacked(linear, angular + cross(wet.arm, linear)), -wet.gained);
    }
    return mobility_ * impulse;
}

void Bath::fixMobility(const WetMobility& mobility) {
    isFixed_ = true;
    mobility_ = mobility;
    findMobilities();
}

// Added mass turns with the body, which gives the terms of Kirchhoff's equations that have no acceleration in
// them. They do no work.
Vec6 Bath::flowLoadAt(const Vec6& velocity, double& rate, Mat6* resistance) const {
    Vec6 load{};
    for (const WetPart& wet : wet_) {
        const auto onBody = [&](const Vec3& force, const Vec3& torque) {
            const Vec3 turned = wet.axes * force;
            return stacked(turned, wet.axes * torque + cross(wet.arm, turned));
        };
        const Vec3 centre = transposeTimes(wet.axes, linearPart(velocity) - wet.current);
        const Vec3 flow = centre + transposeTimes(wet.axes, cross(angularPart(velocity), wet.arm));
        const Vec3 spin = transposeTimes(wet.axes, angularPart(velocity));
        const Resistance drag = wet.resistanceAt(flow, spin);
        Vec3 force = drag.forceAt(flow);
        Vec3 torque = drag.torqueAt(spin);
        if (!isFixed_) {
            const Immersible& solid = *wet.solid;
            // Less what is the same in all directions, whose terms cancel but for rounding.
            const double even = smallest(drag.turningMass);
            const Vec3 uneven = scaled(drag.turningMass - Vec3{even, even, even}, flow);
            const Vec3 excess = solid.addedMass * wet.displaced - Vec3{even, even, even};
            force += scaled(excess, cross(spin, centre)) - cross(spin, uneven + (flow - centre) * even);
            torque += cross(uneven, flow) + cross(scaled(solid.addedInertia, spin), spin) * wet.displaced;
        }
        load = plusTimes(load, onBody(force, torque), 1);
        rate += largest(scaled(drag.along + scaled(drag.up, drag.up) * drag.heave, wet.slideMobility)) +
                largest(abs(drag.swerve)) * largest(wet.slideMobility) +
                largest(scaled(drag.about + drag.rocking, wet.turningMobility));
        for (int i = 0; resistance != nullptr && i < 3; ++i) {
            Vec3 axis;
            axis[i] = 1;
            const Vec3 own = transposeTimes(wet.axes, axis);
            const Vec3 swung = transposeTimes(wet.axes, cross(axis, wet.arm));
            Mat6& columns = *resistance;
            columns[i] = plusTimes(columns[i], onBody(drag.forceAt(own), {}), -1);
            columns[i + 3] = plusTimes(columns[i + 3], onBody(drag.forceAt(swung), drag.torqueAt(own)), -1);
        }
    }
    return load;
}

Vec3 Bath::ownWobbleAt(const Vec3& spin) const {
    const Body& body = model_->bodies[body_];
    const Vec3 own = transposeTimes(axes_, spin);
    const Vec3& k = body.inertia;
    const Vec3 torque{(k.y - k.z) * own.y * own.z, (k.z - k.x) * own.z * own.x, (k.x - k.y) * own.x * own.y};
    return axes_ * scaled(body.response.inverseInertia, torque) * smallest(body.response.freeRotation);
}

Vec6 Bath::loadAt(const Vec6& velocity) const {
    double rate = 0;
    return plusTimes(buoyancy_, flowLoadAt(velocity, rate, nullptr), 1);
}

double Bath::dragRate(const Vec6& velocity) const {
    double rate = 0;
    flowLoadAt(velocity, rate, nullptr);
    return rate;
}

Vec6 Bath::meanAcceleration(const Vec6& velocity, const Vec6& further, double time, double seconds) const {
    const Vec6 steady = plusTimes(resting_, further, 1);
    const Kick kick(*this, steady, time);
    std::optional<Vec6> mean;
    if (lastFlow_)
        mean = meanFromGuess(kick, velocity, seconds, plusTimes(steady, *lastFlow_, 1), steady);
    if (!mean)
        mean = meanOverKick(kick, velocity, seconds);
    lastFlow_ = plusTimes(*mean, steady, -1);
    return whereFree(*mean, diagonalOf(mobility_.linear), diagonalOf(mobility_.angular));
}

// It bobs and rocks by its buoyancy, and swings broadside like a vane. As it spins, what is wet and what is
// carried along change too.
double Bath::swingSquared(const Vec6& velocity) const {
    double squared = 0;
    for (const WetPart& wet : wet_) {
        const Immersible& solid = *wet.solid;
        const Vec3 flow = transposeTimes(wet.axes, linearPart(velocity) +
                                                       cross(angularPart(velocity), wet.arm) - wet.current);
        const Vec3 masses = solid.addedMass * wet.displaced;
        const Vec3 arm = abs(transposeTimes(wet.axes, wet.arm));
        const Vec3 stiffness = wet.rocking * wet.stiffness + sumsOfOthers(arm) * (wet.displaced * gravity_) +
                               scaled(gapsOfOthers(masses), sumsOfOthers(scaled(flow, flow)));
        const bool isEven = solid.isBall() && wet.arm == Vec3{};
        const double carried = isEven ? 0 : largest(scaled(masses, wet.slideMobility));
        squared += wet.stiffness * dot(scaled(wet.up, wet.up), wet.slideMobility) +
                   largest(scaled(stiffness, wet.turningMobility)) +
                   carried * lengthSquared(angularPart(velocity));
    }
    return squared;
}

} // namespace ferretsim
