#include "state/load_record.hpp"

#include "state/state.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

std::pair<Index, Index> collidersOf(const Push& push) {
    return {push.colliderA, push.colliderB};
}

ContactRecord& contactRecordFor(const Model& model, State& state, const Push& push) {
    std::vector<ContactRecord>& records = state.loads.bodies[model.colliders[push.colliderA].body].contacts;
    const auto found = std::ranges::lower_bound(
        records, collidersOf(push), {}, [](const ContactRecord& each) { return collidersOf(each.sum); });
    if (found != records.end() && collidersOf(found->sum) == collidersOf(push))
        return *found;
    return *records.insert(found, {.sum = {push.colliderA, push.colliderB, {}, {}, {}}});
}

/// The triangles of a mesh push as one, at their centre of pressure.
Push resultantOf(std::span<const Push> pushes) {
    Push sum = pushes.front();
    double weights = length(sum.normal);
    for (const Push& push : pushes.subspan(1)) {
        const double weight = length(push.normal);
        weights += weight;
        sum.normal += push.normal;
        sum.friction += push.friction;
        sum.point += (push.point - sum.point) * (weight * inverseOrZero(weights));
    }
    return sum;
}

Push storedPushOf(const State& state, const Pair& pair) {
    const Contact& contact = state.contacts[pair.contact];
    const double force = normalForceOf(contact);
    const bool sliding = contact.load.saturated > 0;
    return {pair.colliderA,
            pair.colliderB,
            contact.patch.normal * force,
            contact.load.friction,
            state.bodies[pair.bodyA].position + centreOfPressure(contact.patch, contact.load.normalForces),
            sliding ? contact.surface.kineticFriction : contact.surface.staticFriction,
            sliding};
}

} // namespace

Vec3 velocityOf(const Marker& marker, const State& state) {
    if (marker.body == noIndex)
        return {};
    const BodyState& body = state.bodies[marker.body];
    return velocityAt(body, rotate(body.rotation, marker.pose.position));
}

void beginLoadRecord(const Model& model, State& state) {
    LoadRecord& loads = state.loads;
    loads.bodies.resize(model.bodies.size());
    for (Index body = 0; body < countOf(model.bodies); ++body) {
        loads.bodies[body].centre = {state.bodies[body].velocity, {}};
        loads.bodies[body].contacts.clear();
        loads.bodies[body].markers.clear();
    }
    loads.markers.clear();
    for (const Marker& marker : model.markers) {
        if (marker.body != noIndex)
            loads.bodies[marker.body].markers.push_back(countOf(loads.markers));
        loads.markers.push_back({velocityOf(marker, state), {}});
    }
    loads.joints.assign(model.joints.size(), {});
}

void notePushes(const Model& model, State& state, std::span<const Push> pushes, double weight,
                double seconds) {
    while (!pushes.empty()) {
        std::size_t count = 1;
        while (count < pushes.size() && collidersOf(pushes[count]) == collidersOf(pushes.front()))
            ++count;
        const Push push = resultantOf(pushes.first(count));
        pushes = pushes.subspan(count);
        const double normal = length(push.normal) * weight;
        const double friction = length(push.friction) * weight;
        if (normal + friction == 0)
            continue;
        ContactRecord& record = contactRecordFor(model, state, push);
        record.sum.normal += push.normal * weight;
        record.sum.friction += push.friction * weight;
        record.sum.point += push.point * normal;
        record.sum.coefficient = push.coefficient;
        record.sum.sliding = push.sliding;
        record.normal += normal;
        record.friction += friction;
        if (seconds > 0) {
            const Vec3 force = (push.normal + push.friction) * (weight / seconds);
            record.extremes.include({normal / seconds, friction / seconds, force.x, force.y, force.z});
        }
    }
}

void noteAcceleration(const Model& model, State& state, Index body, const BodyState& before,
                      const BodyState& after, double seconds) {
    const auto note = [](PointRecord& record, const Vec3& a) {
        record.acceleration.include({a.x, a.y, a.z});
    };
    const Vec3 linear = (after.velocity - before.velocity) / seconds;
    note(state.loads.bodies[body].centre, linear);
    for (const Index marker : state.loads.bodies[body].markers) {
        const Vec3 spin = (before.angularVelocity + after.angularVelocity) / 2;
        const Vec3 own = unrotate(after.rotation, spin);
        const Body& rigid = model.bodies[body];
        // A kick leaves out the part that Euler's equations give, which comes with the drift.
        const Vec3 wobble = scaled(rigid.response.inverseInertia, cross(scaled(rigid.inertia, own), own));
        const Vec3 angular = (after.angularVelocity - before.angularVelocity) / seconds +
                             rotate(after.rotation, wobble) * smallest(rigid.response.freeRotation);
        const Vec3 arm = rotate(after.rotation, model.markers[marker].pose.position);
        note(state.loads.markers[marker], linear + cross(angular, arm) + cross(spin, cross(spin, arm)));
    }
}

void noteJointLoad(JointRecord& record, const Vec3& force, const Vec3& torque, double motor, double power) {
    record.extremes.include({length(force), length(torque), motor, force.x, force.y, force.z, torque.x,
                             torque.y, torque.z, power});
}

void noteSweptImpulse(State& state, Index contact, double normal, const Vec3& friction) {
    Push& sum = state.loads.sweptImpulses[contact];
    sum.normal += state.contacts[contact].patch.normal * normal;
    sum.friction += friction;
}

void collectSweptImpulses(const Model& model, State& state, std::span<const Index> pairs) {
    std::vector<Push> pushes;
    for (const Index index : pairs) {
        const Pair& pair = state.pairs[index];
        Push& push = pushes.emplace_back(storedPushOf(state, pair));
        push.normal = state.loads.sweptImpulses[pair.contact].normal;
        push.friction = state.loads.sweptImpulses[pair.contact].friction;
    }
    notePushes(model, state, pushes, 1);
}

void noteStoredForces(const Model& model, State& state, double seconds) {
    const auto heldSeconds = [&](Index body) {
        const double left = seconds - state.loads.bodies[body].solvedSeconds;
        return left > seconds * 1e-6 ? left : 0;
    };
    std::vector<Push> pushes;
    for (std::size_t i = 0; i < state.pairs.size(); ++i) {
        const Pair& pair = state.pairs[i];
        const double held = heldSeconds(pair.bodyA);
        if (held > 0 && pair.contact != noIndex && pair.points > 0)
            pushes.push_back(storedPushOf(state, pair));
        if (i + 1 == state.pairs.size() || state.pairs[i + 1].bodyA != pair.bodyA) {
            notePushes(model, state, pushes, held, held);
            pushes.clear();
        }
    }
    for (Index soft = 0; soft < countOf(model.softBodies); ++soft)
        for (const SoftLoad& load : state.softRecords[soft].loads)
            notePushes(model, state, {&load.push, 1}, heldSeconds(model.softBodies[soft].body));
    for (BodyRecord& body : state.loads.bodies)
        body.solvedSeconds = 0;
}

} // namespace ferretsim
