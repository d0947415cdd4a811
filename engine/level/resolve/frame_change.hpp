// Taking values from a prefab's own frame to that of the level which includes it.
#pragma once

#include "level/spec/level.hpp"

#include <stdexcept>

namespace ferretsim {

/// Why something cannot be turned as its include asks.
struct CannotTurn : std::runtime_error {
    using std::runtime_error::runtime_error;
};

class FrameChange {
public:
    FrameChange(const Vec3& position, const RotationSpec& rotation);

    [[nodiscard]] bool turns() const { return turns_; }
    [[nodiscard]] bool moves() const { return turns_ || origin_ != Vec3{}; }
    [[nodiscard]] const Vec3& origin() const { return origin_; }
    [[nodiscard]] const Quat& turn() const { return turn_; }

    /// The prefab's axes. Within rounding of a quarter turn, they are exactly those of the level.
    [[nodiscard]] const Mat3& axes() const { return axes_; }
    [[nodiscard]] bool keepsAxes() const;

    [[nodiscard]] Vec3 vector(const Vec3& v) const { return turns_ ? axes_ * v : v; }
    [[nodiscard]] Vec3 point(const Vec3& p) const { return origin_ + vector(p); }

    /// An angle about the axis of the turn stays an angle.
    [[nodiscard]] RotationSpec rotation(const RotationSpec& rotation) const;

    /// Radians, if the turn is about this axis.
    [[nodiscard]] std::optional<double> angleAbout(const Vec3& axis) const;

    /// Throws CannotTurn if the locked axes would not be the level's.
    [[nodiscard]] AxisLocks locks(const AxisLocks& locks) const;

    /// The corners of a box along the axes, if keepsAxes().
    void turnCorners(Vec3& low, Vec3& high) const;

private:
    Vec3 origin_;
    Quat turn_;
    Mat3 axes_;
    bool turns_;
};

} // namespace ferretsim
