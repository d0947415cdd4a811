// How bodies muffle sound, and how long it lingers among them. docs/sound.md has the formulas.
#pragma once

#include "gauges/sound/obstacles.hpp"

namespace ferretsim {

/// dB lost on the straight line between two points, to all bodies but the two that carry them.
double occlusionBetween(const Model& model, const Obstacles& obstacles, const Vec3& from, const Vec3& to,
                        std::array<Index, 2> carriers);

/// dB lost by spreading out from 1 m to this distance.
double spreadingLoss(double distance);

/// s for sound about this point to fall by 60 dB. Zero in the open, and infinite where nothing absorbs.
double reverbTimeAt(const Obstacles& obstacles, const Vec3& point);

} // namespace ferretsim
