// Every kind of joint is a list of rows. A row is one coordinate of the relative pose, in one role.
#pragma once

#include "state/state.hpp"

namespace ferretsim {

/// Of frame A as seen from frame B. Its rotation is a twist about x followed by a swing of that axis.
enum class Coordinate : std::uint8_t {
    X,
    Y,
    Z,
    Twist,
    SwingY, ///< the swing as a rotation vector
    SwingZ,
    Cone, ///< the swing's angle
    /// The twist for a limit, where the axis may swing. A half-turn swing has no twist, so towards there this
    /// fades to the middle of its range.
    BoundedTwist,
    /// The whole rotation as a vector, for springs where the swing may be anything. Their rates are taken to
    /// be the angular velocity's, which gives the same power.
    TurnX,
    TurnY,
    TurnZ,
    Length ///< the distance between the anchors
};

enum class Role : std::uint8_t {
    Lock,   ///< holds it at zero
    Limit,  ///< keeps it from `low` to `high`
    Spring, ///< pulls it to `low`, with the joint's stiffness and damping
    Motor,
    Friction, ///< holds it still, with a bounded force
    Armature, ///< resists a change of its rate
    Gear      ///< see gears.hpp
};

struct RowKind {
    Coordinate coordinate = Coordinate::X;
    Role role = Role::Lock;

    [[nodiscard]] constexpr bool isAngular() const {
        return coordinate >= Coordinate::Twist && coordinate <= Coordinate::TurnZ;
    }

    /// Whether the axis of its torque depends on how the joint has swung.
    [[nodiscard]] constexpr bool followsSwing() const {
        return coordinate > Coordinate::Twist && isAngular();
    }

    [[nodiscard]] constexpr bool isWholeTurn() const {
        return coordinate >= Coordinate::TurnX && isAngular();
    }

    /// For JointState::rowCodes. It is never 0.
    [[nodiscard]] constexpr std::uint8_t code() const {
        return static_cast<std::uint8_t>(1 + 8 * static_cast<int>(coordinate) + static_cast<int>(role));
    }
    static constexpr RowKind of(std::uint8_t code) {
        return {static_cast<Coordinate>((code - 1) / 8), static_cast<Role>((code - 1) % 8)};
    }
    /// Its place in JointState::forces. A coordinate has a lock or a limit, never both.
    [[nodiscard]] constexpr int forceIndex() const {
        if (role > Role::Motor) // only a joint's position has these
            return 24 + static_cast<int>(role) - static_cast<int>(Role::Friction);
        constexpr std::array places{0, 1, 2, 3, 4, 5, 6, 3, 3, 4, 5, 7};
        return 3 * places[static_cast<int>(coordinate)] +
               (role == Role::Lock ? 0 : static_cast<int>(role) - 1);
    }
};

/// The place in JointState::forces of the lock of one of the first six coordinates.
constexpr int lockForceIndex(int coordinate) {
    return RowKind{static_cast<Coordinate>(coordinate), Role::Lock}.forceIndex();
}

/// The order of a joint's locks and limits. A ball locks the first three, and a hinge the first five.
inline constexpr std::array rowOrder{Coordinate::X,      Coordinate::Y,      Coordinate::Z,
                                     Coordinate::SwingY, Coordinate::SwingZ, Coordinate::Twist};

struct JointRow { // NOLINT(*-member-init): clearing the unused ones would cost more than filling the rest
    RowKind kind;
    double low;
    double high;

    /// The twist that the row's own is the nearest to, given the joint's.
    [[nodiscard]] double expectedTwist(double twist) const {
        return kind.coordinate == Coordinate::BoundedTwist ? (low + high) / 2 : twist;
    }
};

/// A joint as it is set up at present. A motor's row comes last.
struct JointRows { // NOLINT(*-member-init): `rows` is filled as far as `count`
    static constexpr int capacity = 16;

    Pose frameA; ///< those of its state, with a Generic joint's axes renamed so that it turns most about x
    Pose frameB;
    Coordinate position = Coordinate::Twist; ///< what the joint reports, and its motor drives
    int count = 0;
    std::array<JointRow, capacity> rows;
};

JointRows rowsOf(const Model& model, const State& state, Index joint);

using RowCodes = std::array<std::uint8_t, JointRows::capacity>;

/// The kinds of those rows alone, which the state remembers.
const RowCodes& rowCodesOf(const Model& model, State& state, Index joint);

/// An island's joints lie far apart in memory, so it pays to ask for one well before its rows.
void prefetchJoint(const State& state, Index joint);

} // namespace ferretsim
