#include "dynamics/constraints/joint_rows.hpp"

#include "support/prefetch.hpp"

#include <algorithm>
#include <numbers>

namespace ferretsim {
namespace {

constexpr Travel locked{0, 0};
constexpr Travel unlimited{};

using Travels = std::array<const Travel*, 6>;

bool isLocked(const Travel& travel) {
    return travel.low == 0 && travel.high == 0;
}

bool isFree(const Travel& travel) {
    return travel.low == -infinity && travel.high == infinity;
}

/// Twist may go round and round, but a swing ends at half a turn. So the twist is the one axis that differs
/// from the other two in being free, or else in being locked, or else the one that a motor drives.
int twistAxisOf(const Joint& joint, const JointSettings& settings) {
    for (const auto test : {isFree, isLocked}) {
        const auto about = [&](int axis) { return test(settings.axes[3 + axis % 3]); };
        for (int axis = 0; axis < 3; ++axis)
            if (about(axis) != about(axis + 1) && about(axis) != about(axis + 2))
                return axis;
    }
    return joint.motorAxis >= 3 ? joint.motorAxis - 3 : 0;
}

/// The travel of each of the first six coordinates.
Travels travelOf(const Joint& joint, const JointSettings& settings, JointRows& result) {
    Travels travel{&locked, &locked, &locked, &locked, &locked, &locked};
    switch (joint.kind) {
    case JointKind::Fixed:
        break;
    case JointKind::Ball:
        travel[4] = travel[5] = &unlimited;
        [[fallthrough]];
    case JointKind::Hinge:
        travel[3] = &settings.limits;
        break;
    case JointKind::Prismatic:
        travel[0] = &settings.limits;
        result.position = Coordinate::X;
        break;
    case JointKind::Spring:
        travel.fill(&unlimited);
        result.position = Coordinate::Length;
        break;
    case JointKind::Generic: {
        const int shift = twistAxisOf(joint, settings);
        for (int i = 0; i < 6; ++i)
            travel[i] = &settings.axes[i / 3 * 3 + (i + shift) % 3];
        constexpr Quat xToY{0.5, 0.5, 0.5, 0.5};
        for (int i = 0; i < shift; ++i) {
            result.frameA.rotation = result.frameA.rotation * xToY;
            result.frameB.rotation = result.frameB.rotation * xToY;
        }
        result.position =
            static_cast<Coordinate>(joint.motorAxis / 3 * 3 + (joint.motorAxis + 3 - shift) % 3);
    }
    }
    return travel;
}

/// One for each coordinate that can move.
void addSprings(const Travels& travel, bool hasNoCone, double restPosition, JointRows& rows) {
    const bool swingsOver = isFree(*travel[4]) && isFree(*travel[5]) && hasNoCone;
    const int firstTurn = static_cast<int>(swingsOver ? Coordinate::TurnX : Coordinate::Twist);
    for (int i = 0; i < 6; ++i)
        if (travel[i]->low < travel[i]->high)
            rows.rows[rows.count++] = {{static_cast<Coordinate>(i < 3 ? i : firstTurn + i - 3), Role::Spring},
                                       i == static_cast<int>(rows.position) ? restPosition : 0,
                                       0};
}

} // namespace

void prefetchJoint(const State& state, Index joint) {
    prefetch(state.joints[joint]);
    prefetch(state.settings.joints[joint]);
}

JointRows rowsOf(const Model& model, const State& state, Index joint) {
    const JointSettings& settings = state.settings.joints[joint];
    const JointKind kind = model.joints[joint].kind;
    JointRows result;
    result.frameA = state.joints[joint].frameA;
    result.frameB = state.joints[joint].frameB;
    const Travels travel = travelOf(model.joints[joint], settings, result);
    const auto add = [&](Coordinate coordinate, Role role, double low = 0, double high = 0) {
        result.rows[result.count++] = {{coordinate, role}, low, high};
    };
    const auto limit = [&](Coordinate coordinate, const Travel& range) {
        if (range.low > -infinity || range.high < infinity)
            add(coordinate, Role::Limit, range.low, range.high);
    };

    // A swing lock takes the other swing to be zero as well. One that stands alone is a limit.
    const bool swings = !isLocked(*travel[4]) || !isLocked(*travel[5]);
    for (const Coordinate coordinate : rowOrder) {
        const Travel& range = *travel[static_cast<int>(coordinate)];
        if (isLocked(range) && (coordinate <= Coordinate::Twist || !swings))
            add(coordinate, Role::Lock);
        else if (coordinate == Coordinate::Twist && swings && range.high - range.low < 2 * std::numbers::pi)
            limit(Coordinate::BoundedTwist, range);
        else
            limit(coordinate, range);
    }
    if (kind == JointKind::Ball)
        limit(Coordinate::Cone, {-infinity, settings.swingLimit});
    if (kind == JointKind::Spring)
        limit(Coordinate::Length, settings.limits);

    const bool driven = settings.motorMode != MotorMode::None && kind != JointKind::Fixed;
    const bool sprung = settings.stiffness > 0 || settings.damping > 0;
    if (sprung && kind == JointKind::Spring && settings.motorMode != MotorMode::Position)
        add(Coordinate::Length, Role::Spring, state.joints[joint].restLength);
    if (sprung && kind != JointKind::Spring && (!driven || settings.motorMode == MotorMode::Force))
        addSprings(travel, kind != JointKind::Ball || settings.swingLimit >= std::numbers::pi,
                   settings.restPosition, result);
    for (const auto& [role, isNeeded] : {std::pair{Role::Friction, settings.friction > 0},
                                         {Role::Armature, settings.armature > 0},
                                         {Role::Gear, model.joints[joint].isGeared},
                                         {Role::Motor, driven}})
        if (isNeeded)
            add(result.position, role);
    return result;
}

const RowCodes& rowCodesOf(const Model& model, State& state, Index joint) {
    RowCodes& codes = state.joints[joint].rowCodes;
    if (codes.front() == 0) {
        const JointRows rows = rowsOf(model, state, joint);
        for (int row = 0; row < rows.count; ++row)
            codes[row] = rows.rows[row].kind.code();
    }
    return codes;
}

} // namespace ferretsim
