#pragma once

#include <string>
#include <string_view>

namespace ferretsim {

/// Throws InputError if a level's lists are too long for it to be within the limits. It only counts, where
/// reading such a level would take gigabytes. Faults of syntax are left to parseJson.
void refuseOverlongLists(std::string_view text, const std::string& file);

} // namespace ferretsim
