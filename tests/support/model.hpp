#pragma once

#include "level/load.hpp"
#include "model/compile.hpp"
#include "model/names.hpp"
#include "support/parts.hpp"

#include <stdexcept>

namespace ferretsim::testing {

/// By way of the level's text, as a user's would go. Warnings are dropped and errors thrown.
inline Model modelOf(const Json& level, const std::vector<NamedFile>& files = {}) {
    Diagnostics warnings;
    return compile(parseLevel(level.text(), "level.json", {}, warnings, files));
}

inline Index bodyNamed(const Model& model, const std::string& name) {
    const std::span<const Index> found = BodyFinder(model).find(name);
    if (found.size() != 1)
        throw std::invalid_argument("no single body is called " + name);
    return found.front();
}

inline const Collider& colliderOf(const Model& model, const std::string& name) {
    return model.colliders[model.bodies[bodyNamed(model, name)].firstCollider];
}

} // namespace ferretsim::testing
