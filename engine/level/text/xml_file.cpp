#include "level/text/xml_file.hpp"

#include "level/text/mesh_file.hpp"
#include "support/saved_text.hpp"
#include "support/text.hpp"

#include <algorithm>

namespace ferretsim {

XmlFile::XmlFile(std::string_view text, std::string name) : name_(std::move(name)), lineStarts_{0} {
    text = withoutByteOrderMark(text);
    for (std::string_view rest = text; !rest.empty();) {
        takeLine(rest);
        if (!rest.empty())
            lineStarts_.push_back(text.size() - rest.size());
    }
    const pugi::xml_parse_result result = document_.load_buffer(text.data(), text.size());
    if (!result)
        throw InputError(Diagnostic{Severity::Error, name_, placeAt(result.offset), "",
                                    "this is not well-formed XML: " + lowercase(result.description())});
    refuseDeepNesting();
}

void XmlFile::refuseDeepNesting() const {
    std::size_t depth = 0;
    for (pugi::xml_node node = document_.first_child(); !node.empty();) {
        if (!node.first_child().empty()) {
            if (++depth > deepestXml)
                refuse(node, "elements are nested deeper than the limit of " + std::to_string(deepestXml));
            node = node.first_child();
            continue;
        }
        for (; !node.empty() && node.next_sibling().empty(); --depth)
            node = node.parent();
        node = node.next_sibling();
    }
}

Place XmlFile::placeAt(std::ptrdiff_t offset) const {
    if (offset < 0)
        return {};
    const auto next = std::ranges::upper_bound(lineStarts_, static_cast<std::size_t>(offset));
    return {static_cast<std::uint32_t>(next - lineStarts_.begin()),
            static_cast<std::uint32_t>(offset - next[-1] + 1)};
}

Place XmlFile::placeOf(pugi::xml_node element) const {
    return placeAt(element.offset_debug() - 1); // that is of its name, after the <
}

Diagnostic XmlFile::about(pugi::xml_node element, Severity severity, std::string message) const {
    const std::string_view name = element.attribute("name").value();
    return {severity, name_, placeOf(element), element.name() + (name.empty() ? "" : ' ' + inQuotes(name)),
            std::move(message)};
}

void XmlFile::refuse(pugi::xml_node element, std::string message) const {
    throw InputError(about(element, Severity::Error, std::move(message)));
}

std::vector<double> XmlFile::numbersIn(std::string_view text, pugi::xml_node element,
                                       std::string_view what) const {
    std::vector<double> found;
    for (std::string_view word = takeWord(text); !word.empty(); word = takeWord(text)) {
        const std::optional<double> value = parseNumber(word);
        if (!value)
            refuse(element,
                   "expected a finite number in " + std::string(what) + ", found " + inQuotes(word) +
                       (word.starts_with('&') ? "; entities are not expanded" : lookalikeHint(word)));
        found.push_back(*value);
    }
    return found;
}

std::vector<double> XmlFile::numbers(pugi::xml_node element, const char* attribute, std::size_t least,
                                     std::size_t most) const {
    const pugi::xml_attribute given = element.attribute(attribute);
    std::vector<double> found = numbersIn(given.value(), element, attribute);
    if (!given.empty() && (found.size() < least || found.size() > most))
        refuse(element, "expected " + std::to_string(least) +
                            (most > least ? " to " + std::to_string(most) : "") +
                            (most == 1 ? " number in " : " numbers in ") + attribute + ", found " +
                            std::to_string(found.size()));
    return found;
}

std::optional<double> XmlFile::number(pugi::xml_node element, const char* attribute) const {
    const std::vector<double> found = numbers(element, attribute, 1, 1);
    return found.empty() ? std::nullopt : std::optional(found.front());
}

} // namespace ferretsim
