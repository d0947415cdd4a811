// The loads of joints and contacts at the samples that a page keeps. Each is the greatest since the sample
// before, so that thinning loses no peak.
#pragma once

#include "study/page/scene_data.hpp"

namespace ferretsim::page {

inline constexpr std::size_t floatsOfJoint = 5;

std::string jointFrames(TableReader& rows, std::span<const double> times, const Places& places);

/// For one of that many runs.
std::string contactFrames(TableReader& rows, std::span<const double> times, const Places& places,
                          std::size_t runs, Notes& notes);

} // namespace ferretsim::page
