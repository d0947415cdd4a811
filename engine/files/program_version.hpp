#pragma once

#include <string_view>

namespace ferretsim {

std::string_view programVersion();

} // namespace ferretsim
