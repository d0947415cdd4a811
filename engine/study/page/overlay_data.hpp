#pragma once

#include "study/page/page.hpp"

namespace ferretsim::page {

/// How the motions of two runs differ at the times and for the bodies that both have, and how their levels
/// do.
std::string overlayData(const PageInput& a, const PageInput& b);

} // namespace ferretsim::page
