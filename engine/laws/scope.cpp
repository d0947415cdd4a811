#include "laws/scope.hpp"

#include "laws/zone.hpp"

namespace ferretsim {
namespace {

/// A contact point lies midway between two surfaces, so a slight overlap takes it just past the face of a
/// zone that stands on one of them. This share of the smaller collider's inner radius still counts as in.
constexpr double zoneAllowance = 0.005;

/// The scope with its axis in world axes, given the rotation of the frame that carries it.
FrictionScope inWorld(FrictionScope scope, const Quat& carrier) {
    if (scope.anisotropy && scope.anisotropy->frame == AnisotropyFrame::Body)
        scope.anisotropy->axis = rotate(carrier, scope.anisotropy->axis);
    return scope;
}

/// Each key from `choose` if both scopes set it, and otherwise from the one that does.
template <class Choose>
FrictionScope mergeScopes(const FrictionScope& first, const FrictionScope& second, const Choose& choose) {
    const auto key = [&](const auto& a, const auto& b) {
        return a && b ? std::optional(choose(*a, *b)) : a ? a : b;
    };
    return {key(first.scale, second.scale), key(first.rollingScale, second.rollingScale),
            key(first.pivot, second.pivot), key(first.anisotropy, second.anisotropy)};
}

FrictionScope overriding(const FrictionScope& narrow, const FrictionScope& wide) {
    return mergeScopes(narrow, wide, [](const auto& own, const auto& /*inherited*/) { return own; });
}

/// Settles a key that two dynamic bodies both set.
struct BetweenEquals {
    double operator()(double a, double b) const { return min(a, b); }
    Anisotropy operator()(const Anisotropy& a, const Anisotropy& b) const {
        return b.across > a.across ? b : a;
    }
};

FrictionScope scopeOfBody(const Model& model, const Settings& settings, Index body, const Quat& rotation) {
    return inWorld(settings.bodies[body].friction, rotation * model.bodies[body].frame.rotation);
}

/// Each key from the last zone that holds the point and sets that key.
FrictionScope scopeOfZones(const Model& model, const Settings& settings, const Collider& a, const Collider& b,
                           const Vec3& point) {
    FrictionScope scope;
    for (Index i = 0; i < countOf(model.zones); ++i) {
        const Zone& zone = model.zones[i];
        if (zoneHoldsContact(zone, a, b, point))
            scope = overriding(inWorld(settings.zoneFriction[i], zone.pose.rotation), scope);
    }
    return scope;
}

} // namespace

bool zoneHoldsContact(const Zone& zone, const Collider& a, const Collider& b, const Vec3& point) {
    return zoneHolds(zone, point, zoneAllowance * min(a.innerRadius, b.innerRadius));
}

FrictionScope scopeAt(const Model& model, const Settings& settings, const Collider& a, const Quat& rotationA,
                      const Collider& b, const Quat& rotationB, const Vec3& point) {
    const FrictionScope ofA = scopeOfBody(model, settings, a.body, rotationA);
    const FrictionScope ofB = scopeOfBody(model, settings, b.body, rotationB);
    const FrictionScope ofZones = scopeOfZones(model, settings, a, b, point);
    if (b.body >= model.dynamicCount)
        return overriding(ofA, overriding(ofZones, overriding(ofB, settings.friction)));
    // A tie goes to the earlier body, so that it does not matter which of the two is called a.
    const FrictionScope ofBoth =
        a.body < b.body ? mergeScopes(ofA, ofB, BetweenEquals{}) : mergeScopes(ofB, ofA, BetweenEquals{});
    return overriding(ofBoth, overriding(ofZones, settings.friction));
}

} // namespace ferretsim
