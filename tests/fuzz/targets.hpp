// Each target hands any bytes to one parser. It returns if they are accepted, throws InputError if they are
// refused, and throws anything else, or crashes, only if the parser is at fault.
#pragma once

#include "level/load.hpp"

#include <stdexcept>
#include <string_view>

namespace ferretsim::fuzz {

/// A level, and perhaps an attachment, which it can name as a.obj, a.stl, a.mat, a.csv or a.json.
void level(std::string_view input);

/// A byte that picks one of the stored levels, and then lines that are each a --set or a --measure.
void paths(std::string_view input);

/// One expression, in which every name is known.
void expression(std::string_view input);

/// The VALUES of a --vary.
void values(std::string_view input);

void materials(std::string_view input);

/// An output, a case file or a measured file, and perhaps an attachment to compare it with.
void csv(std::string_view input);

inline void require(bool holds, std::string_view claim, std::string_view evidence = "") {
    if (!holds)
        throw std::logic_error("it should hold that " + std::string(claim) + '\n' + std::string(evidence));
}

/// Whether `use` ends without an InputError.
bool accepts(const auto& use) {
    try {
        use();
        return true;
    } catch (const InputError&) {
        return false;
    }
}

/// Takes the text up to a separator off the front, and the separator too.
inline std::string_view takeUntil(std::string_view& text, char separator) {
    const std::string_view taken = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(taken.size() + 1, text.size()));
    return taken;
}

/// A form feed comes before an attachment.
inline constexpr char attachmentMark = '\f';

/// Nothing can lie beside this, so a level of this name reads no file by a relative path.
inline constexpr const char* nowhere = "/dev/null/level.json";

/// Checks what is promised of any level that has been accepted.
void useLevel(const Level& level);

} // namespace ferretsim::fuzz
