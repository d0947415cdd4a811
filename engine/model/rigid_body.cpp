#include "model/rigid_body.hpp"

#include "geometry/lathe.hpp"
#include "geometry/mass.hpp"
#include "model/order.hpp"

namespace ferretsim {
namespace {

/// From the shapes, and then from what the entry gives. A given centre moves the tensor with it.
MassProperties massOfEntry(const BodySpec& entry, std::span<const Collider> colliders,
                           const UsedMaterials& materials) {
    // Where the mass is given only the ratios of densities count, and they should not even round it.
    const double unitDensity = entry.mass ? materials[colliders.front().material].density : 1;
    MassProperties whole;
    for (const Collider& collider : colliders) {
        const double density = materials[collider.material].density / unitDensity;
        whole = joined(whole, massOf(collider.shape, collider.pose, density));
    }
    if (entry.mass) {
        whole.inertia = whole.inertia * (*entry.mass / whole.mass);
        whole.mass = *entry.mass;
    }
    return {whole.mass, entry.centerOfMass.valueOr(whole.centre), entry.inertia.valueOr(whole.inertia)};
}

/// What a kinematic body turns about: its centre of mass, or its origin if a shape has no mass.
Vec3 pivotOf(const BodySpec& entry, std::span<const Collider> colliders, const UsedMaterials& materials) {
    const Vec3 centre =
        sceneryOf(entry) == nullptr ? massOfEntry(entry, colliders, materials).centre : Vec3{};
    return entry.centerOfMass.valueOr(isFinite(centre) ? centre : Vec3{});
}

MassAndDrag<double> responseOf(const BodySpec& entry, double mass, const Vec3& moments) {
    constexpr Vec3 ones{1, 1, 1};
    return {zeroWhereLocked(ones * (1 / mass), entry.lockTranslation),
            {1 / moments.x, 1 / moments.y, 1 / moments.z},
            zeroWhereLocked(ones, entry.lockRotation),
            entry.linearDamping,
            entry.angularDamping};
}

Vec3 axisOfRevolutionOf(const Body& body, std::span<const Collider> colliders) {
    const Collider& only = colliders.front();
    // The sectors of a hollow lathe turn with it.
    const Lathe* lathe = std::get_if<Lathe>(&only.shape);
    const bool isRound = std::holds_alternative<Cylinder>(only.shape) ||
                         std::holds_alternative<Capsule>(only.shape) ||
                         (lathe != nullptr && (*lathe)->isConvex());
    if (colliders.size() > 1 || body.response.freeRotation != Vec3{1, 1, 1} || !isRound)
        return {};
    constexpr double roundingShare = 1e-12;
    const auto [x, axis, z] = axesOf(only.pose.rotation);
    const double moment = dot(x, scaled(body.inertia, x));
    const auto isPrincipal = [&](const Vec3& v) {
        return length(scaled(body.inertia, v) - v * moment) <= moment * roundingShare;
    };
    const bool isCentred = length(across(only.pose.position, axis)) <= only.innerRadius * roundingShare;
    return isCentred && isPrincipal(x) && isPrincipal(z) ? axis : Vec3{};
}

} // namespace

Body rigidBodyOf(const BodySpec& entry, std::span<Collider> colliders, const UsedMaterials& materials) {
    Body body;
    body.motion = motionOf(entry);
    body.startsAsleep = startsAsleep(entry);
    body.colliderCount = countOf(colliders);
    body.gravityScale = entry.gravityScale;
    if (body.motion == Motion::Dynamic) {
        const MassProperties whole = massOfEntry(entry, colliders, materials);
        const PrincipalInertia principal = principalOf(whole.inertia);
        body.mass = whole.mass;
        body.inertia = principal.moments;
        body.response = responseOf(entry, whole.mass, principal.moments);
        body.frame = inverse(Pose{whole.centre, principal.axes});
    } else if (body.motion == Motion::Kinematic) {
        body.frame.position = -pivotOf(entry, colliders, materials);
    }
    for (Collider& collider : colliders) {
        collider.pose = body.frame * collider.pose;
        collider.innerRadius = innerRadius(collider.shape);
        if (body.motion != Motion::Static)
            body.turningRadius = max(body.turningRadius, turningRadius(collider.shape, collider.pose));
    }
    if (body.motion == Motion::Dynamic)
        body.axisOfRevolution = axisOfRevolutionOf(body, colliders);
    return body;
}

BodyState startOf(const BodySpec& entry, const Body& body, const Pose& pose) {
    if (body.motion == Motion::Static)
        return {pose.position, pose.rotation, {}, {}};
    const Pose inertial = pose * inverse(body.frame);
    return {inertial.position, inertial.rotation, zeroWhereLocked(entry.velocity, entry.lockTranslation),
            zeroWhereLocked(entry.angularVelocity, entry.lockRotation)};
}

} // namespace ferretsim
