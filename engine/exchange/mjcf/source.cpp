#include "exchange/mjcf/source.hpp"

#include <filesystem>

namespace ferretsim::mjcf {
namespace {

Element withIncludes(const Element& root) {
    root.file().files->readIncludes(root);
    return root;
}

} // namespace

Source::Source(const Element& modelRoot)
    : root(withIncludes(modelRoot)), compiler(compilerOf(root)), classes(root, compiler) {
    for (const Element& element : entries("asset")) {
        if (element.tag() == "model") {
            const Element other = root.file().files->open(element, root.file().folder);
            if (other.tag() != "mujoco")
                other.refuse("expected <mujoco> as the outermost element of a model that is to be attached");
            models_.emplace(element.has("name") ? element.text("name") : other.text("model"),
                            std::make_unique<Source>(other));
        } else if (element.tag() == "mesh" || element.tag() == "hfield") {
            const std::string name =
                element.has("name")
                    ? std::string(element.text("name"))
                    : std::filesystem::path(pathFrom("", element.text("file"))).stem().string();
            if (!(element.tag() == "mesh" ? meshes_ : heightFields_).emplace(name, element).second)
                element.refuse("there is already one named " + inQuotes(name));
        }
    }
}

const Element& Source::asset(std::string_view tag, std::string_view name, const Element& user) const {
    const auto& known = tag == "mesh" ? meshes_ : heightFields_;
    const auto found = known.find(name);
    if (found == known.end())
        user.refuse(name.empty() ? inQuotes(tag) + " is missing" : explainUnknown(tag, name, known));
    return found->second;
}

const Source& Source::attached(const Element& attach) const {
    const auto found = models_.find(attach.required("model"));
    if (found == models_.end())
        attach.refuse(explainUnknown("model among the assets", attach.text("model"), models_));
    return *found->second;
}

std::string Source::pathOfAsset(const Element& element) const {
    const std::filesystem::path name = pathFrom("", element.required("file"));
    return root.file().files->find(element, pathFrom(root.file().folder, compiler.meshFolder),
                                   (compiler.stripsPaths ? name.filename() : name).generic_string());
}

std::vector<Element> Source::entries(std::string_view section) const {
    std::vector<Element> all;
    for (const Element& element : root.children(section))
        for (const Element& child : element.children())
            all.push_back(child);
    return all;
}

std::vector<const Source*> Source::family() const {
    std::vector<const Source*> all{this};
    for (std::size_t i = 0; i < all.size(); ++i)
        for (const auto& [name, model] : all[i]->models_)
            all.push_back(model.get());
    return all;
}

} // namespace ferretsim::mjcf
