// Which friction scopes count at a contact.
#pragma once

#include "model/model.hpp"

namespace ferretsim {

/// Whether a contact of these two colliders, at this point in the world, is in the zone.
bool zoneHoldsContact(const Zone& zone, const Collider& a, const Collider& b, const Vec3& point);

/// Each key from the scope that wins it, with its axis in world axes. The arguments are those of surfaceAt.
FrictionScope scopeAt(const Model& model, const Settings& settings, const Collider& a, const Quat& rotationA,
                      const Collider& b, const Quat& rotationB, const Vec3& point);

} // namespace ferretsim
