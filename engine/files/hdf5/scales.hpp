// Dimension scales, which name a dataset's axes and give their coordinates.
#pragma once

#include "files/hdf5/handle.hpp"

namespace ferretsim::hdf5 {

void makeScale(const Handle& dataset, const std::string& name);

void attachScale(const Handle& dataset, std::size_t axis, const Handle& scale);

/// Attaches the scales to the first axes of each dataset. None of either may have been attached before.
/// attachScale would rewrite a scale's whole list of datasets for each one.
void attachScales(std::span<const Handle* const> datasets, std::span<const Handle* const> scales);

} // namespace ferretsim::hdf5
