#include "exchange/mjcf/actuators.hpp"

#include "exchange/mjcf/drives.hpp"

#include <algorithm>

namespace ferretsim::mjcf {
namespace {

/// What an expression can hold without quotes.
std::string parameterFor(std::string name) {
    std::ranges::replace_if(
        name,
        [](char c) {
            return (c < 'a' || c > 'z') && (c < 'A' || c > 'Z') && (c < '0' || c > '9') &&
                   static_cast<unsigned char>(c) < 0x80;
        },
        '_');
    return "ctrl_" + name;
}

/// Warns of what is lost.
bool isCarriedOver(const Element& element, const ActuatorAttributes& own) {
    const bool hasBias = own.biasType == "affine";
    const bool lags = own.dynamicsType == "filter" || own.dynamicsType == "filterexact";
    if (!element.has("joint") && !element.has("jointinparent"))
        element.warn("only an actuator on a joint is carried over, so this one is left out");
    else if (own.gainType != "fixed" || (!hasBias && own.biasType != "none") ||
             (!lags && own.dynamicsType != "none") || (hasBias && own.bias[1] > 0))
        element.warn("only an actuator that works as a motor or as a position or velocity servo is carried "
                     "over, so this one is left out");
    else
        return true;
    return false;
}

Interval controlRangeOf(const Element& element, const ActuatorAttributes& own, const TreeJoint& joint) {
    if (own.inheritedRange <= 0 || own.control.holds == Tristate::No || !joint.range.isBounded())
        return own.control.resolve(element, "ctrlrange");
    const double middle = (joint.range.low + joint.range.high) / 2;
    const double reach = (joint.range.high - joint.range.low) / 2 * own.inheritedRange;
    return {middle - reach, middle + reach};
}

// The actuator's length is the gear times the joint's position, and the joint gets the gear times its force.
Servo servoOf(const Element& element, const ActuatorAttributes& own, std::string control, double inertia) {
    const double gear = own.gear[0];
    const Interval force = own.force.resolve(element, "forcerange");
    Servo servo{.control = std::move(control), .gain = gear * own.gain[0]};
    if (gear != 0)
        servo.force = {min(gear * force.low, gear * force.high), max(gear * force.low, gear * force.high)};
    if (own.biasType == "affine") {
        servo.bias = gear * own.bias[0];
        servo.stiffness = -gear * gear * own.bias[1];
        servo.damping =
            own.bias[2] > 0 ? 2 * own.bias[2] * sqrt(servo.stiffness * inertia) : -gear * gear * own.bias[2];
    }
    return servo;
}

class ActuatorReader {
public:
    ActuatorReader(const Tree& tree, const Links& links, JointPlans& plans)
        : tree_(tree), links_(links), plans_(plans) {}

    void read(const Source& source, const Element& element) {
        ActuatorAttributes own = source.classes.of(element).actuator;
        own.read(element);
        if (!isCarriedOver(element, own))
            return;
        for (const Referrer& copy : tree_.referrers(source, element, tree_.jointNames,
                                                    element.has("joint") ? "joint" : "jointinparent")) {
            const TreeJoint& joint = tree_.joints[copy.targets[0]];
            if (joint.attributes.type < JointType::Slide) {
                element.warn(
                    "only an actuator on a hinge or a slide is carried over, so this one is left out");
                continue;
            }
            if (own.dynamicsType != "none")
                element.warn("the lag of its filter is not carried over, so it follows its control at once");
            const std::string name = names_.claim(
                parameterFor(element.has("name") ? copy.affixes->around(element.text("name")) : joint.name));
            result_.parameters.set(name, 0);
            if (!tree_.options.actuation || tree_.options.idleActuatorGroups.contains(own.group))
                continue;
            const Interval range =
                tree_.options.clampsControls ? controlRangeOf(element, own, joint) : Interval{};
            element.spend(joint.name.size() / 16);
            servos_[copy.targets[0]].push_back(
                servoOf(element, own, clampedText(name, range), links_.inertiaAt(joint)));
        }
    }

    Actuation finish() && {
        for (auto& [index, servos] : servos_) {
            const TreeJoint& joint = tree_.joints[index];
            const Interval total = joint.attributes.actuatorForce.resolve(joint.element, "actuatorfrcrange");
            if (joint.attributes.actuatorsCarryWeight && total.isBounded())
                joint.element.warn(
                    "actuatorgravcomp is not carried over, so gravcomp takes none of actuatorfrcrange");
            driveJoint(std::move(servos), total, plans_.all[index], result_.controls);
        }
        return std::move(result_);
    }

private:
    const Tree& tree_;
    const Links& links_;
    JointPlans& plans_;
    UniqueNames names_;
    std::map<Index, std::vector<Servo>> servos_; ///< by joint
    Actuation result_;
};

} // namespace

Actuation planActuators(const Tree& tree, const Links& links, JointPlans& plans) {
    ActuatorReader reader(tree, links, plans);
    for (const Source* source : tree.source.family())
        for (const Element& element : source->entries("actuator"))
            reader.read(*source, element);
    return std::move(reader).finish();
}

} // namespace ferretsim::mjcf
