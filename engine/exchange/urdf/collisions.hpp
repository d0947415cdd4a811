// A link's <collision> elements as shapes, and its <contact> as their material.
#pragma once

#include "exchange/urdf/mesh_files.hpp"
#include "exchange/urdf/robot.hpp"
#include "geometry/mass.hpp"

namespace ferretsim::urdf {

struct UrdfCollision {
    Written shape; ///< its type and dimensions
    Pose pose;     ///< in the link's frame
    std::string name{};
    double radius = 0; ///< m, if it is round

    /// In the shape's own frame, at 1 kg/m³. A mesh needs its hull for that, so it is found only if it is
    /// asked for.
    std::function<MassProperties()> mass{};
};

/// Throws InputError. The meshes must outlive the result.
std::vector<UrdfCollision> collisionsOf(const UrdfFile& file, const UrdfLink& link, UrdfMeshes& meshes);

/// Empty if the link says nothing of its surface.
Written contactMaterialOf(const UrdfFile& file, const UrdfLink& link,
                          std::span<const UrdfCollision> collisions);

} // namespace ferretsim::urdf
