// The part of a soft body that one end of a joint holds.
#pragma once

#include "level/source.hpp"
#include "math/vector.hpp"
#include "support/index.hpp"

#include <optional>

namespace ferretsim {

struct SoftBodySpec;

enum class RegionKind : std::uint8_t { Whole, Box, Nearest };

struct RegionSpec {
    Source source;
    std::optional<RegionKind> kind; ///< Whole if it is not given
    std::optional<Vec3> min;
    std::optional<Vec3> max;
    std::optional<Vec3> point;
    bool world = false;
};

/// What a region comes to.
struct HeldParticles {
    std::vector<Index> numbers; ///< rising
    Vec3 centre;                ///< their centre of mass, in the soft body's frame
};

/// Nothing if it is the Whole body, or if it or the body has a mistake, which the checks report.
/// The work goes with the size of the region and not of the body.
std::optional<HeldParticles> particlesIn(const RegionSpec& region, const SoftBodySpec& body);

} // namespace ferretsim
