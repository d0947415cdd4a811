// A geom as a level's shape.
#pragma once

#include "exchange/mjcf/meshes.hpp"

namespace ferretsim::mjcf {

struct GeomShape {
    const char* type = "";
    std::vector<std::pair<const char*, Written>> dimensions;
    Pose pose;

    /// `typeKey` is "shape" on a body and "type" on a part.
    void moveInto(Written& object, const char* typeKey) &&;
};

/// `body` is the pose of the geom's body in the frame that the result is to be in.
GeomShape shapeOfGeom(const TreeGeom& geom, const Pose& body, Meshes& meshes);

} // namespace ferretsim::mjcf
