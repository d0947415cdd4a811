#pragma once

#include "laws/air_load.hpp"
#include "laws/wind.hpp"

namespace ferretsim {

/// One dynamic body, held at a pose in the winds of one moment.
struct Exposure {
    const Model* model = nullptr;
    const Settings* settings = nullptr;
    double time = 0;
    Index body = 0;
    Pose pose; ///< of its inertial frame
    Winds which = Winds::All;

    /// Whether this wind is one of those that count, and is blowing.
    [[nodiscard]] bool counts(const WindSettings& wind) const {
        return wind.from <= time && time < wind.until && (which == Winds::All || wind.wake);
    }

    [[nodiscard]] AirLoad loadAt(const Vec3& velocity, const Vec3& spin, bool withResistance) const;

    /// Whether a default `maxSpeed` limits any of the pushes.
    [[nodiscard]] bool isCappedByDefaultAt(const Vec3& velocity, const Vec3& spin) const;
};

} // namespace ferretsim
