#pragma once

#include <string>
#include <string_view>

namespace ferretsim::fuzz {

/// The level with a few values changed, removed or taken from the examples. Changes to its bytes would
/// seldom get past the JSON syntax. Throws InputError if it is not JSON.
std::string mutatedLevel(std::string_view text, unsigned seed);

} // namespace ferretsim::fuzz
