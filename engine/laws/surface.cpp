#include "laws/surface.hpp"

#include "laws/scope.hpp"

namespace ferretsim {
namespace {

bool setsAnything(const FrictionScope& scope) {
    return scope.scale || scope.rollingScale || scope.pivot || scope.anisotropy;
}

void applyScope(const FrictionScope& scope, Surface& surface) {
    PairCoefficients& pair = surface.coefficients;
    pair.staticFriction *= scope.scale.value_or(1);
    pair.kineticFriction *= scope.scale.value_or(1);
    pair.rollingFriction *= scope.rollingScale.value_or(1);
    pair.pivotFriction = scope.pivot.value_or(pair.pivotFriction);
    if (scope.anisotropy) {
        surface.gripAxis = scope.anisotropy->axis;
        surface.gripAcross = scope.anisotropy->across;
    }
}

} // namespace

Surface surfaceAt(const Model& model, const Settings& settings, const Collider& a, const Quat& rotationA,
                  const Collider& b, const Quat& rotationB, const Vec3& point) {
    const bool bothDynamic = b.body < model.dynamicCount;
    Surface surface{model.pairs.between(a.material, b.material, bothDynamic), {}, 1};
    if (model.zones.empty() && !setsAnything(settings.bodies[a.body].friction) &&
        !setsAnything(settings.bodies[b.body].friction)) {
        applyScope(settings.friction, surface);
        return surface;
    }
    applyScope(scopeAt(model, settings, a, rotationA, b, rotationB, point), surface);
    return surface;
}

} // namespace ferretsim
