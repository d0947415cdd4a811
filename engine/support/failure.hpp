#pragma once

#include <exception>
#include <new>

namespace ferretsim {

/// For a message. The standard library's own words for a failed allocation mean nothing to a user.
inline const char* causeOf(const std::exception& error) {
    return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "out of memory" : error.what();
}

} // namespace ferretsim
