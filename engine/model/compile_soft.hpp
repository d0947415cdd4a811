// From a level's soft bodies to the model's. Meshing comes before the bodies are ordered, and placing after.
#pragma once

#include "model/model.hpp"
#include "model/used_materials.hpp"

namespace ferretsim {

/// Fills the model's softBodies, as yet without regions or a place among the bodies, and particleNames.
/// Throws InputError for one whose numbers are too large or small to compute with. Returns their materials.
std::vector<Index> meshSoftBodies(const Level& level, UsedMaterials& materials, Model& model);

/// Writes the body and the collider of each, and the proxies of its regions.
void placeSoftBodies(const Level& level, std::span<const Index> materials, Model& model);

} // namespace ferretsim
