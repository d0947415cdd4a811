// The field tables. The reader, the writer, paths, the schema and the manual's reference all come from
// them, so a new key is a member in level.hpp and a line here. Rules that involve more than one value
// are in the check_*.cpp files.
#include "level/keys/fields.hpp"

#include "level/keys/joint_fields.hpp"
#include "level/spec/include_spec.hpp"
#include "level/types/body_types.hpp"
#include "level/types/fluid_types.hpp"
#include "level/types/golden_types.hpp"
#include "level/types/map_type.hpp"
#include "level/types/material_types.hpp"
#include "level/types/shape_types.hpp"
#include "level/types/soft_types.hpp"
#include "level/types/timeline_types.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

template <class... Words>
constexpr auto words(Words... word) {
    return std::array<std::string_view, sizeof...(Words)>{word...};
}

// A table reads best with each key on one line.
// clang-format off

// Friction

constexpr auto frameWords = words("world", "body");
constexpr EnumType<AnisotropyFrame> frameWord{frameWords};

constexpr std::array anisotropyFields{
    field<&Anisotropy::axis>("axis", vectorType, "", "The direction that keeps the plain friction.").required(),
    field<&Anisotropy::across>("across", positiveNumber, "", "Factor on friction at right angles to the axis.").required(),
    field<&Anisotropy::frame>("frame", frameWord, "", "With body, the axis turns with the body that has this scope."),
};
constexpr RecordOf<Anisotropy> anisotropyRecord{anisotropyFields, {.name = "anisotropy", .title = "an anisotropy"}};

constexpr std::array scopeFields{
    field<&FrictionScope::scale>("scale", notNegativeNumber, "", "Factor on static and kinetic friction.").byDefault("1"),
    field<&FrictionScope::rollingScale>("rollingScale", notNegativeNumber, "", "Factor on rolling friction.").byDefault("1"),
    field<&FrictionScope::pivot>("pivot", notNegativeNumber, "", "Pivot friction to use here.").byDefault("the pair's"),
    field<&FrictionScope::anisotropy>("anisotropy", anisotropyRecord, "", "Makes grip depend on direction."),
};
constexpr RecordOf<FrictionScope> scopeRecord{
    scopeFields,
    {.name = "frictionScope",
     .title = "a friction scope",
     .hint = R"(; a coefficient goes in a material, as "material": {"friction": 0.3}, and a factor on it in )"
             R"(friction.scale, as "friction": {"scale": 0.5})"}};

// Materials

template <std::size_t Row>
constexpr ClampedNumber clampedNumber{materialRanges[Row]};

/// A line for the number that materialRanges has under this member.
template <auto Member>
constexpr Field clamped(std::string_view byDefault, std::string_view unit, std::string_view help) {
    constexpr auto row = std::ranges::find(materialRanges, Member, &MaterialRange::written) - materialRanges.begin();
    return field<Member>(materialRanges[row].key, clampedNumber<row>, unit, help).byDefault(byDefault);
}

constexpr PhysicalPropertiesType physicalPropertiesType;

constexpr std::array materialFields{
    field<&MaterialSpec::physicalProperties>("physicalProperties", physicalPropertiesType, "", "Starting values in Roblox's form, with density in 1000 kg/m³."),
    clamped<&MaterialSpec::density>("1000", "kg/m³", "Gives a body its mass."),
    clamped<&MaterialSpec::friction>("0.6", "", "Coefficient of static friction."),
    clamped<&MaterialSpec::kineticFriction>("0.8 × friction", "", "Coefficient of friction while sliding."),
    clamped<&MaterialSpec::restitution>("0", "", "Speed after an impact over speed before.").alsoCalled("elasticity"),
    clamped<&MaterialSpec::frictionWeight>("1", "", "The weight of its friction in a pair's mean."),
    clamped<&MaterialSpec::restitutionWeight>("1", "", "The weight of its restitution in a pair's mean.").alsoCalled("elasticityWeight"),
    clamped<&MaterialSpec::rollingFriction>("0", "", "Torque against rolling, over radius × normal force."),
    clamped<&MaterialSpec::pivotFriction>("0", "", "Torque against spinning on the spot, over radius × normal force."),
    clamped<&MaterialSpec::softness>("1", "", "How fast an overlap is undone; 1 is fastest."),
    clamped<&MaterialSpec::acousticAbsorption>("0.3", "", "The share of sound that it absorbs."),
    field<&MaterialSpec::contactStiffness>("contactStiffness", positiveNumber, "N/m", "Makes its contacts give like a spring.").byDefault("rigid"),
    field<&MaterialSpec::contactDamping>("contactDamping", notNegativeNumber, "N·s/m", "The damping of a contact that gives.").byDefault("0"),
};
constexpr RecordOf<MaterialSpec> materialRecord{
    materialFields,
    {.name = "material", .title = "a material", .hint = R"(; Roblox's values go under "physicalProperties")"}};
constexpr MaterialChoiceType materialChoiceType{materialRecord};
constexpr MaterialMapType materialMapType{materialRecord};

constexpr auto pairEnds = words("a", "b");
constexpr ArrayType<std::array<std::string, 2>> twoNames{nameType, pairEnds};

constexpr std::array pairFields{
    field<&PairSpec::between>("between", twoNames, "", "The two materials, in either order.").required(),
    field<&PairSpec::friction>("friction", notNegativeNumber, "", "Coefficient of static friction."),
    field<&PairSpec::kineticFriction>("kineticFriction", notNegativeNumber, "", "Coefficient of friction while sliding.").byDefault("0.8 × friction, if given"),
    field<&PairSpec::restitution>("restitution", notNegativeNumber, "", "Speed after an impact over speed before. Above 1, each impact adds energy.").alsoCalled("elasticity"),
    field<&PairSpec::rollingFriction>("rollingFriction", notNegativeNumber, "", "Coefficient of rolling friction."),
    field<&PairSpec::pivotFriction>("pivotFriction", notNegativeNumber, "", "Coefficient of pivot friction."),
    field<&PairSpec::softness>("softness", fractionNumber, "", "How fast an overlap is undone; 1 is fastest."),
    field<&PairSpec::contactStiffness>("contactStiffness", positiveNumber, "N/m", "Makes their contacts give like a spring."),
    field<&PairSpec::contactDamping>("contactDamping", notNegativeNumber, "N·s/m", "The damping of a contact that gives."),
};
constexpr RecordOf<PairSpec> pairRecord{pairFields, {.name = "materialPair", .title = "a material pair"}};
constexpr ListOf<PairSpec> pairList{pairRecord, "material pairs"};

constexpr auto ruleWords = words("weighted", "geometric", "min", "max", "multiply", "body");
constexpr EnumType<CombineRule> ruleWord{ruleWords};

constexpr std::array combineFields{
    field<&CombineRules::friction>("friction", ruleWord, "", "The rule for static and kinetic friction."),
    field<&CombineRules::restitution>("restitution", ruleWord, "", "The rule for restitution.").alsoCalled("elasticity"),
};
constexpr CombineRecord combineRecord{combineFields, {.name = "combine", .title = "a pair of rules"}, ruleWord};

// Shapes and poses

constexpr std::array turnFields{
    field<&AxisAndAngle::axis>("axis", vectorType, "", "The direction to turn about, of any length but zero.").required(),
    field<&AxisAndAngle::degrees>("degrees", anyNumber, "", "The angle, by the right-hand rule."),
    field<&AxisAndAngle::radians>("radians", anyNumber, "", "The angle, in place of degrees."),
};
constexpr RecordOf<AxisAndAngle> turnRecord{turnFields, {.name = "axisAndAngle", .title = "a turn about an axis"}};
constexpr RotationType rotationType{turnRecord};

constexpr auto shapeWords = words("sphere", "box", "plane", "capsule", "cylinder", "hull", "mesh", "lathe", "heightfield", "terrain");
constexpr ShapeWord shapeWord{shapeWords};
constexpr ArrayType<Vec3> sizeType{positiveNumber, axisNames};
constexpr NormalType normalType;
constexpr ScaleType scaleType;
constexpr SpacingType spacingType;
constexpr RowsType pointsType{"a list of points [x, y, z]", 3};
constexpr RowsType trianglesType{"a list of triangles [i, j, k]", 3};
constexpr RowsType profileType{"a list of points [radius, y]", 2};
constexpr RowsType heightsType{"a list of rows of numbers", RowsType::anyWidth};

/// On a shape itself, or, given the member that holds the shape, on its owner. A zone has only these.
template <auto... Owner>
constexpr std::array simpleDimensionFields{
    field<Owner..., &ShapeSpec::radius>("radius", positiveNumber, "m", "The radius of a sphere, capsule or cylinder."),
    field<Owner..., &ShapeSpec::size>("size", sizeType, "m", "A box's edges, end to end."),
};

template <auto... Owner>
constexpr std::array dimensionFields = simpleDimensionFields<Owner...> + std::array{
    field<Owner..., &ShapeSpec::length>("length", positiveNumber, "m", "The length along Y of a cylinder, or of a capsule without its caps."),
    field<Owner..., &ShapeSpec::normal>("normal", normalType, "", "Points out of a plane's solid side.").byDefault("[0, 1, 0]"),
    field<Owner..., &ShapeSpec::offset>("offset", anyNumber, "m", "A plane is solid where normal·p ≤ offset.").byDefault("0"),
    field<Owner..., &ShapeSpec::points>("points", pointsType, "m", "A hull is the smallest convex solid that holds them."),
    field<Owner..., &ShapeSpec::vertices>("vertices", pointsType, "m", "The corners of a mesh's triangles."),
    field<Owner..., &ShapeSpec::triangles>("triangles", trianglesType, "", "Indices into vertices, from 0."),
    field<Owner..., &ShapeSpec::profile>("profile", profileType, "m", "The closed outline that a lathe turns about Y."),
    field<Owner..., &ShapeSpec::file>("file", nameType, "", "An OBJ, STL, glTF or COLLADA file for a hull or mesh, found from the level's folder."),
    field<Owner..., &ShapeSpec::scale>("scale", scaleType, "", "Factor on a hull's or mesh's coordinates; 0.001 for millimetres.").byDefault("1"),
    field<Owner..., &ShapeSpec::heights>("heights", heightsType, "m", "A heightfield's grid: x rises along a row, z from row to row."),
    field<Owner..., &ShapeSpec::spacing>("spacing", spacingType, "m", "The distance between a heightfield's points.").byDefault("[1, 1]"),
};

constexpr std::array shapeFields =
    std::array{field<&ShapeSpec::type>("type", shapeWord, "", "Decides which of the other keys apply.").required()} + dimensionFields<>;
constexpr ShapeRecord shapeRecord{shapeFields, {.name = "shape", .title = "a shape"}, shapeWord};

constexpr std::array partFields = std::array{
    field<&PartSpec::name>("name", nameType, "", "Used in paths and in a wind's shapes."),
    field<&PartSpec::shape, &ShapeSpec::type>("type", shapeWord, "", "Decides which dimensions apply.").required(),
} + dimensionFields<&PartSpec::shape> + std::array{
    field<&PartSpec::position>("position", vectorType, "m", "Where it is in the body's frame."),
    field<&PartSpec::rotation>("rotation", rotationType, "", "How it is turned in the body's frame."),
    field<&PartSpec::material>("material", materialChoiceType, "", "Gives this part its mass and its surface.").byDefault("the body's"),
    field<&PartSpec::sensor>("sensor", flagType, "", "Makes this part alone a sensor."),
};
constexpr RecordOf<PartSpec> partRecord{partFields, {.name = "part", .title = "a part of a compound", .writesShortcuts = true}};
constexpr ListOf<PartSpec> partList{partRecord, "parts"};

// Bodies, markers and zones

constexpr auto bodyTypeWords = words("dynamic", "static", "kinematic");
constexpr EnumType<BodyType> bodyTypeWord{bodyTypeWords};
constexpr InertiaType inertiaType;
constexpr LocksType locksType;
constexpr ListOf<std::string> nameList{nameType, "names"};
constexpr ListOf<std::string> referenceList{referenceType, "names"};

constexpr std::array bodyFields = std::array{
    field<&BodySpec::name>("name", nameType, "", "Used in paths and in the output.").byDefault("body0, body1, ..."),
    field<&BodySpec::type>("type", bodyTypeWord, "", "A static body stays still; nothing deflects a kinematic one.").byDefault("dynamic; static with a plane, a heightfield, or a mesh and no mass"),
    field<&BodySpec::shape>("shape", shapeRecord, "", "Its shape. If this is a word, the dimensions go on the body.").byDefault("this or shapes is required"),
    field<&BodySpec::shapes>("shapes", partList, "", "Makes it a compound. A part has the keys of a shape and those of a part."),
    field<&BodySpec::material>("material", materialChoiceType, "", "What it is made of.").byDefault("all defaults"),
    field<&BodySpec::mass>("mass", positiveNumber, "kg", "Its mass. The shape's inertia is scaled to match.").byDefault("density × volume"),
    field<&BodySpec::inertia>("inertia", inertiaType, "kg·m²", "Tensor entries at the centre of mass, in the body's axes.").byDefault("the shape's"),
    field<&BodySpec::centerOfMass>("centerOfMass", vectorType, "m", "Its centre of mass, in the body's frame.").byDefault("the shape's"),
    field<&BodySpec::position>("position", vectorType, "m", "Where the body's frame starts."),
    field<&BodySpec::rotation>("rotation", rotationType, "", "How that frame is turned."),
    field<&BodySpec::velocity>("velocity", vectorType, "m/s", "The starting velocity of its centre of mass."),
    field<&BodySpec::angularVelocity>("angularVelocity", vectorType, "rad/s", "Its starting spin about the world's axes."),
    field<&BodySpec::force>("force", vectorType, "N", "A constant force on its centre of mass, along the world's axes."),
    field<&BodySpec::torque>("torque", vectorType, "N·m", "A constant torque about the world's axes."),
    field<&BodySpec::lockRotation>("lockRotation", locksType, "", "World axes that it cannot turn about."),
    field<&BodySpec::lockTranslation>("lockTranslation", locksType, "", "World axes that it cannot move along."),
    field<&BodySpec::linearDamping>("linearDamping", notNegativeNumber, "1/s", "Rate at which its velocity dies away."),
    field<&BodySpec::angularDamping>("angularDamping", notNegativeNumber, "1/s", "Rate at which its spin dies away."),
    field<&BodySpec::gravityScale>("gravityScale", anyNumber, "", "Factor on gravity for this body."),
    field<&BodySpec::dragCoefficient>("dragCoefficient", notNegativeNumber, "", "Its drag in fluids, over ½ρv² × its frontal area.").byDefault("from its shape"),
    field<&BodySpec::surfaceVelocity>("surfaceVelocity", vectorType, "m/s", "Its surface runs like a belt, along the world's axes.").byDefault("[0, 0, 0]"),
    field<&BodySpec::friction>("friction", scopeRecord, "", "Changes friction at its contacts."),
    field<&BodySpec::layer>("layer", nameType, "", "Its collision layer."),
    field<&BodySpec::ignoreLayers>("ignoreLayers", nameList, "", "It passes through bodies on these layers."),
    field<&BodySpec::collide>("collide", flagType, "", "If false, it touches nothing, and its shape only gives it its mass and its look."),
    field<&BodySpec::sensor>("sensor", flagType, "", "Bodies pass through it, and the events table says when."),
    field<&BodySpec::enabled>("enabled", flagType, "", "If false, it is out of the world until the timeline enables it."),
    field<&BodySpec::asleep>("asleep", flagType, "", "It stays where it is until something wakes it."),
    field<&BodySpec::repeat>("repeat", repeatRecord, "", repeatField.help).resolved(),
    field<&BodySpec::copyOf>("copyOf", nameType, "", "A name that it shares with the bodies listed next to it, as copies do."),
} + dimensionFields<&BodySpec::shape>;
constexpr ShapedRecord<BodySpec> bodyRecord{bodyFields, {.name = "body", .title = "a body"}};
constexpr ListOf<BodySpec> bodyList{bodyRecord, "bodies"};

constexpr auto softTypeWords = words("rope", "cloth", "box");
constexpr EnumType<SoftType> softTypeWord{softTypeWords};
constexpr CountType particlesType{1, mostParticles};
constexpr SpanType<NumberType> softSizeType{positiveNumber, SpanType<NumberType>::Bare::Refused};
constexpr SpanType<CountType> resolutionType{particlesType, SpanType<CountType>::Bare::Allowed};

constexpr std::array softBodyFields{
    field<&SoftBodySpec::name>("name", nameType, "", "Used in paths and in the output.").byDefault("softBody0, softBody1, ..."),
    field<&SoftBodySpec::type>("type", softTypeWord, "", "A line, a sheet or a block of particles, centred on its frame.").required(),
    field<&SoftBodySpec::length>("length", positiveNumber, "m", "The length of a rope, which lies along its X."),
    field<&SoftBodySpec::size>("size", softSizeType, "m", "The edges of a cloth, which lies in its XZ plane, or of a box."),
    field<&SoftBodySpec::resolution>("resolution", resolutionType, "", "Particles along the rope or along each edge; 2 or more.").byDefault("16; 4 for a box"),
    field<&SoftBodySpec::radius>("radius", positiveNumber, "m", "Half the thickness of a rope or cloth."),
    field<&SoftBodySpec::material>("material", materialChoiceType, "", "Gives it its density and its surface.").byDefault("all defaults"),
    field<&SoftBodySpec::mass>("mass", positiveNumber, "kg", "Its whole mass, which is spread evenly.").byDefault("density × volume"),
    field<&SoftBodySpec::youngModulus>("youngModulus", positiveNumber, "Pa", "Stress over strain.").byDefault("no stretch; 100000 for a box"),
    field<&SoftBodySpec::poissonRatio>("poissonRatio", anyNumber, "", "How much it narrows as it is stretched; above -1 and below 0.5."),
    field<&SoftBodySpec::bendStiffness>("bendStiffness", notNegativeNumber, "", "Moment over curvature: N·m² for a rope, N·m for a cloth."),
    field<&SoftBodySpec::linearDamping>("linearDamping", notNegativeNumber, "1/s", "Rate at which each particle's velocity dies away."),
    field<&SoftBodySpec::dragCoefficient>("dragCoefficient", notNegativeNumber, "", "Its drag in fluids, over ½ρv² × its frontal area.").byDefault("from its shape"),
    field<&SoftBodySpec::position>("position", vectorType, "m", "Where its centre starts."),
    field<&SoftBodySpec::rotation>("rotation", rotationType, "", "How it is turned."),
    field<&SoftBodySpec::velocity>("velocity", vectorType, "m/s", "The starting velocity of every particle."),
    field<&SoftBodySpec::friction>("friction", scopeRecord, "", "Changes friction at its contacts."),
    field<&SoftBodySpec::selfCollide>("selfCollide", flagType, "", "If false, its parts pass through each other."),
    field<&SoftBodySpec::layer>("layer", nameType, "", "Its collision layer."),
    field<&SoftBodySpec::ignoreLayers>("ignoreLayers", nameList, "", "It passes through bodies on these layers."),
    repeatField,
};
constexpr SoftBodyRecord softBodyRecord{softBodyFields, {.name = "softBody", .title = "a soft body"}};
constexpr ListOf<SoftBodySpec> softBodyList{softBodyRecord, "soft bodies"};

constexpr std::array passThroughFields{
    field<&PassThroughSpec::bodies>("bodies", referenceList, "", "Bodies and soft bodies, of which no two touch.").required(),
};
constexpr RecordOf<PassThroughSpec> passThroughRecord{
    passThroughFields, {.name = "passThrough", .title = "a group that passes through itself", .hint = R"(; write it as {"bodies": ["a", "b"]})"}};
constexpr ListOf<PassThroughSpec> passThroughList{passThroughRecord, "groups"};

constexpr std::array markerFields{
    field<&MarkerSpec::name>("name", nameType, "", "Used in paths and in the output.").byDefault("marker0, marker1, ..."),
    field<&MarkerSpec::parent>("parent", referenceType, "", "The body, soft body or marker that carries it.").byDefault("the world"),
    field<&MarkerSpec::position>("position", vectorType, "m", "Where it is in its parent's frame."),
    field<&MarkerSpec::rotation>("rotation", rotationType, "", "How it is turned in its parent's frame."),
    repeatField,
};
constexpr RecordOf<MarkerSpec> markerRecord{markerFields, {.name = "marker", .title = "a marker"}};
constexpr ListOf<MarkerSpec> markerList{markerRecord, "markers"};

constexpr std::array zoneFields = std::array{
    field<&ZoneSpec::name>("name", nameType, "", "Used in paths, and by winds and fluids.").byDefault("zone0, zone1, ..."),
    field<&ZoneSpec::friction>("friction", scopeRecord, "", "Changes friction at contacts inside it."),
    field<&ZoneSpec::min>("min", vectorType, "m", "Lowest corner of a box along the world's axes."),
    field<&ZoneSpec::max>("max", vectorType, "m", "Highest corner of that box."),
    field<&ZoneSpec::shape>("shape", shapeRecord, "", "A box or a sphere, in place of min and max."),
    field<&ZoneSpec::position>("position", vectorType, "m", "The shape's centre."),
    field<&ZoneSpec::rotation>("rotation", rotationType, "", "How the shape is turned."),
    repeatField,
} + simpleDimensionFields<&ZoneSpec::shape>;
constexpr ShapedRecord<ZoneSpec> zoneRecord{zoneFields, {.name = "zone", .title = "a zone"}};
constexpr ListOf<ZoneSpec> zoneList{zoneRecord, "zones"};

// Wind, fluids and the timeline

constexpr std::array windFields{
    field<&WindSpec::name>("name", nameType, "", "Used in paths and in the output.").byDefault("wind0, wind1, ..."),
    field<&WindSpec::velocity>("velocity", vectorType, "m/s", "The air's velocity. Still air slows what moves."),
    field<&WindSpec::drag>("drag", notNegativeNumber, "", "How much of a body's own velocity is taken from the air's."),
    field<&WindSpec::lift>("lift", anyNumber, "", "Factor on the force across the flow."),
    field<&WindSpec::maxSpeed>("maxSpeed", notNegativeNumber, "m/s", "A faster flow pushes no harder.").byDefault("10"),
    field<&WindSpec::wake>("wake", flagType, "", "Whether it wakes sleeping bodies."),
    field<&WindSpec::bodies>("bodies", referenceList, "", "The bodies and soft bodies that feel it.").byDefault("all"),
    field<&WindSpec::shapes>("shapes", nameList, "", "The parts of compounds that feel it.").byDefault("all"),
    field<&WindSpec::zone>("zone", referenceType, "", "It acts on shapes centred in this zone.").byDefault("everywhere"),
    field<&WindSpec::from>("from", anyNumber, "s", "When it starts.").byDefault("0"),
    field<&WindSpec::until>("until", anyNumber, "s", "When it stops.").byDefault("never"),
};
constexpr RecordOf<WindSpec> windRecord{windFields, {.name = "wind", .title = "a wind", .hint = R"(; write it as {"velocity": [5, 0, 0]})"}};
constexpr OneOrList<WindSpec> windList{windRecord, "wind", "winds"};

constexpr EnumType<FluidType> fluidTypeWord{fluidTypeWords};

constexpr std::array fluidFields{
    field<&FluidSpec::name>("name", nameType, "", "Used in paths.").byDefault("its type"),
    field<&FluidSpec::type>("type", fluidTypeWord, "", "Gives it its density and viscosity.").byDefault("air, unless it is named water"),
    field<&FluidSpec::density>("density", positiveNumber, "kg/m³", "Its mass over its volume.").byDefault("1.225 for air, 998 for water"),
    field<&FluidSpec::viscosity>("viscosity", notNegativeNumber, "Pa·s", "Its dynamic viscosity.").byDefault("1.81e-5 for air, 1e-3 for water"),
    field<&FluidSpec::velocity>("velocity", vectorType, "m/s", "A breeze or a current."),
    field<&FluidSpec::surface>("surface", anyNumber, "m", "It fills what lies below this height, measured against gravity.").byDefault("none"),
    field<&FluidSpec::zone>("zone", referenceType, "", "It fills only this zone.").byDefault("everywhere"),
};
constexpr FluidRecord fluidRecord{
    fluidFields, {.name = "fluid", .title = "a fluid", .hint = R"(; write it as {"type": "water", "surface": 0})"}, fluidTypeWord};
constexpr OneOrList<FluidSpec> fluidList{fluidRecord, "fluids", "fluids"};

constexpr std::array explosionFields{
    field<&Explosion::position>("position", vectorType, "m", "Its centre."),
    field<&Explosion::radius>("radius", notNegativeNumber, "m", "A shape that comes this near gets the whole impulse.").required(),
    field<&Explosion::falloff>("falloff", notNegativeNumber, "m", "Over this much farther, the impulse fades to nothing."),
    field<&Explosion::impulsePerArea>("impulsePerArea", anyNumber, "N·s/m²", "The impulse for each m² that a shape shows to the centre. Below 0 it pulls.").required(),
};
constexpr RecordOf<Explosion> explosionRecord{
    explosionFields, {.name = "explosion", .title = "an explosion", .hint = R"(; write it as {"position": [0, 0, 0], "radius": 2, "impulsePerArea": 100})"}};

constexpr std::array impulseFields{
    field<&ImpulseSpec::body>("body", referenceType, "", "The body to strike, or a repeat to strike every copy.").required(),
    field<&ImpulseSpec::impulse>("impulse", vectorType, "N·s", "The impulse, along the world's axes.").required(),
    field<&ImpulseSpec::point>("point", vectorType, "m", "Where in the world it acts.").byDefault("the centre of mass"),
};
constexpr RecordOf<ImpulseSpec> impulseRecord{impulseFields, {.name = "impulse", .title = "an impulse"}};

constexpr std::array motorFields{
    field<&MotorSpec::joint>("joint", referenceType, "", "The joint to drive. Its motorMode becomes Velocity.").required(),
    field<&MotorSpec::targetVelocity>("targetVelocity", anyNumber, "m/s or rad/s", "The speed to hold.").byDefault("unchanged"),
    field<&MotorSpec::maxForce>("maxForce", notNegativeNumber, "N or N·m", "The most that the motor can give.").byDefault("unchanged"),
};
constexpr RecordOf<MotorSpec> motorRecord{motorFields, {.name = "setMotor", .title = "a motor command"}};
constexpr PathValuesType pathValuesType;

constexpr std::array entryFields{
    field<&TimelineEntry::time>("time", notNegativeNumber, "s", "When it happens.").byDefault("this or when is required"),
    field<&TimelineEntry::when>("when", expressionType, "", "A condition or an event that sets it off, in place of time."),
    field<&TimelineEntry::delay>("delay", notNegativeNumber, "s", "How long after that it acts."),
    field<&TimelineEntry::repeat>("repeat", flagType, "", "Whether it acts each time that the condition turns true or the event recurs."),
    field<&TimelineEntry::set>("set", pathValuesType, "", "New values, set in the order given."),
    field<&TimelineEntry::impulse>("impulse", impulseRecord, "", "A blow, in place of set."),
    field<&TimelineEntry::setMotor>("setMotor", motorRecord, "", "A speed for a joint's motor, in place of set."),
    field<&TimelineEntry::explosion>("explosion", explosionRecord, "", "A blow to everything near a point, in place of set."),
    field<&TimelineEntry::stop>("stop", flagType, "", "If true, the run ends, in place of set."),
};
constexpr RecordOf<TimelineEntry> entryRecord{entryFields, {.name = "timelineEntry", .title = "a timeline entry"}};
constexpr ListOf<TimelineEntry> entryList{entryRecord, "timeline entries"};

// Curves, controls and measures

constexpr auto interpolationWords = words("linear", "step", "smooth");
constexpr EnumType<Curve::Interpolation> interpolationWord{interpolationWords};
constexpr RowsType curvePointsType{"a list of points [x, y]", 2};

constexpr std::array curveFields{
    field<&CurveSpec::points>("points", curvePointsType, "", "Its values, with x rising.").byDefault("this or file is required"),
    field<&CurveSpec::file>("file", nameType, "", "A CSV file of its values, found from the level's folder."),
    field<&CurveSpec::x>("x", nameType, "", "The file's column of x.").byDefault("the first"),
    field<&CurveSpec::y>("y", nameType, "", "The file's column of y.").byDefault("the other of two"),
    field<&CurveSpec::interpolate>("interpolate", interpolationWord, "", "How it goes from point to point. A smooth curve never overshoots them."),
    field<&CurveSpec::loop>("loop", flagType, "", "Whether it starts again past its ends. Otherwise the end values hold."),
};
constexpr RecordOf<CurveSpec> curveRecord{curveFields, {.name = "curve", .title = "a curve", .hint = R"(; write it as {"points": [[0, 0], [1, 2]]})"}};
constexpr MapOf<CurveSpec> curveMap{curveRecord, R"(curves by name, {"name": {...}})"};
constexpr MapOf<NamedExpression, &NamedExpression::text> controlMap{expressionType, R"(expressions by path, {"path": "..."})"};
constexpr MapOf<NamedExpression, &NamedExpression::text> measureMap{expressionType, R"(expressions by name, {"name": "..."})"};

// Parameters and includes

constexpr ParameterMap parameterMap;
constexpr MapOf<PackageSpec, &PackageSpec::folder> packageMap{nameType, R"(folders by name, {"name": "..."})"};

constexpr std::array includeFields{
    field<&IncludeSpec::file>("file", nameType, "", "A level or a model, found from the folder of the level that names it.").required(),
    field<&IncludeSpec::name>("name", nameType, "", "Makes it a prefab, whose names all start with this and _.").byDefault("none: it is a base"),
    field<&IncludeSpec::position>("position", vectorType, "m", "Where its origin goes."),
    field<&IncludeSpec::rotation>("rotation", rotationType, "", "How it is turned about its origin."),
    vanishingField("parameters", parameterMap, "Values for its parameters."),
    vanishingField("set", pathValuesType, "Changes to it, as --set would make them."),
    field<&IncludeSpec::fixedBase>("fixedBase", flagType, "", "Makes a URDF's root link static."),
    field<&IncludeSpec::selfCollide>("selfCollide", flagType, "", "Lets a URDF's links collide with each other."),
    field<&IncludeSpec::packages>("packages", packageMap, "", "Where a URDF's packages are, from the folder of the including level."),
    repeatField,
};
constexpr RecordOf<IncludeSpec> includeRecord{includeFields, {.name = "include", .title = "an include", .hint = R"(; write it as {"file": "car.json"})"}};
constexpr ListOf<IncludeSpec> includeList{includeRecord, "includes"};

// Sound

constexpr std::array soundPlaceFields{
    field<&SoundPointSpec::parent>("parent", referenceType, "", "The body, soft body or marker that carries it.").byDefault("the world"),
    field<&SoundPointSpec::position>("position", vectorType, "m", "Where it is in its parent's frame."),
};

constexpr std::array emitterFields = std::array{
    field<&SoundPointSpec::name>("name", nameType, "", "Used in paths and in the output.").byDefault("emitter0, emitter1, ..."),
    field<&SoundPointSpec::level>("level", anyNumber, "dB", "How loud it is from 1 m away."),
} + soundPlaceFields;
constexpr RecordOf<SoundPointSpec> emitterRecord{emitterFields, {.name = "emitter", .title = "an emitter"}};
constexpr ListOf<SoundPointSpec> emitterList{emitterRecord, "emitters"};

constexpr std::array listenerFields = std::array{
    field<&SoundPointSpec::name>("name", nameType, "", "Used in paths and in the output.").byDefault("listener0, listener1, ..."),
} + soundPlaceFields;
constexpr RecordOf<SoundPointSpec> listenerRecord{listenerFields, {.name = "listener", .title = "a listener"}};
constexpr ListOf<SoundPointSpec> listenerList{listenerRecord, "listeners"};

constexpr std::array soundFields{
    field<&SoundSpec::emitters>("emitters", emitterList, "", "Points that sound comes from."),
    field<&SoundSpec::listeners>("listeners", listenerList, "", "Points where it is heard."),
    field<&SoundSpec::frequency>("frequency", positiveNumber, "Hz", "The pitch of every emitter. Walls stop a high note better."),
};
constexpr RecordOf<SoundSpec> soundRecord{soundFields, {.name = "sound", .title = "a level's sound"}};

// Tests

constexpr std::array expectFields{
    field<&ExpectSpec::of>("of", expressionType, "", "The measure to check, such as bodies.puck.x@0.5.").required(),
    field<&ExpectSpec::near>("near", anyNumber, "", "The value that it should have."),
    field<&ExpectSpec::tolerance>("tolerance", notNegativeNumber, "", "How far from near it may be, in its own unit."),
    field<&ExpectSpec::min>("min", anyNumber, "", "The least that it may be, in place of near."),
    field<&ExpectSpec::max>("max", anyNumber, "", "The most that it may be, in place of near."),
    field<&ExpectSpec::never>("never", flagType, "", "If true, the event or condition must not come about."),
    field<&ExpectSpec::description>("description", proseType, "", "The reason, which is shown when the check fails."),
};
constexpr RecordOf<ExpectSpec> expectRecord{expectFields, {.name = "expectation", .title = "an expectation"}};
constexpr ListOf<ExpectSpec> expectList{expectRecord, "expectations"};

constexpr BodyChoiceType bodyChoiceType;
constexpr ToleranceMapType toleranceMapType;

constexpr std::array goldenFields{
    field<&GoldenSpec::every>("every", positiveNumber, "s", "Time between samples, rounded to whole steps.").byDefault("every step"),
    field<&GoldenSpec::bodies>("bodies", bodyChoiceType, "", "The entities to record, as for --bodies.").byDefault("all that can move"),
    field<&GoldenSpec::atol>("atol", notNegativeNumber, "", "How far any number may be from the golden file's."),
    field<&GoldenSpec::rtol>("rtol", notNegativeNumber, "", "Allows this share of the golden file's number as well."),
    field<&GoldenSpec::tol>("tol", toleranceMapType, "", "Replaces atol for a quantity or a column, as diff --tol does."),
};
constexpr RecordOf<GoldenSpec> goldenRecord{goldenFields, {.name = "golden", .title = "a golden comparison"}};

// The level

constexpr CountType substepsType{1, 1'000'000};
constexpr CountType versionType{1, levelVersion};

constexpr std::array timeFields{
    field<&TimeSpec::seconds>("seconds", notNegativeNumber, "s", "How long the run lasts."),
    field<&TimeSpec::rate>("rate", positiveNumber, "Hz", "Steps in a second."),
    field<&TimeSpec::substeps>("substeps", substepsType, "", "The usual number of parts into which the solver divides a step."),
};
constexpr RecordOf<TimeSpec> timeRecord{
    timeFields, {.name = "time", .title = "a clock", .hint = R"(; write it as {"seconds": 2})", .writesDefaults = true}};

constexpr std::array levelFields{
    field<&Level::schema>("$schema", proseType, "", "Where an editor finds the JSON Schema."),
    field<&Level::version>("version", versionType, "", "The version of the level format."),
    field<&Level::description>("description", proseType, "", "A note for people. Any object may have one."),
    field<&Level::parameters>("parameters", parameterMap, "", "Numbers that any expression can use.").resolved(),
    field<&Level::seed>("seed", seedType, "", "Fixes what random() and gauss() give.").byDefault("0").resolved(),
    vanishingField("include", includeList, "Other levels to add to this one."),
    field<&Level::gravity>("gravity", vectorType, "m/s²", "Acceleration of free fall."),
    field<&Level::time>("time", timeRecord, "", "The run's length and step."),
    field<&Level::sleep>("sleep", flagType, "", "Whether bodies at rest may be put to sleep."),
    field<&Level::restitutionThreshold>("restitutionThreshold", notNegativeNumber, "m/s", "The slowest impact that bounces."),
    field<&Level::materials>("materials", materialMapType, "", "The level's own materials."),
    field<&Level::materialPairs>("materialPairs", pairList, "", "Values for particular pairs."),
    field<&Level::materialFile>("materialFile", nameType, "", "A file of pair values, found from the level's folder."),
    field<&Level::combine>("combine", combineRecord, "", "How two materials make a pair's values.").byDefault("weighted"),
    field<&Level::friction>("friction", scopeRecord, "", "Changes friction everywhere."),
    field<&Level::zones>("zones", zoneList, "", "Regions with their own friction.").resolved(),
    field<&Level::bodies>("bodies", bodyList, "", "The rigid bodies.").resolved(),
    field<&Level::softBodies>("softBodies", softBodyList, "", "Ropes, cloths and elastic boxes.").resolved(),
    field<&Level::passThrough>("passThrough", passThroughList, "", "Groups of bodies that do not collide with each other."),
    field<&Level::markers>("markers", markerList, "", "Named frames that can be recorded.").resolved(),
    field<&Level::joints>("joints", jointList, "", "What holds bodies to each other and to the world.").resolved(),
    field<&Level::wind>("wind", windList, "", "Moving air. The forces of several winds add."),
    field<&Level::fluids>("fluids", fluidList, "", "Real air and water. Where they overlap, the last listed holds."),
    field<&Level::sound>("sound", soundRecord, "", "Emitters and listeners, for the sound table."),
    field<&Level::curves>("curves", curveMap, "", "Functions of one number, for controls and measures."),
    field<&Level::controls>("controls", controlMap, "", "Values that follow the time or the state of the run."),
    field<&Level::timeline>("timeline", entryList, "", "Changes during the run."),
    field<&Level::measures>("measures", measureMap, "", "Named results of the run."),
    field<&Level::expect>("expect", expectList, "", "What ferretsim test checks."),
    field<&Level::golden>("golden", goldenRecord, "", "How ferretsim test samples and compares the golden file."),
};
constexpr RecordOf<Level> levelRecord{levelFields, {.name = "level", .title = "a level", .writesDefaults = true, .indent = 2}};

constexpr auto everyRecordType = std::to_array<const RecordType*>({
    &levelRecord, &timeRecord, &includeRecord, &bodyRecord, &shapeRecord, &partRecord, &turnRecord, &repeatRecord, &softBodyRecord, &passThroughRecord, &markerRecord,
    &materialRecord, &pairRecord, &combineRecord, &scopeRecord, &anisotropyRecord, &zoneRecord,
    &jointRecord, &axesRecord, &followsRecord, &regionRecord, &windRecord, &fluidRecord,
    &entryRecord, &impulseRecord, &motorRecord, &explosionRecord, &curveRecord,
    &soundRecord, &emitterRecord, &listenerRecord, &expectRecord, &goldenRecord});

// clang-format on

} // namespace

const RecordOf<Level>& levelType() {
    return levelRecord;
}

const RecordType& includeType() {
    return includeRecord;
}

const RecordType& repeatType() {
    return repeatRecord;
}

const RecordType& materialPairType() {
    return pairRecord;
}

const RecordType& markerType() {
    return markerRecord;
}

const RecordType& bodyType() {
    return bodyRecord;
}

const RecordType& softBodyType() {
    return softBodyRecord;
}

const RecordType& zoneType() {
    return zoneRecord;
}

const RecordType& jointType() {
    return jointRecord;
}

const OneOrList<WindSpec>& windListType() {
    return windList;
}

const OneOrList<FluidSpec>& fluidListType() {
    return fluidList;
}

std::span<const RecordType* const> allRecordTypes() {
    return everyRecordType;
}

} // namespace ferretsim
