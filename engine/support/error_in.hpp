#pragma once

#include "support/diagnostics.hpp"

namespace ferretsim {

/// `origin` is a file or a flag.
inline InputError errorIn(const std::string& origin, const std::string& message, Place place = {}) {
    return InputError(Diagnostic{Severity::Error, origin, place, {}, message});
}

} // namespace ferretsim
