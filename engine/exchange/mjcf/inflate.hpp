// Undoing the compression of a PNG picture, by RFC 1950 and 1951. It spares the library a dependency on zlib.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace ferretsim::mjcf {

/// Throws MeshFault unless the stream comes to exactly `size` bytes.
std::vector<std::uint8_t> inflate(std::string_view stream, std::size_t size);

} // namespace ferretsim::mjcf
