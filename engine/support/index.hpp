#pragma once

#include <cstdint>
#include <iterator>
#include <limits>

namespace ferretsim {

/// A position in one of the flat arrays. Objects refer to each other by index, never by pointer, so
/// that a copy of the arrays is a copy of the world.
using Index = std::uint32_t;

inline constexpr Index noIndex = std::numeric_limits<Index>::max();

template <class Container>
constexpr Index countOf(const Container& container) {
    return static_cast<Index>(std::size(container));
}

} // namespace ferretsim
