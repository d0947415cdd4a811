// The JSON Schema and the manual's tables of keys, both from the field tables.
#pragma once

#include <string>

namespace ferretsim {

std::string levelSchema();

/// As Markdown.
std::string levelReference();

} // namespace ferretsim
