#pragma once

#include "state/history.hpp"

#include <algorithm>
#include <span>

namespace ferretsim {

/// Compares what is found now with the parties that were together before; both are sorted by parties. Calls
/// found(items, wereTogether) for each run of items about the same parties, and gone(parties) for those of
/// `before` that have no item.
template <class Item, class Found, class Gone>
void walkTogether(std::span<const Item> items, std::span<const Parties> before, const Found& found,
                  const Gone& gone) {
    auto old = before.begin();
    for (auto first = items.begin(); first != items.end();) {
        const Parties& parties = first->parties;
        const auto last =
            std::find_if(first, items.end(), [&](const Item& item) { return item.parties != parties; });
        for (; old != before.end() && *old < parties; ++old)
            gone(*old);
        const bool wereTogether = old != before.end() && *old == parties;
        old += wereTogether ? 1 : 0;
        found(std::span<const Item>(first, last), wereTogether);
        first = last;
    }
    std::for_each(old, before.end(), gone);
}

} // namespace ferretsim
