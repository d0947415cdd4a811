// What the JSON library does not tell: where a token starts, and what a syntax error likely means.
#pragma once

#include "support/diagnostics.hpp"

#include <string_view>

namespace ferretsim {

/// Turns offsets into places. Offsets must not decrease, so all calls together take one pass.
class LineCounter {
public:
    explicit LineCounter(std::string_view text) : text_(text) {}

    Place placeOf(std::size_t offset);

private:
    std::string_view text_;
    std::size_t offset_ = 0;
    Place place_{1, 1};
};

/// The first offset from `offset` that is not in a blank, comma, colon or comment.
std::size_t nextToken(std::string_view text, std::size_t offset);

struct SyntaxError {
    std::string_view message;  ///< the library's,
    std::string_view lastRead; ///< which may quote this
    std::string_view text;
    std::size_t previousEnd = 0; ///< of the last token that was good
    std::size_t token = 0;       ///< where the next begins,
    std::size_t end = 0;         ///< and how far the library read it
    bool isOutermost = false;    ///< no bracket is open
};

/// The library's message, and what the text itself shows to be the likely mistake.
std::string explainSyntaxError(const SyntaxError& error);

} // namespace ferretsim
