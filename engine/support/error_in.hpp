#pragma once

#include "support/diagnostics.hpp"

namespace ferretsim {

/// `origin` is a file or a flag.
inline InputError errorIn(const std::string& origin, const std::string& message, Place place = {}) {
    return InputError(Diagnostic{Severity::Error, origin, place, {}, message});
}

/// Does the action, and puts the origin in front of any InputError.
template <class Action>
decltype(auto) blaming(const std::string& origin, Action action, Place place = {}) {
    try {
        return action();
    } catch (const InputError& error) {
        throw errorIn(origin, error.first().message, place);
    }
}

} // namespace ferretsim
