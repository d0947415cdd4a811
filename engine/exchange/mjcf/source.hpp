// One model as it was written. Another model that it attaches has its own settings, classes and assets.
#pragma once

#include "exchange/mjcf/defaults.hpp"

namespace ferretsim::mjcf {

class Source {
public:
    /// Reads its includes, and the models among its assets.
    explicit Source(const Element& modelRoot);

    /// The <mesh> or <hfield> of that name.
    [[nodiscard]] const Element& asset(std::string_view tag, std::string_view name,
                                       const Element& user) const;

    /// The model that an <attach> names.
    [[nodiscard]] const Source& attached(const Element& attach) const;

    /// Of a mesh's or a height field's file, from the folder of the outermost model.
    [[nodiscard]] std::string pathOfAsset(const Element& element) const;

    /// The children of all its sections with that tag.
    [[nodiscard]] std::vector<Element> entries(std::string_view section) const;

    /// It, and all the models under it.
    [[nodiscard]] std::vector<const Source*> family() const;

    Element root;
    Compiler compiler;
    DefaultClasses classes;

private:
    std::map<std::string, Element, std::less<>> meshes_;
    std::map<std::string, Element, std::less<>> heightFields_;
    std::map<std::string_view, std::unique_ptr<Source>> models_;
};

} // namespace ferretsim::mjcf
