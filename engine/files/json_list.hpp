#pragma once

#include "level/text/json.hpp"

namespace ferretsim {

/// `toJson` gives the text of an item.
template <class Items, class ToJson>
std::string jsonListOf(const Items& items, const ToJson& toJson) {
    JsonText list('[');
    for (const auto& item : items)
        list.add(toJson(item));
    return list.finish();
}

} // namespace ferretsim
