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

/// Rewords the library's message about the token at `token`; the last good one ended at `previousEnd`.
std::string explainSyntaxError(std::string_view message, std::string_view text, std::size_t previousEnd,
                               std::size_t token);

} // namespace ferretsim
