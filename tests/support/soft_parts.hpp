// Soft bodies, regions and the joints that hold them, to build levels from.
#pragma once

#include "support/parts.hpp"

namespace ferretsim::testing {

inline Json softBody(const std::string& name, const char* type, const Json& resolution) {
    return object({{"name", name}, {"type", type}, {"resolution", resolution}, {"material", "stuff"}});
}

inline Json softRope(const std::string& name, double length, int particles) {
    return softBody(name, "rope", particles).with("length", length);
}

/// A square.
inline Json softCloth(const std::string& name, double edge, int particles) {
    return softBody(name, "cloth", Json::list({particles, particles})).with("size", Json::list({edge, edge}));
}

inline Json softCube(const std::string& name, double edge, int particles) {
    return softBody(name, "box", Json::list({particles, particles, particles}))
        .with("size", {edge, edge, edge});
}

inline Json nearestTo(const Vec3& point) {
    return object({{"kind", "Nearest"}, {"point", point}});
}

inline Json within(const Vec3& low, const Vec3& high) {
    return object({{"kind", "Box"}, {"min", low}, {"max", high}});
}

/// A joint from a region to the world.
inline Json holding(const std::string& name, const char* type, const std::string& soft, const Json& region) {
    return object({{"name", name}, {"jointType", type}, {"entityId", soft}, {"regionSelf", region}});
}

inline Json withSoft(const Json& rigid, const std::vector<Json>& soft, const std::vector<Json>& joints = {}) {
    return rigid.with("softBodies", Json::list(soft)).with("joints", Json::list(joints));
}

} // namespace ferretsim::testing
