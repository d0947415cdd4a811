#pragma once

#include <string_view>

namespace ferretsim::cli {

/// The page that viewer/ builds. It holds the text @DATA@ once, where the JSON goes.
std::string_view pageTemplate();

} // namespace ferretsim::cli
