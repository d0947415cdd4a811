// Keys that belong to the level format, but that this version cannot run yet.
#pragma once

#include "support/text.hpp"

#include <algorithm>
#include <array>

namespace ferretsim {

struct Unsupported {
    std::string_view in; ///< the name of a RecordType
    std::string_view word;
};

inline constexpr auto unsupportedWords = std::to_array<Unsupported>({
    {"level", "sound"},
});

inline bool isUnsupported(std::string_view in, std::string_view word) {
    return std::ranges::any_of(unsupportedWords, [&](const Unsupported& entry) {
        return entry.in == in && equalIgnoringCase(entry.word, word);
    });
}

inline std::string unsupportedMessage(std::string_view word) {
    return inQuotes(word) + " is not supported by this version of ferretsim";
}

} // namespace ferretsim
