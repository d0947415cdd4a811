#pragma once

#include "level/check.hpp"

#include <map>

namespace ferretsim {

/// Builds a level's hulls, meshes and heightfields: each once, however many shapes ask for it.
class ShapeBuilder {
public:
    /// Both must outlive it.
    ShapeBuilder(const Level& level, const std::vector<NamedFile>& files) : level_(level), given_(files) {}

    /// Makes what was built earlier, and its file, available again.
    void offer(const std::shared_ptr<const BuiltShape>& built);

    /// For a shape that has all its dimensions. Null for a simple shape, or after an error.
    std::shared_ptr<const BuiltShape> build(const ShapeSpec& shape, const ObjectCheck& check);

private:
    struct Outcome {
        std::shared_ptr<const BuiltShape> built;
        std::string fault{};
        bool counted = false; ///< towards the limit on triangles
    };

    Outcome attempt(const ShapeRecipe& recipe);
    std::shared_ptr<const NamedFile> fileNamed(const std::string& name);

    const Level& level_;
    const std::vector<NamedFile>& given_;
    std::map<ShapeRecipe, Outcome> outcomes_;
    std::map<std::string, std::shared_ptr<const NamedFile>> files_;
    std::size_t triangleCount_ = 0;
};

} // namespace ferretsim
