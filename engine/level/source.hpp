#pragma once

#include "support/diagnostics.hpp"

#include <string_view>
#include <vector>

namespace ferretsim {

/// Where an object and each of its keys were given. A place on line 0 is not in the file: its column
/// counts into Level::overrides, from 1.
struct Source {
    struct Key {
        const char* name; ///< as its field table spells it
        Place place;
    };

    Place place;
    std::vector<Key> keys;

    /// Null if the key was not given.
    [[nodiscard]] const Place* find(std::string_view key) const {
        for (const Key& given : keys)
            if (given.name == key)
                return &given.place;
        return nullptr;
    }

    /// The key's place, or else the object's.
    [[nodiscard]] Place of(std::string_view key) const {
        const Place* found = find(key);
        return found != nullptr ? *found : place;
    }
};

/// " on line 12", or nothing for a place that is not in the file.
inline std::string onLine(Place place) {
    return place.line == 0 ? ""
                           : " on line " + std::to_string(place.line) +
                                 (place.inclusion > 0 ? " of an included level" : "");
}

} // namespace ferretsim
