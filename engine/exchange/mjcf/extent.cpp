#include "exchange/mjcf/extent.hpp"

#include "level/limits.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace ferretsim::mjcf {
namespace {

/// A name is written several times over in the level.
constexpr std::size_t mostTreeBytes = mostLevelBytes / 4;

/// Each is checked before it is multiplied by a count of 31 bits, so none overflows.
struct TreeExtent {
    std::uint64_t elements = 0;
    std::uint64_t bytes = 0; ///< of attributes
    std::size_t depth = 0;

    void add(const TreeExtent& other, const Element& element) {
        elements += other.elements;
        bytes += other.bytes;
        depth = std::max(depth, other.depth);
        if (elements > mostMadeEntries)
            element.refuse(
                fmt::format("this takes the model past the limit of {} bodies, geoms and other elements",
                            mostMadeEntries));
        if (bytes > mostTreeBytes)
            element.refuse(fmt::format("this takes the model past the limit of {} MiB of attributes",
                                       mostTreeBytes >> 20));
    }
};

class TreeMeasurer {
public:
    TreeExtent ofWorld(const Source& source, std::size_t depth) {
        if (const auto known = worlds_.find(&source); known != worlds_.end())
            return known->second;
        TreeExtent all;
        for (const Element& element : source.entries("worldbody"))
            all.add(of(element, source, depth), element);
        return worlds_[&source] = all;
    }

private:
    TreeExtent of(const Element& element, const Source& source, std::size_t depth) {
        TreeExtent within;
        if (element.tag() == "attach")
            within = ofWorld(source.attached(element), depth + 1);
        if (depth + within.depth > deepestXml)
            element.refuse(fmt::format("elements are nested deeper than the limit of {}", deepestXml));
        for (const Element& child : element.children())
            within.add(of(child, source, depth + 1), child);

        const bool isCopied = element.tag() == "replicate";
        const auto copies = static_cast<std::uint64_t>(isCopied ? copiesIn(element) : 1);
        const std::size_t affixBytes =
            element.text("prefix").size() + element.text("sep").size() + (isCopied ? 1 : 0);
        within.add({0, (within.elements + 1) * affixBytes, 0}, element);

        TreeExtent all{1, 0, within.depth + 1};
        for (const pugi::xml_attribute attribute : element.node().attributes())
            all.bytes +=
                std::string_view(attribute.name()).size() + std::string_view(attribute.value()).size();
        // Even a copy of nothing takes time.
        all.add({isCopied ? copies * std::max<std::uint64_t>(within.elements, 1) : within.elements,
                 copies * within.bytes, 0},
                element);
        return all;
    }

    std::map<const Source*, TreeExtent> worlds_;
};

} // namespace

int copiesIn(const Element& replicate) {
    int count = 0;
    if (!replicate.read("count", count) || count < 0)
        replicate.refuse("expected a count of 0 or more");
    return count;
}

void refuseVastTree(const Source& source) {
    TreeMeasurer().ofWorld(source, 0);
}

} // namespace ferretsim::mjcf
