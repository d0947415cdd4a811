#pragma once

#include "support/error_in.hpp"
#include "support/text.hpp"

#include <cmath>

namespace ferretsim::cli {

/// A flag's value as a whole number from 1 to `most`, which may be typed as 1e6. Throws InputError.
template <class Whole>
Whole parseCount(const std::string& flag, const std::string& text, Whole most) {
    const double count = parseNumber(text).value_or(0);
    if (count < 1 || count > static_cast<double>(most) || count != std::floor(count))
        throw errorIn(flag + " " + text,
                      "expected a whole number from 1 to the limit of " + std::to_string(most));
    return static_cast<Whole>(count);
}

} // namespace ferretsim::cli
