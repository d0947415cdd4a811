#include "level/resolve/frame_change.hpp"

#include "math/elementary.hpp"

#include <cmath>
#include <numbers>

namespace ferretsim {
namespace {

/// Of a direction cosine. A quaternion typed to seven digits comes this near to a quarter turn.
constexpr double negligibleCosine = 2e-7;

Vec3 snapped(Vec3 axis) {
    for (int i = 0; i < 3; ++i)
        if (abs(axis[i]) < negligibleCosine)
            axis[i] = 0;
    return normalized(axis);
}

} // namespace

FrameChange::FrameChange(const Vec3& position, const RotationSpec& rotation)
    : origin_(position), turn_(rotation == RotationSpec{} ? Quat{} : rotationOf(rotation)),
      axes_(axesOf(turn_)), turns_(turn_.vector() != Vec3{}) {
    if (turns_)
        axes_ = {snapped(axes_.x), snapped(axes_.y), snapped(axes_.z)};
}

bool FrameChange::keepsAxes() const {
    return largest(abs(axes_.x)) == 1 && largest(abs(axes_.y)) == 1 && largest(abs(axes_.z)) == 1;
}

std::optional<double> FrameChange::angleAbout(const Vec3& axis) const {
    if (axis == Vec3{} || largest(abs(cross(unitVector(axis), turn_.vector()))) > negligibleCosine)
        return std::nullopt;
    return 2 * portable::atan2(dot(unitVector(axis), turn_.vector()), turn_.w);
}

RotationSpec FrameChange::rotation(const RotationSpec& rotation) const {
    using Form = RotationSpec::Form;
    const bool isVoid =
        rotation.vector == Vec3{} && (rotation.form != Form::Quaternion || rotation.scalar == 0);
    if (!turns_ || isVoid) // the checks report the second
        return rotation;
    if (const auto angle = rotation.form != Form::Quaternion ? angleAbout(rotation.vector) : std::nullopt)
        return {rotation.vector,
                rotation.scalar + *angle * (rotation.form == Form::Degrees ? 180 / std::numbers::pi : 1),
                rotation.form};
    const Quat both = turn_ * rotationOf(rotation);
    return {both.vector(), both.w};
}

AxisLocks FrameChange::locks(const AxisLocks& locks) const {
    AxisLocks locked{};
    AxisLocks free{};
    for (int from = 0; from < 3; ++from)
        for (int to = 0; to < 3; ++to)
            if (axes_[from][to] != 0)
                (locks.at(from) ? locked : free).at(to) = true;
    for (int axis = 0; axis < 3; ++axis)
        if (locked.at(axis) && free.at(axis))
            throw CannotTurn("its locks are along the world's axes, and would be turned off them; hold it "
                             "with a joint instead");
    return locked;
}

void FrameChange::turnCorners(Vec3& low, Vec3& high) const {
    const Vec3 a = point(low);
    const Vec3 b = point(high);
    const Vec3 ahead = vector({1, 1, 1});
    for (int axis = 0; axis < 3; ++axis) {
        low[axis] = ahead[axis] > 0 ? a[axis] : b[axis];
        high[axis] = ahead[axis] > 0 ? b[axis] : a[axis];
    }
}

} // namespace ferretsim
