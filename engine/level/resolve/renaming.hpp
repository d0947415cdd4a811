// Giving what an included level names the names that it has in the including one.
#pragma once

#include "level/spec/level.hpp"

#include <functional>

namespace ferretsim {

/// Entries without a name are named after their place in their list.
void giveDefaultNames(Level& level);

/// "body" for "bodies", and so on.
std::string defaultName(std::string_view list, std::size_t position);

/// Each name gains the prefix, and all that refers to it follows. Parameters become their values.
void renamePrefab(Level& prefab, const std::string& prefix);

/// Names stay, but for default ones that the including level has too. Parameters stay where it has the same.
void renameBase(Level& base, const Level& includer);

} // namespace ferretsim
