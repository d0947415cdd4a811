#include "model/change.hpp"

#include "model/model.hpp"

namespace ferretsim {
namespace {

Vec3 withGiven(Vec3 present, const SetBodyVector& change) {
    for (int axis = 0; axis < 3; ++axis)
        if (change.given[axis])
            present[axis] = change.value[axis];
    return present;
}

/// The inverse of the inertia about the free axes, in world axes.
Sym3 turningMobility(const Body& body, const Quat& rotation) {
    const Sym3 inertia = fromPrincipal(axesOf(rotation), body.inertia);
    return semidefiniteInverse(scaled(inertia, body.response.freeRotation), 0);
}

/// One body, as the actions on bodies need it.
struct ChangedBody {
    const Body& body;
    BodySettings& settings;
    BodyState& state;

    void apply(const SetBodyFriction& change) const { settings.friction = change.scope; }
    void apply(const SetEnabled& change) const { settings.enabled = change.enabled; }

    void apply(const SetRotation& change) const {
        const Pose inertial =
            Pose{poseOf(state) * body.frame.position, change.rotation} * inverse(body.frame);
        state.position = inertial.position;
        state.rotation = inertial.rotation;
    }

    void apply(const SetBodyVector& change) const {
        SetBodyVector inertial = change;
        if (change.key == SetBodyVector::Key::Position)
            inertial.value = change.value - rotate(state.rotation, body.frame.position);
        const std::array vectors{&state.position, &state.velocity,  &state.angularVelocity,
                                 &settings.force, &settings.torque, &settings.surfaceVelocity};
        Vec3& vector = *vectors[static_cast<std::size_t>(change.key)];
        vector = withGiven(vector, inertial);
    }

    void apply(const Impulse& change) const {
        if (body.motion != Motion::Dynamic || !settings.enabled)
            return;
        state.velocity = state.velocity + scaled(change.impulse, body.response.inverseMass);
        if (!change.point)
            return;
        const Vec3 moment = cross(*change.point - state.position, change.impulse);
        state.angularVelocity = state.angularVelocity + turningMobility(body, state.rotation) * moment;
    }
};

struct ChangeApplier {
    const Change& change;
    const Model& model;
    Settings& settings;
    std::span<BodyState> states;

    Affected operator()(const SetGravity& action) const {
        settings.gravity = action.gravity;
        return {.everything = true};
    }
    Affected operator()(const SetLevelFriction& action) const {
        settings.friction = action.scope;
        return {.everything = true};
    }
    Affected operator()(const SetZoneFriction& action) const {
        settings.zoneFriction[action.zone] = action.scope;
        return {.everything = true};
    }
    Affected operator()(const SetWind& action) const {
        settings.winds[action.wind] = action.settings;
        return {}; // the wind's own keys say which bodies feel it
    }
    Affected operator()(const SetCurrent& action) const {
        settings.currents[action.fluid] = action.velocity;
        return {}; // only the laws know which bodies are in the fluid
    }
    Affected operator()(const Explosion& /*action*/) const {
        return {}; // it moves particles too, so the simulation sets it off
    }
    Affected operator()(const SetJoint& action) const {
        settings.joints[action.joint] = action.settings;
        return {.joint = action.joint};
    }
    template <class BodyAction>
    Affected operator()(const BodyAction& action) const {
        for (const Index body : change.bodies)
            ChangedBody{model.bodies[body], settings.bodies[body], states[body]}.apply(action);
        return {.bodies = change.bodies};
    }
};

} // namespace

Affected applyChange(const Change& change, const Model& model, Settings& settings,
                     std::span<BodyState> bodies) {
    return std::visit(ChangeApplier{change, model, settings, bodies}, change.action);
}

} // namespace ferretsim
