#include "exchange/mjcf/element.hpp"

#include "level/limits.hpp"
#include "level/text/mesh_file.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

namespace ferretsim::mjcf {
namespace {

/// Points, heights and names in groups. So many take about as much memory as the largest level does.
constexpr std::size_t mostValues = 10'000'000;

void addIncluders(Diagnostic& diagnostic, const File& file) {
    for (const File* at = &file; at->includer != nullptr; at = at->includer)
        diagnostic.includers.push_back(
            placeText(at->includer->xml->name(), at->includer->xml->placeOf(at->include)));
}

} // namespace

std::vector<Element> Element::children() const {
    std::vector<Element> all;
    for (const pugi::xml_node child : node_.children()) {
        const auto& included = file_->files->includedRoots_;
        if (const auto found = included.find(child); found != included.end()) {
            const std::vector<Element> more = found->second.children();
            all.insert(all.end(), more.begin(), more.end());
        } else if (child.type() == pugi::node_element) {
            all.emplace_back(*file_, child);
        }
    }
    return all;
}

std::vector<Element> Element::children(std::string_view withTag) const {
    std::vector<Element> all = children();
    std::erase_if(all, [&](const Element& child) { return child.tag() != withTag; });
    return all;
}

Place Element::place() const {
    return file_->includer != nullptr ? Element(*file_->includer, file_->include).place()
                                      : file_->xml->placeOf(node_);
}

bool Element::has(const char* attribute) const {
    return !trimmed(text(attribute)).empty();
}

std::string_view Element::text(const char* attribute) const {
    return node_.attribute(attribute).value();
}

std::string_view Element::required(const char* attribute) const {
    if (!has(attribute))
        refuse(inQuotes(attribute) + " is missing");
    return text(attribute);
}

std::vector<double> Element::numbers(const char* attribute) const {
    // An end of a range may be left open.
    const bool isRange = std::string_view(attribute).ends_with("range");
    std::vector<double> found;
    std::string_view rest = text(attribute);
    for (std::string_view word = takeWord(rest); !word.empty(); word = takeWord(rest)) {
        if (const std::optional<double> value = parseNumber(word))
            found.push_back(*value);
        else if (isRange && (equalIgnoringCase(word, "inf") || equalIgnoringCase(word, "-inf")))
            found.push_back(word.starts_with('-') ? -infinity : infinity);
        else
            refuse(fmt::format("expected a finite number in {}, found {}{}", attribute, inQuotes(word),
                               word.starts_with('&') ? "; entities are not expanded" : ""));
    }
    return found;
}

bool Element::read(const char* attribute, std::span<double> values, std::size_t least) const {
    const std::vector<double> found = numbers(attribute);
    if (found.empty())
        return false;
    if (found.size() < least || found.size() > values.size())
        refuse(fmt::format("expected {}{} number{} in {}, found {}",
                           least < values.size() ? std::to_string(least) + " to " : "", values.size(),
                           values.size() == 1 ? "" : "s", attribute, found.size()));
    std::ranges::copy(found, values.begin());
    return true;
}

bool Element::read(const char* attribute, double& value) const {
    return read(attribute, std::span(&value, 1), 1);
}

bool Element::read(const char* attribute, Vec3& value) const {
    std::array<double, 3> found{};
    if (!read(attribute, found, 3))
        return false;
    value = {found[0], found[1], found[2]};
    return true;
}

bool Element::read(const char* attribute, int& value) const {
    double found = 0;
    if (!read(attribute, found))
        return false;
    if (found != std::floor(found) || found < std::numeric_limits<int>::min() ||
        found > std::numeric_limits<int>::max())
        refuse(
            fmt::format("expected a whole number of 32 bits in {}, found {}", attribute, numberText(found)));
    value = static_cast<int>(found);
    return true;
}

bool Element::read(const char* attribute, bool& value) const {
    choose(attribute, {"false", "true"}, value);
    return has(attribute);
}

bool Element::read(const char* attribute, std::string_view& value) const {
    if (!node_.attribute(attribute).empty())
        value = text(attribute);
    return has(attribute);
}

std::size_t Element::indexOfWord(const char* attribute, std::span<const std::string_view> words) const {
    const auto found = std::ranges::find(words, trimmed(text(attribute)));
    if (found == words.end())
        refuse(fmt::format("expected {} in {}, found {}", alternatives(words), attribute,
                           inQuotes(text(attribute))));
    return static_cast<std::size_t>(found - words.begin());
}

Diagnostic Element::about(Severity severity, std::string message) const {
    Diagnostic diagnostic = file_->xml->about(node_, severity, std::move(message));
    addIncluders(diagnostic, *file_);
    return diagnostic;
}

void Element::refuse(std::string message) const {
    throw InputError(about(Severity::Error, std::move(message)));
}

void Element::warn(std::string message) const {
    if (file_->files->warned_.emplace(node_, message).second)
        file_->files->diagnostics_.add(about(Severity::Warning, std::move(message)));
}

void Element::warnOfOtherAttributes(std::string_view known) const {
    for (const pugi::xml_attribute attribute : node_.attributes()) {
        std::string_view rest = known;
        std::string_view word = takeWord(rest);
        while (!word.empty() && word != attribute.name())
            word = takeWord(rest);
        if (!word.empty())
            continue;
        NearMiss nearMiss(attribute.name());
        for (rest = known; !rest.empty();)
            nearMiss.offer(takeWord(rest));
        warn("the attribute " + inQuotes(attribute.name()) + " is not known, and is left out" +
             nearMiss.hint());
    }
}

void Element::spend(std::size_t values) const {
    file_->files->values_ += values;
    if (file_->files->values_ > mostValues)
        refuse(fmt::format("this takes the level past the limit of {} values that are made from a model",
                           mostValues));
}

Files::Files(const XmlFile& xml, const ForeignModel& model, Diagnostics& diagnostics)
    : model_(model), diagnostics_(diagnostics), files_{File{this, &xml, "", nullptr, {}}},
      bytes_(model.text.size()) {}

std::string Files::find(const Element& element, const std::string& folder, std::string_view name) const {
    const std::string first = pathFrom(folder, name);
    const std::string second = pathFrom(element.file().folder, name);
    return !model_.exists(first) && model_.exists(second) ? second : first;
}

std::string Files::read(const Element& element, const std::string& path) {
    std::string contents;
    try {
        contents = model_.read(path);
    } catch (const std::system_error& error) {
        element.refuse("cannot read " + jsonQuoted(path) + ": " + error.code().message());
    }
    bytes_ += contents.size();
    if (bytes_ > mostLevelBytes)
        element.refuse(
            fmt::format("this takes the model's files past the limit of {} MiB", mostLevelBytes >> 20));
    return contents;
}

void Files::require(const Element& element, const std::string& path) {
    if (!model_.exists(path))
        static_cast<void>(read(element, path)); // which says why
}

Element Files::open(const Element& element, const std::string& folder) {
    const std::filesystem::path path = find(element, folder, element.required("file"));
    std::string name =
        pathFrom(std::filesystem::path(model_.file).parent_path().generic_string(), path.generic_string());
    std::size_t depth = 0;
    for (const File* at = &element.file(); at != nullptr; at = at->includer, ++depth)
        if (pathFrom("", at->xml->name()) == name)
            element.refuse(jsonQuoted(name) + " would include itself");
    if (depth > deepestIncludes)
        element.refuse(fmt::format("includes are nested deeper than the limit of {}", deepestIncludes));

    const std::string text = read(element, path.generic_string());
    // Models may name each other many times over, and even the smallest takes memory.
    element.spend(1000 + text.size() / 64);
    File& file = files_.emplace_back(
        File{this, nullptr, path.parent_path().generic_string(), &element.file(), element.node()});
    try {
        file.xml = &texts_.emplace_back(text, std::move(name));
    } catch (const InputError& error) {
        Diagnostic diagnostic = error.first();
        addIncluders(diagnostic, file);
        throw InputError(diagnostic);
    }
    return {file, file.xml->root()};
}

void Files::readIncludes(const Element& modelRoot) {
    std::set<std::string> seen;
    readIncludes(modelRoot, modelRoot.file().folder, seen);
}

void Files::readIncludes(const Element& top, const std::string& folder, std::set<std::string>& seen) {
    for (std::vector pending{top.node()}; !pending.empty();) {
        const Element element(top.file(), pending.back());
        pending.pop_back();
        if (element.tag() != "include" || element.node() == top.node()) {
            for (pugi::xml_node child = element.node().last_child(); !child.empty();
                 child = child.previous_sibling())
                pending.push_back(child);
            continue;
        }
        const Element included = open(element, folder);
        if (!seen.insert(included.file().xml->name()).second)
            element.refuse(jsonQuoted(included.file().xml->name()) +
                           " is included already; to make copies, use <replicate>");
        includedRoots_.emplace(element.node(), included);
        readIncludes(included, folder, seen);
    }
}

std::string pathFrom(const std::string& folder, std::string_view name) {
    std::string forward(name);
    std::ranges::replace(forward, '\\', '/');
    return (std::filesystem::path(folder) / forward).lexically_normal().generic_string();
}

} // namespace ferretsim::mjcf
