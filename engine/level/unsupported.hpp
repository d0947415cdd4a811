// Keys and words that belong to the level format, but that this version cannot run yet.
#pragma once

#include "support/text.hpp"

#include <algorithm>
#include <array>

namespace ferretsim {

struct Unsupported {
    std::string_view in; ///< the name of a RecordType or a WordType
    std::string_view word;
};

inline constexpr auto unsupportedWords = std::to_array<Unsupported>({
    {"level", "markers"},        {"level", "softBodies"},  {"level", "wind"},
    {"level", "joints"},         {"level", "sound"},       {"level", "timeline"},
    {"level", "expect"},         {"level", "golden"},      {"body", "shapes"},
    {"body", "surfaceVelocity"}, {"body", "sensor"},       {"body", "enabled"},
    {"body", "asleep"},          {"shape", "length"},      {"shape", "points"},
    {"shape", "file"},           {"shape", "scale"},       {"shape", "vertices"},
    {"shape", "triangles"},      {"shape", "heights"},     {"shape", "spacing"},
    {"bodyType", "kinematic"},   {"shapeType", "capsule"}, {"shapeType", "cylinder"},
    {"shapeType", "hull"},       {"shapeType", "mesh"},    {"shapeType", "heightfield"},
    {"shapeType", "terrain"},
});

inline bool isUnsupported(std::string_view in, std::string_view word) {
    return std::ranges::any_of(unsupportedWords, [&](const Unsupported& entry) {
        // A shape's dimensions may stand on its body.
        return (entry.in == in || (entry.in == "shape" && in == "body")) &&
               equalIgnoringCase(entry.word, word);
    });
}

inline std::string unsupportedMessage(std::string_view word) {
    return inQuotes(word) + " is not supported by this version of ferretsim";
}

} // namespace ferretsim
