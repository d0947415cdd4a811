#pragma once

#include <algorithm>
#include <vector>

namespace ferretsim {

template <class T, class... Less>
void sortUniquely(std::vector<T>& values, Less... less) {
    std::sort(values.begin(), values.end(), less...);
    values.erase(std::unique(values.begin(), values.end()), values.end());
}

} // namespace ferretsim
