// Finding and reading the files that <mesh> elements name.
#pragma once

#include "exchange/urdf/urdf_file.hpp"
#include "level/text/mesh_file.hpp"

namespace ferretsim::urdf {

struct UrdfMesh {
    std::string name;  ///< from the model's folder
    TriangleSoup soup; ///< as a level reads it

    /// The link's axis that is the soup's Y. ROS and Bullet ignore COLLADA's up axis, and ROS turns glTF's Y
    /// to Z.
    UpAxis up = UpAxis::Y;

    /// If all the vertices lie in one plane, a step across it that gives them enough thickness for a hull.
    std::optional<Vec3> thickening{};
};

class UrdfMeshes {
public:
    /// Both must outlive it.
    UrdfMeshes(const UrdfFile& file, const ForeignModel& model) : file_(file), model_(model) {}

    /// Each file is read once. Throws InputError.
    const UrdfMesh& of(pugi::xml_node element);

private:
    std::string locate(pugi::xml_node element);
    std::string locateInPackage(pugi::xml_node element, const std::string& package, const std::string& rest);
    [[nodiscard]] std::optional<std::string> lookUpwards(const std::string& name) const;

    const UrdfFile& file_;
    const ForeignModel& model_;
    std::map<std::string, UrdfMesh> meshes_;                         ///< by the name in the element
    std::map<std::string, std::vector<std::string>> packageFolders_; ///< in ROS_PACKAGE_PATH
};

} // namespace ferretsim::urdf
