#include "level/spec/set_key.hpp"

#include "level/spec/level.hpp"

#include <cmath>
#include <tuple>
#include <utility>

namespace ferretsim {
namespace {

template <class T>
bool replaceValue(T& present, const std::type_identity_t<T>& value) {
    return std::exchange(present, value) != value;
}

std::optional<double> unlessUnset(double value) {
    return std::isnan(value) ? std::nullopt : std::optional(value);
}

double inRadians(const SetKey& change, int part) {
    return change.unit == SetKey::Unit::Degrees ? radiansOf(change.value[part]) : change.value[part];
}

bool setAnisotropy(const SetKey& change, Anisotropy& anisotropy) {
    if (change.key == SetKey::Key::AnisotropyAcross)
        return replaceValue(anisotropy.across, change.value[0]);
    if (change.key == SetKey::Key::AnisotropyFrame)
        return replaceValue(anisotropy.frame,
                            change.value[0] == 0 ? AnisotropyFrame::World : AnisotropyFrame::Body);
    const bool changed = setKey(change, anisotropy.writtenAxis);
    if (anisotropy.writtenAxis != Vec3{})
        anisotropy.axis = unitVector(anisotropy.writtenAxis);
    return changed;
}

auto* travelOfKey(SetKey::Key key, auto& joint) {
    const int axis = static_cast<int>(key) - static_cast<int>(SetKey::Key::TravelX);
    return key == SetKey::Key::Limits ? &joint.limits : axis >= 0 && axis < 6 ? &joint.axes[axis] : nullptr;
}

/// One end of limits that were absent leaves the other at 0, as --set does.
bool setTravel(const SetKey& change, Travel& travel) {
    const Travel before = travel;
    if (travel.low == -infinity)
        travel = {0, 0};
    if (change.given[0])
        travel.low = inRadians(change, 0);
    if (change.given[1])
        travel.high = inRadians(change, 1);
    return travel.low != before.low || travel.high != before.high;
}

/// For the three keys on which the default spring depends.
bool setSpring(const SetKey& change, JointKind kind, JointSettings& joint) {
    const double value = change.value[0];
    const std::tuple before(joint.stiffness, joint.damping, joint.motorMode);
    if (change.key == SetKey::Key::Stiffness) {
        joint.stiffness = value;
        joint.stiffnessIsDefault = value < 0;
    } else if (change.key == SetKey::Key::Damping) {
        joint.damping = value;
        joint.dampingIsDefault = value < 0;
    } else {
        joint.motorMode = static_cast<MotorMode>(static_cast<int>(value));
    }
    useDefaultSpring(kind, joint);
    return before != std::tuple(joint.stiffness, joint.damping, joint.motorMode);
}

} // namespace

bool setKey(const SetKey& change, Vec3& vector) {
    bool changed = false;
    for (int axis = 0; axis < 3; ++axis)
        if (change.given[axis])
            changed = replaceValue(vector[axis], change.value[axis]) || changed;
    return changed;
}

bool setKey(const SetKey& change, FrictionScope& scope) {
    using enum SetKey::Key;
    const double value = change.value[0];
    if (change.key <= Pivot) {
        const std::array numbers{&scope.scale, &scope.rollingScale, &scope.pivot};
        return replaceValue(*numbers[static_cast<std::size_t>(change.key)], unlessUnset(value));
    }
    if (change.key == HasAnisotropy && value == 0)
        return replaceValue(scope.anisotropy, std::nullopt);
    const bool isNew = !scope.anisotropy;
    if (!scope.anisotropy)
        scope.anisotropy = Anisotropy{};
    return (change.key != HasAnisotropy && setAnisotropy(change, *scope.anisotropy)) || isNew;
}

bool setKey(const SetKey& change, WindSettings& wind) {
    using Key = SetKey::Key;
    const double value = change.value[0];
    switch (change.key) {
    case Key::Drag:
        return replaceValue(wind.drag, value);
    case Key::Lift:
        return replaceValue(wind.lift, value);
    case Key::MaxSpeed:
        wind.maxSpeedIsDefault = std::isnan(value);
        return replaceValue(wind.maxSpeed, unlessUnset(value).value_or(WindSettings{}.maxSpeed));
    case Key::Wake:
        return replaceValue(wind.wake, value != 0);
    case Key::From:
        return replaceValue(wind.from, value);
    case Key::Until:
        return replaceValue(wind.until, value);
    case Key::WindBodies:
        return replaceValue(wind.bodyScope, static_cast<Index>(value));
    case Key::WindShapes:
        return replaceValue(wind.partScope, static_cast<Index>(value));
    case Key::WindZone:
        return replaceValue(wind.zoneScope, static_cast<Index>(value));
    default:
        return setKey(change, wind.velocity);
    }
}

bool setKey(const SetKey& change, JointKind kind, JointSettings& joint) {
    using Key = SetKey::Key;
    const double value = change.value[0];
    switch (change.key) {
    case Key::Enabled:
        return replaceValue(joint.enabled, value != 0);
    case Key::Stiffness:
    case Key::Damping:
    case Key::MotorMode:
        return setSpring(change, kind, joint);
    case Key::RestLength:
        return replaceValue(joint.restLength, value < 0 ? std::nullopt : std::optional(value));
    case Key::RestPosition:
        return replaceValue(joint.restPosition, value);
    case Key::Friction:
        return replaceValue(joint.friction, value);
    case Key::SwingLimit:
        return replaceValue(joint.swingLimit, inRadians(change, 0));
    case Key::TargetVelocity:
        return replaceValue(joint.targetVelocity, value);
    case Key::TargetPosition:
        return replaceValue(joint.targetPosition, value);
    case Key::TargetForce:
        return replaceValue(joint.targetForce, value);
    case Key::MaxForce:
        return replaceValue(joint.maxForce, value);
    case Key::BreakForce:
        return replaceValue(joint.breakForce, value < 0 ? infinity : value);
    case Key::BreakTorque:
        return replaceValue(joint.breakTorque, value < 0 ? infinity : value);
    default:
        return setTravel(change, *travelOfKey(change.key, joint));
    }
}

const Travel* travelSetBy(const SetKey& change, const JointSettings& joint) {
    return travelOfKey(change.key, joint);
}

} // namespace ferretsim
