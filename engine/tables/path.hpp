// The syntax of paths, such as bodies["left leg"].velocity[0], zones.rink.min.x or bodies.crate*.mass.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ferretsim {

struct PathStep {
    enum class Kind : std::uint8_t {
        Word,   ///< .text: a key, or a name in which * stands for any text
        Quoted, ///< ["text"]: a literal name
        Number  ///< [2]: a position in a list, from 0
    };

    Kind kind = Kind::Word;
    std::string text;
    std::size_t number = 0;

    [[nodiscard]] bool isPattern() const { return kind == Kind::Word && text.find('*') != std::string::npos; }

    /// Whether it stands for this name. A Number stands for none.
    [[nodiscard]] bool matches(std::string_view name) const;
};

using Path = std::vector<PathStep>;

/// What ends a word of a path.
inline constexpr std::string_view pathWordEnds = ".[]=@()<>";

/// Takes a name off the front of `text`, which starts with its quote: " or '. A backslash before that quote
/// or another backslash is dropped. Empty if the quote is not closed.
std::optional<std::string> takeQuoted(std::string_view& text);

/// Takes a path off the front of `text`. It ends at the text's end or before one of = @ ( ) < >.
/// Blanks around it are dropped. Throws InputError.
Path takePath(std::string_view& text);

/// The whole text as a path. Throws InputError.
Path parsePath(std::string_view text);

/// Each * in the pattern stands for any text, or none. Letter case counts.
bool matchesWildcard(std::string_view pattern, std::string_view name);

/// The path of something that the user named: parent.name, or parent["name"] where that is needed.
std::string pathTo(std::string_view parent, std::string_view name);

} // namespace ferretsim
