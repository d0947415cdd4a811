#pragma once

#include "exchange/roblox/item.hpp"

namespace ferretsim::roblox {

/// Whether it is a constraint between two attachments that has a joint of its own kind here.
bool isMovingConstraint(const Item& item);

/// Adds the keys that say what kind of joint it is, with its limits and its actuator. The joint's `entityId`
/// is Attachment1, so that its position is Roblox's.
void addConstraintKeys(Written& joint, const Item& item);

} // namespace ferretsim::roblox
