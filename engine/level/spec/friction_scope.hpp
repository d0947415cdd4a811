#pragma once

#include "math/vector.hpp"

#include <cstdint>
#include <optional>

namespace ferretsim {

enum class AnisotropyFrame : std::uint8_t { World, Body };

struct Anisotropy {
    Vec3 axis{1, 0, 0};
    double across = 1; ///< how many times larger grip is across the axis than along it
    AnisotropyFrame frame = AnisotropyFrame::World;
    Vec3 writtenAxis =
        axis; ///< in a run, where `axis` is of unit length: what a change of one component starts from

    bool operator==(const Anisotropy& other) const {
        return axis == other.axis && across == other.across && frame == other.frame;
    }
};

/// Friction as a place or a moment changes it. A key that is not set is left to a wider scope.
struct FrictionScope {
    std::optional<double> scale;
    std::optional<double> rollingScale;
    std::optional<double> pivot;
    std::optional<Anisotropy> anisotropy;

    bool operator==(const FrictionScope&) const = default;
};

} // namespace ferretsim
