// A model's meshes. Each is read only once it is needed, so that the files of mere looks need not exist.
#pragma once

#include "exchange/mjcf/tree.hpp"
#include "level/text/mesh_file.hpp"

namespace ferretsim::mjcf {

/// A mesh as a level can name it.
struct MeshInFile {
    std::string path;
    Vec3 scale; ///< all above 0
    Pose pose;  ///< in the geom's frame
};

/// A primitive geom, which may have been fitted to a mesh.
struct Primitive {
    Pose pose;
    Vec3 size;
};

// The geoms that these are given have a mesh. Results are in the geom's frame.
class Meshes {
public:
    /// At a density of 1, which is for each m² if the mesh's inertia is that of a shell.
    const MassProperties& unitMassOf(const TreeGeom& geom);

    const std::vector<Vec3>& cornersOfHull(const TreeGeom& geom);

    /// Nothing if the level must list its corners, as for one that is mirrored.
    static std::optional<MeshInFile> fileOf(const TreeGeom& geom);

    /// This one takes any primitive geom, and its result is in the body's frame.
    Primitive primitiveOf(const TreeGeom& geom);

private:
    struct Known {
        TriangleSoup soup;
        std::optional<MassProperties> unitMass;
        std::vector<Vec3> corners;
    };

    Known& known(const TreeGeom& geom);
    TriangleSoup read(const Source& source, const Element& mesh);

    std::map<pugi::xml_node, Known> known_;
    std::map<std::string, TriangleSoup> files_;
    std::size_t triangles_ = 0;
};

} // namespace ferretsim::mjcf
