// Finding and reading the files that <mesh> elements name.
#pragma once

#include "exchange/urdf/urdf_file.hpp"
#include "geometry/shape.hpp"
#include "level/text/mesh_file.hpp"

namespace ferretsim::urdf {

/// What takes long to find is found once, and only if it is asked for.
class UrdfMesh {
public:
    /// The name is from the model's folder.
    UrdfMesh(std::string name, TriangleSoup soup);

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const TriangleSoup& soup() const { return soup_; }

    /// The link's axis that is the soup's Y. ROS and Bullet ignore COLLADA's up axis, and ROS turns glTF's Y
    /// to Z.
    [[nodiscard]] UpAxis up() const { return isGltfName(name_) ? UpAxis::Z : soup_.statedUp; }

    [[nodiscard]] bool isFlat() const { return thickening_.has_value(); }
    bool isClosed();

    [[nodiscard]] std::vector<Vec3> verticesAt(const Vec3& scale) const;

    /// A flat mesh is thickened for it. Empty if it lies in one line.
    const std::optional<Hull>& hullAt(const Vec3& scale);

private:
    std::string name_;
    TriangleSoup soup_;
    std::optional<Vec3> thickening_; ///< a step across the plane that all the vertices lie in
    std::optional<bool> isClosed_;
    std::map<std::array<double, 3>, std::optional<Hull>> hulls_; ///< by scale
};

class UrdfMeshes {
public:
    /// Both must outlive it.
    UrdfMeshes(const UrdfFile& file, const ForeignModel& model) : file_(file), model_(model) {}

    /// Each file is read once. Throws InputError.
    UrdfMesh& of(pugi::xml_node element);

    /// Of points and triangles that are written into the level. Throws InputError if a few elements make too
    /// many.
    void countRows(pugi::xml_node element, std::size_t count);

private:
    std::string locate(pugi::xml_node element);
    std::string locateInPackage(pugi::xml_node element, const std::string& package, const std::string& rest);
    [[nodiscard]] std::optional<std::string> lookUpwards(const std::string& name) const;

    const UrdfFile& file_;
    const ForeignModel& model_;
    std::map<std::string, UrdfMesh> meshes_;                         ///< by the name in the element
    std::map<std::string, std::vector<std::string>> packageFolders_; ///< in ROS_PACKAGE_PATH
    std::size_t rowCount_ = 0;
};

} // namespace ferretsim::urdf
