// The elements of a model, with its includes put in their places.
#pragma once

#include "exchange/translation.hpp"
#include "support/text.hpp"

#include <deque>
#include <map>
#include <set>

namespace ferretsim::mjcf {

class Files;

struct File {
    Files* files = nullptr;
    const XmlFile* xml = nullptr;
    std::string folder;             ///< from that of the outermost file
    const File* includer = nullptr; ///< null for the outermost file
    pugi::xml_node include;         ///< the includer's element that names it
};

/// Whatever reads an attribute leaves the value alone if the attribute is absent or blank, which is how
/// default classes work. All that can fail throws InputError.
class Element {
public:
    Element() = default;
    Element(const File& file, pugi::xml_node node) : file_(&file), node_(node) {}

    [[nodiscard]] const File& file() const { return *file_; }
    [[nodiscard]] pugi::xml_node node() const { return node_; }
    [[nodiscard]] std::string_view tag() const { return node_.name(); }
    [[nodiscard]] std::vector<Element> children() const;
    [[nodiscard]] std::vector<Element> children(std::string_view withTag) const;

    /// In the outermost file: its own, or that of the include which leads to it.
    [[nodiscard]] Place place() const;

    [[nodiscard]] bool has(const char* attribute) const;
    [[nodiscard]] std::string_view text(const char* attribute) const;
    [[nodiscard]] std::string_view required(const char* attribute) const;
    [[nodiscard]] std::vector<double> numbers(const char* attribute) const;

    /// Fills the first `least` or more of the values, and says whether it did.
    bool read(const char* attribute, std::span<double> values, std::size_t least) const;
    bool read(const char* attribute, double& value) const;
    bool read(const char* attribute, Vec3& value) const;
    bool read(const char* attribute, int& value) const;
    bool read(const char* attribute, bool& value) const;
    bool read(const char* attribute, std::string_view& value) const;

    /// The words are in the order of the enumeration.
    template <class Enum>
    void choose(const char* attribute, std::initializer_list<std::string_view> words, Enum& value) const {
        if (has(attribute))
            value = static_cast<Enum>(indexOfWord(attribute, words));
    }

    [[noreturn]] void refuse(std::string message) const;

    /// Once, however many copies are made of the element.
    void warn(std::string message) const;

    /// `known` has a space between each name and the next.
    void warnOfOtherAttributes(std::string_view known) const;

    /// Counts values that are about to be made for it, against the limit for the whole model.
    void spend(std::size_t values) const;

private:
    [[nodiscard]] std::size_t indexOfWord(const char* attribute,
                                          std::span<const std::string_view> words) const;
    [[nodiscard]] Diagnostic about(Severity severity, std::string message) const;

    const File* file_ = nullptr;
    pugi::xml_node node_;
};

/// All that one translation reads. Elements point into it.
class Files {
public:
    Files(const XmlFile& xml, const ForeignModel& model, Diagnostics& diagnostics);

    [[nodiscard]] Element root() { return {files_.front(), files_.front().xml->root()}; }

    /// The root of the file that an <include> or a <model> names.
    Element open(const Element& element, const std::string& folder);

    /// Reads all the files that are included under a model's root. As in MuJoCo, each may be so only once.
    void readIncludes(const Element& modelRoot);

    /// `name` in `folder`, or else beside the element's own file.
    [[nodiscard]] std::string find(const Element& element, const std::string& folder,
                                   std::string_view name) const;
    [[nodiscard]] std::string read(const Element& element, const std::string& path);

    /// For a file that the level is to name, so that a missing one is blamed on its element.
    void require(const Element& element, const std::string& path);

private:
    friend class Element;

    void readIncludes(const Element& top, const std::string& folder, std::set<std::string>& seen);

    const ForeignModel& model_;
    Diagnostics& diagnostics_;
    std::deque<XmlFile> texts_;
    std::deque<File> files_;
    std::map<pugi::xml_node, Element> includedRoots_;
    std::set<std::pair<pugi::xml_node, std::string>> warned_;
    std::size_t bytes_ = 0;
    std::size_t values_ = 0;
};

/// `name` from `folder`, unless it is absolute.
std::string pathFrom(const std::string& folder, std::string_view name);

/// For a name that is not among the keys of a map.
std::string explainUnknown(std::string_view kind, std::string_view name, const auto& known) {
    NearMiss nearMiss(name);
    for (const auto& entry : known)
        nearMiss.offer(entry.first);
    return "no " + std::string(kind) + " is named " + inQuotes(name) + nearMiss.hint();
}

} // namespace ferretsim::mjcf
