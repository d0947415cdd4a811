#include "model/change.hpp"

#include "level/spec/level.hpp"
#include "level/spec/set_key.hpp"
#include "model/model.hpp"

#include <utility>

namespace ferretsim {
namespace {

/// The inverse of the inertia about the free axes, in world axes.
Sym3 turningMobility(const Body& body, const Quat& rotation) {
    const Sym3 inertia = fromPrincipal(axesOf(rotation), body.inertia);
    return semidefiniteInverse(scaled(inertia, body.response.freeRotation), 0);
}

void giveImpulse(const Impulse& change, const Body& body, BodyState& state) {
    state.velocity = state.velocity + scaled(change.impulse, body.response.inverseMass);
    if (!change.point)
        return;
    const Vec3 moment = cross(*change.point - state.position, change.impulse);
    state.angularVelocity = state.angularVelocity + turningMobility(body, state.rotation) * moment;
}

auto& scopeSetBy(const SetKey& change, Index target, auto& settings) {
    return change.owner == SetKey::Owner::Level  ? settings.friction
           : change.owner == SetKey::Owner::Zone ? settings.zoneFriction[target]
                                                 : settings.bodies[target].friction;
}

auto writtenRotationOf(Index body, auto& settings) {
    return std::ranges::lower_bound(settings.rotations, body, {}, &WrittenRotation::body);
}

bool isNoRotation(const SetKey& numbers) {
    return numbers.vector() == Vec3{} && (numbers.unit != SetKey::Unit::None || numbers.value[3] == 0);
}

/// The numbers that are not given come from the last change, if that had the same form.
const SetKey& writeRotation(const SetKey& change, Index body, Settings& settings) {
    auto written = writtenRotationOf(body, settings);
    if (written == settings.rotations.end() || written->body != body)
        written = settings.rotations.insert(written, {body, change});
    SetKey& numbers = written->numbers;
    if ((numbers.unit == SetKey::Unit::None) != (change.unit == SetKey::Unit::None))
        numbers = change;
    for (int part = 0; part < 4; ++part)
        if (change.given[part])
            numbers.value[part] = change.value[part];
    if (change.given[3])
        numbers.unit = change.unit;
    return numbers;
}

/// Turns the level's frame of the body about its own origin. All zeros are passed over, since the next change
/// may mend them.
bool turnBodyTo(const SetKey& numbers, const Body& body, BodyState& state) {
    using Form = RotationSpec::Form;
    if (isNoRotation(numbers))
        return false;
    const Form form = numbers.unit == SetKey::Unit::None      ? Form::Quaternion
                      : numbers.unit == SetKey::Unit::Degrees ? Form::Degrees
                                                              : Form::Radians;
    const Quat rotation = rotationOf({numbers.vector(), numbers.value[3], form});
    const Pose inertial = Pose{poseOf(state) * body.frame.position, rotation} * inverse(body.frame);
    if (inertial.rotation.vector() == state.rotation.vector() && inertial.rotation.w == state.rotation.w)
        return false;
    state.position = inertial.position;
    state.rotation = inertial.rotation;
    return true;
}

bool setBodyKey(const SetKey& change, Index index, const Body& body, Settings& settings, BodyState& state) {
    using Key = SetKey::Key;
    BodySettings& own = settings.bodies[index];
    switch (change.key) {
    case Key::Position: {
        const Vec3 centre = change.vector() - rotate(state.rotation, body.frame.position);
        return setKey({change.owner, change.key, {centre.x, centre.y, centre.z}, change.given},
                      state.position);
    }
    case Key::Rotation:
        return turnBodyTo(writeRotation(change, index, settings), body, state);
    case Key::Velocity:
        return setKey(change, state.velocity);
    case Key::AngularVelocity:
        return setKey(change, state.angularVelocity);
    case Key::Force:
        return setKey(change, own.force);
    case Key::Torque:
        return setKey(change, own.torque);
    case Key::SurfaceVelocity:
        return setKey(change, own.surfaceVelocity);
    default:
        return std::exchange(own.enabled, change.value[0] != 0) != (change.value[0] != 0);
    }
}

const char* faultAt(const SetKey& change, Index target, const Model& model, const Settings& settings) {
    if (change.key == SetKey::Key::Rotation)
        return isNoRotation(writtenRotationOf(target, settings)->numbers)
                   ? "a rotation's axis or quaternion cannot be all zeros"
                   : nullptr;
    if (change.key == SetKey::Key::AnisotropyAxis) {
        const std::optional<Anisotropy>& anisotropy = scopeSetBy(change, target, settings).anisotropy;
        return anisotropy && anisotropy->writtenAxis == Vec3{} ? "an anisotropy's axis cannot be all zeros"
                                                               : nullptr;
    }
    const Travel* travel =
        change.owner == SetKey::Owner::Joint ? travelSetBy(change, settings.joints[target]) : nullptr;
    if (travel == nullptr)
        return nullptr;
    if (travel->low > travel->high)
        return "a joint's low limit cannot be above its high one";
    return travel->high < 0 && model.joints[target].kind == JointKind::Spring
               ? "a Spring's length cannot be negative"
               : nullptr;
}

} // namespace

bool setKey(const SetKey& change, Index target, const Model& model, Settings& settings,
            std::span<BodyState> bodies) {
    if (change.isOfFrictionScope())
        return setKey(change, scopeSetBy(change, target, settings));
    switch (change.owner) {
    case SetKey::Owner::Body:
        return setBodyKey(change, target, model.bodies[target], settings, bodies[target]);
    case SetKey::Owner::Joint:
        return setKey(change, model.joints[target].kind, settings.joints[target]);
    case SetKey::Owner::Wind:
        return setKey(change, settings.winds[target]);
    case SetKey::Owner::Fluid:
        return setKey(change, settings.currents[target]);
    case SetKey::Owner::Level:
    case SetKey::Owner::Zone:
        break;
    }
    return setKey(change, settings.gravity);
}

void applyChange(const Change& change, const Model& model, Settings& settings, std::span<BodyState> bodies) {
    for (const Index target : change.targets) {
        if (const auto* action = std::get_if<SetKey>(&change.action))
            setKey(*action, target, model, settings, bodies);
        else if (target < model.dynamicCount && settings.bodies[target].enabled)
            giveImpulse(std::get<Impulse>(change.action), model.bodies[target], bodies[target]);
    }
}

bool mayFault(const SetKey& change) {
    const JointSettings anyJoint;
    return change.key == SetKey::Key::Rotation || change.key == SetKey::Key::AnisotropyAxis ||
           travelSetBy(change, anyJoint) != nullptr;
}

const char* faultAfter(const Change& change, const Model& model, const Settings& settings) {
    if (const auto* action = std::get_if<SetKey>(&change.action))
        for (const Index target : change.targets)
            if (const char* fault = faultAt(*action, target, model, settings))
                return fault;
    return nullptr;
}

} // namespace ferretsim
