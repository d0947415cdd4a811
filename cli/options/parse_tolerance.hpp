#pragma once

#include "support/error_in.hpp"
#include "support/text.hpp"

namespace ferretsim::cli {

/// Throws InputError, which blames the flag.
inline double parseTolerance(const std::string& flag, const std::string& text) {
    const std::optional<double> value = parseNumber(text);
    if (!value || *value < 0)
        throw errorIn(flag, "expected a number of 0 or more, not " + inQuotes(text));
    return *value;
}

} // namespace ferretsim::cli
