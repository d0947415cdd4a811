#pragma once

#include "study/page/event_data.hpp"
#include "study/page/scenery_log.hpp"

namespace ferretsim::page {

/// Of the shapes that do not move and the joints, together.
inline constexpr std::size_t mostFixtures = 20'000;

/// What the level alone does not say of its scene.
struct Recorded {
    std::vector<std::string> rowNames;
    std::unordered_map<std::string, Index> firstParticles; ///< of the soft bodies whose particles there are
    Breaks breaks;
};

/// Where the page lists what it shows, by name.
struct Places {
    std::unordered_map<std::string, Index> bodies;
    std::unordered_map<std::string, Index> joints;
};

/// Adds the bodies, meshes, zones, waters, joints, soft bodies and explosions. Without a model and its log,
/// each row is a point.
Places addScene(JsonText& run, const Model* model, const SceneryLog* log, const Recorded& recorded,
                Notes& notes);

} // namespace ferretsim::page
