#pragma once

#include "level/load.hpp"
#include "support/catch.hpp"

namespace ferretsim::test {

inline constexpr const char* storedLevel = FERRETSIM_SOURCE_DIR "/tests/level/data/version1.json";
inline constexpr const char* storedShapes = FERRETSIM_SOURCE_DIR "/tests/level/data/shapes.json";

/// What is written, and words from the message that it should get.
using Mistakes = std::vector<std::pair<std::string, std::string>>;

inline std::vector<Assignment> assignmentsOf(const std::vector<std::string>& sets) {
    std::vector<Assignment> assignments;
    assignments.reserve(sets.size());
    for (const std::string& set : sets)
        assignments.push_back(parseAssignment(set));
    return assignments;
}

inline Level levelOf(std::string_view text, const std::vector<std::string>& sets = {},
                     const std::vector<NamedFile>& files = {}) {
    Diagnostics diagnostics;
    return parseLevel(text, "level.json", assignmentsOf(sets), diagnostics, files);
}

inline Level storedWith(const std::vector<std::string>& sets = {}) {
    Diagnostics diagnostics;
    return loadLevel(storedLevel, assignmentsOf(sets), diagnostics);
}

inline Level storedShapesWith(const std::vector<std::string>& sets = {}) {
    Diagnostics diagnostics;
    return loadLevel(storedShapes, assignmentsOf(sets), diagnostics);
}

/// What the user would be told, errors and warnings alike.
inline std::string messagesOf(std::string_view text, const std::vector<std::string>& sets = {},
                              const std::vector<NamedFile>& files = {}) {
    Diagnostics diagnostics;
    try {
        parseLevel(text, "level.json", assignmentsOf(sets), diagnostics, files);
    } catch (const InputError& error) {
        return error.what() + std::string("\n");
    }
    return diagnostics.text();
}

/// Checks that there is exactly one message, and that it holds these words.
inline void checkSays(const std::string& messages, std::string_view words) {
    CAPTURE(messages, words);
    CHECK(messages.find(words) != std::string::npos);
    CHECK(messages.find('\n') == messages.size() - 1);
}

/// A level of one ball with these keys as well.
inline std::string ballWith(std::string_view keys) {
    return R"({"bodies": [{"name": "ball", "shape": "sphere", "radius": 1, )" + std::string(keys) + "}]}";
}

} // namespace ferretsim::test
