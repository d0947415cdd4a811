#pragma once

#include <vector>

namespace ferretsim {

/// Appends the items to `to` and empties `from`, unless they are one vector. Both keep their storage.
template <class T>
void moveAll(std::vector<T>& from, std::vector<T>& to) {
    if (&from == &to)
        return;
    to.insert(to.end(), from.begin(), from.end());
    from.clear();
}

} // namespace ferretsim
