#pragma once

#include <cstddef>

namespace ferretsim {

/// Starts to bring an object into the cache.
template <class T>
[[gnu::always_inline]] inline void prefetch(const T& object) {
    constexpr std::size_t cacheLine = 64;
    const auto* bytes = reinterpret_cast<const std::byte*>(&object);
#pragma GCC unroll 16
    for (std::size_t offset = 0; offset < sizeof(T); offset += cacheLine)
        __builtin_prefetch(bytes + offset);
    if constexpr (alignof(T) < cacheLine)
        __builtin_prefetch(bytes + sizeof(T) - 1);
    asm volatile(""); // or GCC would drop the calls of a function that does nothing else
}

} // namespace ferretsim
