// A joint's coordinates at a pose, and how they change with its bodies' velocities.
#pragma once

#include "dynamics/constraints/joint_rows.hpp"
#include "dynamics/nodes/twist.hpp"
#include "math/elementary.hpp"

#include <numbers>

namespace ferretsim {

template <class T>
struct Frame {
    Vector3<T> position;
    Quaternion<T> rotation;
};

FERRETSIM_INLINE Frame<double> asFrame(const Pose& pose) {
    return {pose.position, pose.rotation};
}

/// A force at that point of a body resists a turn about each principal axis, with these levers.
template <class L>
FERRETSIM_INLINE Vector3<L> distancesFromAxes(const Vector3<L>& point) {
    const Vector3<L> squares = scaled(point, point);
    return {sqrt(squares.y + squares.z), sqrt(squares.x + squares.z), sqrt(squares.x + squares.y)};
}

/// The coordinate changes at linear·(va − vb) + angularA·ωa + angularB·ωb.
template <class L>
struct RowJacobian {
    Vector3<L> linear, angularA, angularB;

    [[nodiscard]] FERRETSIM_INLINE L rate(const Twist<L>& a, const Twist<L>& b) const {
        return dot(linear, a.linear - b.linear) + dot(angularA, a.angular) + dot(angularB, b.angular);
    }
};

/// From each body's centre of mass to a's anchor. Every row is a direction in the motion of a against b
/// there, so a joint's rows have these in common.
template <class L>
struct JointArms {
    Vector3<L> a, b;

    [[nodiscard]] FERRETSIM_INLINE Twist<L> relative(const Twist<L>& ofA, const Twist<L>& ofB) const {
        return {(ofA.linear + cross(ofA.angular, a)) - (ofB.linear + cross(ofB.angular, b)),
                ofA.angular - ofB.angular};
    }
};

template <class L>
class JointGeometry {
public:
    JointGeometry() = default;

    /// The bodies' inertial frames, and the joint's frames in those.
    FERRETSIM_INLINE JointGeometry(const Frame<L>& bodyA, const Frame<L>& bodyB, const Frame<L>& a,
                                   const Frame<L>& b)
        : armA_(rotate(bodyA.rotation, a.position)), armB_(rotate(bodyB.rotation, b.position)),
          offset_((bodyA.position - bodyB.position) + (armA_ - armB_)) {
        const Quaternion<L> rotationB = bodyB.rotation * b.rotation;
        axes_ = axesOf(rotationB);
        turn_ = inverse(rotationB) * (bodyA.rotation * a.rotation);
    }

    /// From a's centre of mass to its anchor.
    [[nodiscard]] const Vector3<L>& armA() const { return armA_; }

    [[nodiscard]] const Vector3<L>& offset() const { return offset_; }
    [[nodiscard]] const Matrix3<L>& axes() const { return axes_; }

    [[nodiscard]] JointArms<L> arms() const { return {armA_, armB_ + offset_}; }

    /// Of one of the first six coordinates. A locked angle is only ever near zero, and a sine is quicker.
    [[nodiscard]] FERRETSIM_INLINE L lockValue(Coordinate coordinate) const {
        if (coordinate < Coordinate::Twist)
            return dot(axes_[static_cast<int>(coordinate)], offset_);
        return coordinate == Coordinate::Twist    ? 2.0 * turn_.x
               : coordinate == Coordinate::SwingY ? -axisOfA().z
                                                  : axisOfA().y;
    }

    /// The last three of those, where the swing is locked. The twist is then about x, and not against it.
    [[nodiscard]] FERRETSIM_INLINE Vector3<L> slightTurn() const {
        const Vector3<L> u = axisOfA();
        return {2.0 * turn_.x * twistSign(), -u.z, u.y};
    }
    [[nodiscard]] FERRETSIM_INLINE L twistSign() const { return select(turn_.w < 0.0, -1.0, 1.0); }

    [[nodiscard]] FERRETSIM_INLINE Vector3<L> lockDirection(Coordinate coordinate) const {
        if (coordinate == Coordinate::Twist)
            return axes_ * Vector3<L>{turn_.w, turn_.z, -turn_.y};
        return axes_[static_cast<int>(coordinate) % 3];
    }

    /// The direction of the twist itself.
    [[nodiscard]] FERRETSIM_INLINE Vector3<L> twistAxis() const {
        const Vector3<L> u = axisOfA();
        const L k = 1.0 / max(1.0 + u.x, 1e-3);
        return axes_ * Vector3<L>{1.0, u.y * k, u.z * k};
    }

    /// A twist is taken to be the nearest to `expectedTwist` that fits the pose.
    [[nodiscard]] FERRETSIM_INLINE L value(RowKind row, L expectedTwist) const {
        const Quaternion<L>& q = turn_;
        if (row.role == Role::Lock)
            return lockValue(row.coordinate);
        switch (row.coordinate) {
        case Coordinate::X:
        case Coordinate::Y:
        case Coordinate::Z:
            return lockValue(row.coordinate);
        case Coordinate::Twist:
            return twist(expectedTwist);
        case Coordinate::SwingY:
        case Coordinate::SwingZ:
            return lockValue(row.coordinate) * swing().overSine;
        case Coordinate::Cone:
            return swing().angle;
        case Coordinate::BoundedTwist:
            return expectedTwist + (twist(expectedTwist) - expectedTwist) * (1.0 - square(1.0 - upright()));
        case Coordinate::TurnX:
        case Coordinate::TurnY:
        case Coordinate::TurnZ: {
            const L sine = max(length(q.vector()), tiny);
            const L scale = select(q.w < 0.0, -2.0, 2.0) * angleOf(sine, abs(q.w)) / sine;
            return q.vector()[turnAxisOf(row)] * scale;
        }
        case Coordinate::Length:
            break;
        }
        return length(offset_);
    }

    /// The coordinate changes at this times the linear or the angular part of the relative motion.
    [[nodiscard]] FERRETSIM_INLINE Vector3<L> direction(RowKind row, L expectedTwist) const {
        if (row.isAngular())
            return turningAxis(row, expectedTwist);
        if (row.coordinate != Coordinate::Length)
            return axes_[static_cast<int>(row.coordinate)];
        const L distance = length(offset_);
        return select(distance > tiny, offset_ * (1.0 / distance), axes_.x);
    }

    [[nodiscard]] FERRETSIM_INLINE RowJacobian<L> jacobian(RowKind row, L expectedTwist) const {
        const Vector3<L> along = direction(row, expectedTwist);
        if (row.isAngular())
            return {{}, along, -along};
        return {along, cross(armA_, along), cross(along, armB_ + offset_)};
    }

    [[nodiscard]] L twist(L expected) const {
        constexpr double turn = 2 * std::numbers::pi;
        const L wrapped = 2.0 * angleOf(turn_.x, turn_.w);
        const L turns =
            laneByLane([](double x) { return std::floor(x); }, (expected - wrapped) * (1 / turn) + 0.5);
        return wrapped + turns * turn;
    }

    /// The cosine and sine of half the twist, both times one factor.
    [[nodiscard]] std::pair<L, L> halfTwist() const { return {turn_.w, turn_.x}; }

    /// What the twist has gained since it had those, if that is less than a turn. This is the quicker to
    /// find.
    [[nodiscard]] FERRETSIM_INLINE L twistSince(const std::pair<L, L>& half) const {
        const auto [cosine, sine] = half;
        return 2.0 * angleOf(turn_.x * cosine - turn_.w * sine, turn_.w * cosine + turn_.x * sine);
    }

private:
    static constexpr double tiny = 1e-12;

    /// The twist begins to fade where the squared cosine of half the swing is this: at 151°.
    static constexpr double fadingSwing = 1.0 / 16;

    static L angleOf(L y, L x) { return laneByLane(portable::atan2, y + 0.0, x + 0.0); }

    static constexpr int turnAxisOf(RowKind row) {
        return static_cast<int>(row.coordinate) - static_cast<int>(Coordinate::TurnX);
    }

    /// t, from 0 at a swing of half a turn to 1 where the fading begins. The twist is weighted by t·(2 − t).
    [[nodiscard]] L upright() const {
        return min((square(turn_.x) + square(turn_.w)) * (1 / fadingSwing), 1.0);
    }

    struct Swing {
        L angle, sine, overSine;
    };

    /// a's x axis, in frame B.
    [[nodiscard]] FERRETSIM_INLINE Vector3<L> axisOfA() const {
        const Quaternion<L>& q = turn_;
        return {1.0 - 2.0 * (q.y * q.y + q.z * q.z), 2.0 * (q.x * q.y + q.w * q.z),
                2.0 * (q.x * q.z - q.w * q.y)};
    }

    [[nodiscard]] Swing swing() const {
        const Vector3<L> u = axisOfA();
        const L sine = max(sqrt(u.y * u.y + u.z * u.z), tiny);
        const L angle = angleOf(sine, u.x);
        return {angle, sine, angle / sine};
    }

    /// With u that axis, u′ = ω×u. The swing vector is f·(−uz, uy) for f = φ/sin φ, and φ′ is the part of
    /// ω along the swing's own axis.
    [[nodiscard]] FERRETSIM_INLINE Vector3<L> turningAxis(RowKind row, L expectedTwist) const {
        if (row.role == Role::Lock)
            return lockDirection(row.coordinate);
        if (row.isWholeTurn())
            return axes_[turnAxisOf(row)];
        if (row.coordinate == Coordinate::Twist)
            return twistAxis();
        const Vector3<L> u = axisOfA();
        if (row.coordinate == Coordinate::BoundedTwist) {
            const L t = upright();
            const L k = (2.0 - t) / max(1.0 + u.x, 2 * fadingSwing);
            L fading = 0.0;
            if (any(t < 1.0))
                fading = (twist(expectedTwist) - expectedTwist) * (1.0 - t) * (1 / fadingSwing);
            return axes_ * Vector3<L>{t * (2.0 - t), u.y * k + u.z * fading, u.z * k - u.y * fading};
        }
        const Swing s = swing();
        const Vector3<L> own = Vector3<L>{0.0, -u.z, u.y} * (1.0 / s.sine);
        if (row.coordinate == Coordinate::Cone)
            return axes_ * own;
        const Vector3<L> stretch = own * (1.0 - s.overSine * u.x);
        return axes_ * (row.coordinate == Coordinate::SwingY
                            ? Vector3<L>{-u.y, u.x, 0.0} * s.overSine + stretch * own.y
                            : Vector3<L>{-u.z, 0.0, u.x} * s.overSine + stretch * own.z);
    }

    Vector3<L> armA_, armB_;
    Vector3<L> offset_; ///< from b's anchor to a's
    Matrix3<L> axes_;   ///< frame B's
    Quaternion<L> turn_;
};

} // namespace ferretsim
