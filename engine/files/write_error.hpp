#pragma once

#include <stdexcept>
#include <string>
#include <system_error>

namespace ferretsim {

/// Output could not be written, as when the disk is full.
class WriteError : public std::runtime_error {
public:
    WriteError(const std::string& file, const std::string& cause)
        : std::runtime_error("cannot write " + file + ": " + cause) {}
    WriteError(const std::string& file, int errorNumber)
        : WriteError(file, std::generic_category().message(errorNumber)) {}
};

} // namespace ferretsim
