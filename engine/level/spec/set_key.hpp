// What a SetKey does to each kind of settings. Each function says whether anything has changed.
#pragma once

#include "level/spec/actions.hpp"

namespace ferretsim {

bool setKey(const SetKey& change, Vec3& vector);

/// An axis that is all zeros leaves the direction as it was, since the next change may mend it.
bool setKey(const SetKey& change, FrictionScope& scope);

bool setKey(const SetKey& change, WindSettings& wind);
bool setKey(const SetKey& change, JointKind kind, JointSettings& joint);

/// The limits that a change is to, or null if it is to another key of a joint.
const Travel* travelSetBy(const SetKey& change, const JointSettings& joint);

} // namespace ferretsim
