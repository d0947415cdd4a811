// The field tables of a joint and of a repeat. For fields.cpp only, which has the others.
#pragma once

#include "level/types/joint_types.hpp"
#include "level/types/list_types.hpp"
#include "level/types/record_type.hpp"

namespace ferretsim {

// clang-format off

inline constexpr GridType gridType;

inline constexpr std::array repeatFields{
    field<&Repeat::count>("count", gridType, "", "Copies in a row, or along each world axis. i, j and k count them.").required(),
    field<&Repeat::step>("step", vectorType, "m", "The offset from one copy to the next."),
    vanishingField("where", expressionType, "Keeps only the copies for which it is true. They keep their numbers."),
};
inline constexpr RecordOf<Repeat> repeatRecord{repeatFields, {.name = "repeat", .title = "a repeat", .hint = R"(; write it as {"count": 5})"}};
inline constexpr Field repeatField = vanishingField("repeat", repeatRecord, "Makes a grid of copies: name_0, name_1, ..., along x first.");

inline constexpr EnumType<JointKind> jointKindWord{jointKindWords};
inline constexpr std::array<std::string_view, 4> motorModeWords{"None", "Velocity", "Position", "Force"};
inline constexpr EnumType<MotorMode> motorModeWord{motorModeWords};
inline constexpr EnumType<JointAxis> jointAxisWord{jointAxisWords};
inline constexpr ArrayType<Limits> limitsType{anyNumber, limitNames};
inline constexpr FreedomType freedomType;

inline constexpr std::array axesFields{
    field<&GenericAxes::x>("x", freedomType, "m", "Travel along the x axis of entityId."),
    field<&GenericAxes::y>("y", freedomType, "m", "Travel along the y axis of entityId."),
    field<&GenericAxes::z>("z", freedomType, "m", "Travel along the z axis of entityId."),
    field<&GenericAxes::rx>("rx", freedomType, "rad", "Turning about the x axis of entityId."),
    field<&GenericAxes::ry>("ry", freedomType, "rad", "Turning about the y axis of entityId."),
    field<&GenericAxes::rz>("rz", freedomType, "rad", "Turning about the z axis of entityId."),
};
inline constexpr RecordOf<GenericAxes> axesRecord{axesFields, {.name = "jointAxes", .title = "a set of joint axes"}};

inline constexpr std::array<std::string_view, 3> regionKindWords{"Whole", "Box", "Nearest"};
inline constexpr EnumType<RegionKind> regionKindWord{regionKindWords};

inline constexpr std::array regionFields{
    field<&RegionSpec::kind>("kind", regionKindWord, "", "All the particles, those in a box, or the one nearest to a point.").byDefault("Whole"),
    field<&RegionSpec::min>("min", vectorType, "m", "Lowest corner of a Box."),
    field<&RegionSpec::max>("max", vectorType, "m", "Highest corner of a Box."),
    field<&RegionSpec::point>("point", vectorType, "m", "The point that a Nearest region is closest to."),
    field<&RegionSpec::world>("world", flagType, "", "Whether min, max and point are in the world's frame instead of the soft body's."),
};
inline constexpr RecordOf<RegionSpec> regionRecord{
    regionFields, {.name = "region", .title = "a region", .hint = R"(; write it as {"kind": "Nearest", "point": [1, 0, 0]})"}};

inline constexpr std::array followsFields{
    field<&FollowsSpec::joint>("joint", referenceType, "", "The joint that it is geared to.").required(),
    field<&FollowsSpec::ratio>("ratio", anyNumber, "", "This joint's position is the ratio times that one's, plus the offset."),
    field<&FollowsSpec::offset>("offset", anyNumber, "m or rad", "This joint's position when that one's is 0.").byDefault("whatever fits the start"),
};
inline constexpr RecordOf<FollowsSpec> followsRecord{
    followsFields, {.name = "follows", .title = "a gear", .hint = R"(; write it as {"joint": "crank", "ratio": -0.5})"}};

inline constexpr std::array jointFields{
    field<&JointSpec::name>("name", nameType, "", "Used in paths and in the output.").byDefault("joint0, joint1, ..."),
    field<&JointSpec::kind>("jointType", jointKindWord, "", "Decides what motion is left, and which keys apply."),
    field<&JointSpec::entityId>("entityId", referenceType, "", "The body, soft body or marker whose motion the joint's position describes.").required(),
    field<&JointSpec::connectedEntityId>("connectedEntityId", referenceType, "", "The body, soft body or marker at the other end.").byDefault("the world"),
    field<&JointSpec::regionSelf>("regionSelf", regionRecord, "", "The particles that it holds, if entityId is a soft body.").byDefault("the whole body"),
    field<&JointSpec::regionOther>("regionOther", regionRecord, "", "The particles that it holds, if the other end is a soft body.").byDefault("the whole body"),
    field<&JointSpec::anchorSelf>("anchorSelf", vectorType, "m", "Where it holds entityId, in that one's frame."),
    field<&JointSpec::anchorOther>("anchorOther", vectorType, "m", "Where it holds the other end, in that one's frame.").byDefault("where anchorSelf starts; the origin for a marker or a Spring"),
    field<&JointSpec::axis>("axis", vectorType, "", "What it turns about or slides along, in the frame of entityId."),
    field<&JointSpec::startPosition>("startPosition", anyNumber, "m or rad", "The position of a Hinge or a Prismatic joint in the poses that it is built from."),
    field<&JointSpec::axes>("axes", axesRecord, "", "What a Generic joint leaves free.").byDefault("all free"),
    field<&JointSpec::limits>("limits", limitsType, "m or rad", "The range of its position, which is a Ball's twist or a Spring's length."),
    field<&JointSpec::limitsDegrees>("limitsDegrees", limitsType, "°", "The limits of a Hinge or a Ball, in degrees."),
    field<&JointSpec::swingLimit>("swingLimit", notNegativeNumber, "rad", "How far a Ball's axis may tilt."),
    field<&JointSpec::swingLimitDegrees>("swingLimitDegrees", notNegativeNumber, "°", "The swing limit, in degrees."),
    field<&JointSpec::stiffness>("stiffness", anyNumber, "N/m or N·m/rad", "Its spring's stiffness. A negative value means 100 on a Spring, and otherwise none."),
    field<&JointSpec::damping>("damping", anyNumber, "N·s/m or N·m·s/rad", "Its damping. A negative value means 10 on a Spring, and otherwise none."),
    field<&JointSpec::restLength>("restLength", anyNumber, "m", "A Spring's relaxed length. A negative value means its length when it is built."),
    field<&JointSpec::restPosition>("restPosition", anyNumber, "m or rad", "The position at which its spring is relaxed."),
    field<&JointSpec::friction>("friction", notNegativeNumber, "N or N·m", "Dry friction against a change of its position."),
    field<&JointSpec::armature>("armature", notNegativeNumber, "kg or kg·m²", "Inertia that moves with its position alone, as a geared rotor does."),
    field<&JointSpec::follows>("follows", followsRecord, "", "Ties its position to that of another joint."),
    field<&JointSpec::motorMode>("motorMode", motorModeWord, "", "Which target its motor follows."),
    field<&JointSpec::motorAxis>("motorAxis", jointAxisWord, "", "The axis of a Generic joint that is driven and reported.").byDefault("the first that is not locked"),
    field<&JointSpec::targetVelocity>("targetVelocity", anyNumber, "m/s or rad/s", "The speed to hold; for a Position motor, the top speed unless 0."),
    field<&JointSpec::targetPosition>("targetPosition", anyNumber, "m or rad", "Where a Position motor goes."),
    field<&JointSpec::targetForce>("targetForce", anyNumber, "N or N·m", "What a Force motor applies."),
    field<&JointSpec::maxForce>("maxForce", notNegativeNumber, "N or N·m", "The most that the motor can give.").byDefault("unlimited"),
    field<&JointSpec::breakForce>("breakForce", anyNumber, "N", "A larger force breaks it for good. A negative value means never."),
    field<&JointSpec::breakTorque>("breakTorque", anyNumber, "N·m", "A larger torque about the anchor breaks it. A negative value means never."),
    field<&JointSpec::collide>("collide", flagType, "", "Whether its two bodies can touch each other.").byDefault("true on a Spring, else false"),
    field<&JointSpec::enabled>("enabled", flagType, "", "If false, it is not built until the timeline enables it."),
    repeatField,
};
inline constexpr std::array jointRemarks{
    Remark{"built", "The state that another engine saved. It has no effect.", true},
    Remark{"problem", "The state that another engine saved. It has no effect."},
};
inline constexpr RecordOf<JointSpec> jointRecord{jointFields, {.name = "joint", .title = "a joint", .remarks = jointRemarks}};
inline constexpr ListOf<JointSpec> jointList{jointRecord, "joints"};

// clang-format on

} // namespace ferretsim
