// XML whose elements know where they were written. Entities that a file defines are never expanded or
// fetched.
#pragma once

#include "support/diagnostics.hpp"

#include <pugixml.hpp>

#include <optional>
#include <string_view>

namespace ferretsim {

/// Of elements inside each other. A rope of bodies is written that way.
inline constexpr std::size_t deepestXml = 2'000;

class XmlFile {
public:
    /// `name` is for messages. Throws InputError.
    XmlFile(std::string_view text, std::string name);

    [[nodiscard]] pugi::xml_node root() const { return document_.document_element(); }
    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] Place placeOf(pugi::xml_node element) const;

    /// Its path is the element, as in `joint "elbow"`.
    [[nodiscard]] Diagnostic about(pugi::xml_node element, Severity severity, std::string message) const;
    [[noreturn]] void refuse(pugi::xml_node element, std::string message) const;

    /// Finite numbers with blanks between them. `what` names the text in a message. Throws InputError.
    [[nodiscard]] std::vector<double> numbersIn(std::string_view text, pugi::xml_node element,
                                                std::string_view what) const;

    /// Those of an attribute, which must be from `least` to `most` in number. Empty if it is absent.
    [[nodiscard]] std::vector<double> numbers(pugi::xml_node element, const char* attribute,
                                              std::size_t least, std::size_t most) const;
    [[nodiscard]] std::optional<double> number(pugi::xml_node element, const char* attribute) const;

private:
    void refuseDeepNesting() const;
    [[nodiscard]] Place placeAt(std::ptrdiff_t offset) const;

    std::string name_;
    std::vector<std::size_t> lineStarts_;
    pugi::xml_document document_;
};

} // namespace ferretsim
