// Reading the files that a level names.
#pragma once

#include "level/spec/level.hpp"

#include <system_error>

namespace ferretsim {

/// Where it lies, and so its name in messages.
std::string pathOfNamedFile(const Level& level, const std::string& name);

/// From `given` if it is there, and else from the disk. Throws std::system_error.
std::string readNamedFile(const Level& level, const std::string& name, const std::vector<NamedFile>& given);

/// Why a level or one of its files could not be read.
std::string causeOf(const std::error_code& code);

/// The whole message for a failure of readNamedFile.
std::string explainUnreadable(const Level& level, const std::string& name, const std::error_code& code);

} // namespace ferretsim
