#pragma once

#include "geometry/shape.hpp"
#include "study/page/page_json.hpp"

#include <map>

namespace ferretsim::page {

/// Describes shapes, and keeps each hull or mesh once however many bodies have it.
class Shapes {
public:
    /// Empty if there is no room for its mesh.
    std::optional<std::string> describe(const Shape& shape, const Pose& pose, bool sensor);

    void addMeshes(JsonText& run, Notes& notes) const;

private:
    struct Dimensions;

    std::optional<std::size_t> placeOf(const void* source, std::span<const Vec3> vertices,
                                       std::span<const std::array<Index, 3>> triangles);

    std::map<const void*, std::optional<std::size_t>> places_;
    std::vector<std::string> meshes_;
    std::size_t triangles_ = 0;
    bool overflowed_ = false;
};

} // namespace ferretsim::page
