#pragma once

#include "level/spec/level.hpp"
#include "model/model.hpp"
#include "model/used_materials.hpp"

#include <span>

namespace ferretsim {

/// The body that an entry describes, but for its layer and the place of its colliders. These come with
/// their shape, material and pose in the level's frame of the body, and leave in its inertial frame.
Body rigidBodyOf(const BodySpec& entry, std::span<Collider> colliders, const UsedMaterials& materials);

/// How that body starts if the level's frame of it stands at `pose`.
BodyState startOf(const BodySpec& entry, const Body& body, const Pose& pose);

} // namespace ferretsim
