// Accounts, for people, of where a level's numbers come from. The numbers are those that a run uses: they are
// read from the model and from the laws, and only their origins are looked up in the level.
#pragma once

#include "model/model.hpp"

#include <optional>

namespace ferretsim {

struct Level;

/// A body, or one part of it.
struct Subject {
    Index body = 0;       ///< in the model
    Index part = noIndex; ///< among the body's colliders
};

/// NAME, or BODY.PART. The plain name of a repeat stands for its first copy. Throws InputError.
Subject findSubject(const Level& level, const Model& model, const std::string& name);

std::string explainBody(const Level& level, const Model& model, const Subject& subject);

/// For a contact at this point in the world, or else outside every zone.
std::string explainPair(const Level& level, const Model& model, Subject a, Subject b,
                        const std::optional<Vec3>& point);

} // namespace ferretsim
