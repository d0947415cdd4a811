#include "control/driven_poses.hpp"

#include "math/elementary.hpp"

#include <algorithm>
#include <map>

namespace ferretsim {
namespace {

/// The rotation vector of the shortest turn from one to the other, in world axes.
Vec3 shortestTurn(const Quat& from, const Quat& to) {
    const Quat turn = to * inverse(from);
    const double sine = length(turn.vector());
    return sine == 0 ? Vec3{}
                     : turn.vector() * ((turn.w < 0 ? -2 : 2) * portable::atan2(sine, abs(turn.w)) / sine);
}

/// Of the point at `arm`. What is only rounding is dropped, or a pivot would creep on when the turning is
/// over.
Vec3 pivotVelocity(const BodyState& body, const Vec3& arm) {
    const double noise = 1e-12 * length(body.angularVelocity) * length(arm);
    Vec3 velocity = velocityAt(body, arm);
    for (int axis = 0; axis < 3; ++axis)
        velocity[axis] = abs(velocity[axis]) < noise ? 0 : velocity[axis];
    return velocity;
}

} // namespace

DrivenPoses::DrivenPoses(const Model& model) : model_(model) {
    std::map<Index, DrivenBody> found;
    const auto add = [&](Index control, const SetKey& action, Index index) {
        DrivenBody& body = found[index];
        body.index = index;
        if (action.key == SetKey::Key::Position) {
            body.position[action.part()] = control;
        } else {
            body.rotation.push_back({control, action});
            body.pivots = model.bodies[index].motion == Motion::Kinematic;
        }
    };
    for (Index control = 0; control < countOf(model.script.controls); ++control)
        for (const Change& change : model.script.controls[control].changes)
            for (const Index target : change.targets)
                if (const auto& action = std::get<SetKey>(change.action);
                    action.isOfPose() && model.bodies[target].motion != Motion::Static)
                    add(control, action, target);
    for (auto& entry : found)
        bodies_.push_back(std::move(entry.second));
}

void DrivenPoses::beginPart(std::span<const Course> courses, double seconds, State& state) {
    const auto moves = [&](Index control) { return control != noIndex && courses[control].moves(); };
    for (DrivenBody& body : bodies_) {
        body.moves = std::ranges::any_of(body.position, moves) ||
                     std::ranges::any_of(body.rotation, moves, &TurningControl::control);
        Activity& activity = state.activity[body.index];
        if (body.moves) {
            activity.wake();
            state.atRest = false;
        }
        activity.inClosedForm = false;
        begin(body, courses, seconds, state);
    }
}

void DrivenPoses::startVelocities(std::span<const Course> courses, double seconds, State& state) {
    beginPart(courses, seconds, state);
    std::ranges::fill(state.accelerations, DrivenAcceleration{});
}

void DrivenPoses::endPart(std::span<const Course> courses, State& state) const {
    for (const DrivenBody& body : bodies_)
        if (body.moves || isLive(model_, state, body.index))
            end(body, courses, state);
}

// The controls speak of the origin of the level's frame, and the state of the centre of mass.
void DrivenPoses::begin(DrivenBody& body, std::span<const Course> courses, double seconds,
                        State& state) const {
    BodyState& now = state.bodies[body.index];
    const Vec3 arm = rotate(now.rotation, model_.bodies[body.index].frame.position);
    Vec3 velocity = pivotVelocity(now, arm);
    Vec3 gain;
    body.originVelocity = velocity;
    body.origin = now.position + arm + velocity * (state.settings.bodies[body.index].enabled ? seconds : 0);
    for (int axis = 0; axis < 3; ++axis) {
        if (body.position[axis] == noIndex)
            continue;
        const Course& course = courses[body.position[axis]];
        velocity[axis] = course.startRate();
        gain[axis] = course.acceleration;
        body.origin[axis] = course.end;
        body.originVelocity[axis] = course.endRate();
    }
    const Vec3 spinGain = body.rotation.empty() ? Vec3{} : beginTurning(body, courses, seconds, state);
    const Vec3 spin = now.angularVelocity;
    body.spin = spin + spinGain * seconds;
    velocity = velocity - cross(spin, arm);
    gain = gain - cross(spinGain, arm) - cross(spin, cross(spin, arm));

    const bool isDynamic = body.index < model_.dynamicCount;
    for (int axis = 0; axis < 3; ++axis) {
        if (!body.isDrivenAlong(axis))
            continue;
        now.velocity[axis] = velocity[axis] + (isDynamic ? gain[axis] * seconds / 2 : 0);
        if (!isDynamic)
            state.accelerations[body.index].linear[axis] = gain[axis];
    }
    if (isDynamic)
        now.angularVelocity = spin + spinGain * (seconds / 2);
    else if (body.pivots)
        state.accelerations[body.index].angular = spinGain;
}

Vec3 DrivenPoses::beginTurning(const DrivenBody& body, std::span<const Course> courses, double seconds,
                               State& state) const {
    BodyState& now = state.bodies[body.index];
    now.angularVelocity = {};
    if (!body.moves)
        return {};
    const BodyState start = now;
    turn(body, courses, false, state);
    const Quat middle = now.rotation;
    turn(body, courses, true, state);
    const Vec3 first = shortestTurn(start.rotation, middle);
    const Vec3 second = shortestTurn(middle, now.rotation);
    now = start;
    now.angularVelocity = (first * 3.0 - second) * (1 / seconds);
    return (second - first) * (4 / square(seconds));
}

void DrivenPoses::turn(const DrivenBody& body, std::span<const Course> courses, bool toEnd,
                       State& state) const {
    for (const auto& [control, action] : body.rotation)
        setKey(action.with(toEnd ? courses[control].end : courses[control].middle()), body.index, model_,
               state.settings, state.bodies);
}

void DrivenPoses::end(const DrivenBody& body, std::span<const Course> courses, State& state) const {
    BodyState& now = state.bodies[body.index];
    const Pose reached = poseOf(now);
    turn(body, courses, true, state);
    if (!body.rotation.empty())
        now.angularVelocity = body.spin;
    const Vec3 arm = rotate(now.rotation, model_.bodies[body.index].frame.position);
    const Vec3 velocity = body.originVelocity - cross(now.angularVelocity, arm);
    for (int axis = 0; axis < 3; ++axis) {
        if (body.isDrivenAlong(axis)) {
            now.position[axis] = body.origin[axis] - arm[axis];
            now.velocity[axis] = velocity[axis];
        }
    }
    // That is how its pairs know to look again.
    Activity& activity = state.activity[body.index];
    const double turned = length(shortestTurn(reached.rotation, now.rotation)) *
                          min(model_.bodies[body.index].turningRadius, absentGap);
    activity.pathLength += length(now.position - reached.position) + turned;
    activity.turned += turned;
    activity.inClosedForm = false;
}

} // namespace ferretsim
