#pragma once

#include <cstdio>
#include <string>

namespace ferretsim {

/// All the bytes of a file. Throws std::system_error, with errc::file_too_large past `mostBytes`.
std::string readFile(const std::string& path, std::size_t mostBytes);
std::string readStream(std::FILE* stream, std::size_t mostBytes);

} // namespace ferretsim
