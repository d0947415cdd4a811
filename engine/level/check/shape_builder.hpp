#pragma once

#include "level/check/check.hpp"
#include "level/text/mesh_file.hpp"

#include <map>

namespace ferretsim {

/// Builds a level's hulls, meshes, lathes and heightfields: each once, however many shapes ask for it. All
/// are requested before any is built, so that a level with too many triangles is refused without that work.
class ShapeBuilder {
public:
    /// Both must outlive it.
    ShapeBuilder(const Level& level, const std::vector<NamedFile>& files) : level_(level), given_(files) {}

    /// Makes what was built earlier, and its file, available again.
    void offer(const std::shared_ptr<const BuiltShape>& built);

    /// Reads and counts the triangles of a shape that has all its dimensions. A dynamic body's mesh is a
    /// solid.
    void request(const ShapeSpec& shape, bool isDynamic, const ObjectCheck& check);

    [[nodiscard]] bool hasWork() const { return !requests_.empty() && triangleCount_ <= mostTriangles; }

    /// Null for a simple shape, or after an error.
    std::shared_ptr<const BuiltShape> build(const ShapeSpec& shape, const ObjectCheck& check);

private:
    struct Outcome {
        std::shared_ptr<const BuiltShape> built;
        TriangleSoup soup{}; ///< until it is built
        std::string fault{};
        std::vector<std::shared_ptr<const NamedFile>> files{}; ///< until it is built
        bool counted = false;                                  ///< towards the limit on triangles
    };
    using Outcomes = std::map<ShapeRecipe, Outcome>;

    Outcome read(const ShapeRecipe& recipe);
    [[nodiscard]] Outcome make(const ShapeRecipe& recipe, Outcome source) const;
    [[nodiscard]] Outcome failure(const ShapeRecipe& recipe, const MeshFault& fault) const;

    std::shared_ptr<const NamedFile> fileNamed(const std::string& name);

    const Level& level_;
    const std::vector<NamedFile>& given_;
    Outcomes outcomes_;
    std::map<const ShapeSpec*, Outcomes::iterator> requests_;
    std::map<std::string, std::shared_ptr<const NamedFile>> files_;
    std::size_t triangleCount_ = 0;
};

} // namespace ferretsim
