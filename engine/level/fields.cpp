// The field tables. The reader, the writer, paths, the schema and the manual's reference all come from
// them, so a new key is a member in level.hpp and a line here. Rules that involve more than one value
// are in the check_*.cpp files.
#include "level/fields.hpp"

#include "level/body_types.hpp"
#include "level/material_types.hpp"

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
constexpr EnumType<AnisotropyFrame> frameWord{"frame", frameWords};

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
    clamped<&MaterialSpec::kineticFriction>("0.8 × friction", "", "Coefficient while sliding."),
    clamped<&MaterialSpec::restitution>("0", "", "Speed after an impact over speed before.").alsoCalled("elasticity"),
    clamped<&MaterialSpec::frictionWeight>("1", "", "Its say in a pair's friction."),
    clamped<&MaterialSpec::restitutionWeight>("1", "", "Its say in a pair's restitution.").alsoCalled("elasticityWeight"),
    clamped<&MaterialSpec::rollingFriction>("0", "", "Torque against rolling, over radius × normal force."),
    clamped<&MaterialSpec::pivotFriction>("0", "", "Torque against spinning on the spot, likewise."),
    clamped<&MaterialSpec::softness>("1", "", "How fast an overlap is undone; 1 is fastest."),
    clamped<&MaterialSpec::acousticAbsorption>("0.3", "", "Share of sound absorbed. Does not affect motion."),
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
    field<&PairSpec::kineticFriction>("kineticFriction", notNegativeNumber, "", "Coefficient while sliding.").byDefault("0.8 × friction, if given"),
    field<&PairSpec::restitution>("restitution", notNegativeNumber, "", "Above 1, each impact adds energy.").alsoCalled("elasticity"),
    field<&PairSpec::rollingFriction>("rollingFriction", notNegativeNumber, "", "As in a material."),
    field<&PairSpec::pivotFriction>("pivotFriction", notNegativeNumber, "", "As in a material."),
    field<&PairSpec::softness>("softness", fractionNumber, "", "As in a material."),
};
constexpr RecordOf<PairSpec> pairRecord{pairFields, {.name = "materialPair", .title = "a material pair"}};
constexpr ListOf<PairSpec> pairList{pairRecord, "material pairs"};

constexpr auto ruleWords = words("weighted", "geometric", "min", "max", "multiply", "body");
constexpr EnumType<CombineRule> ruleWord{"rule", ruleWords};

constexpr std::array combineFields{
    field<&CombineRules::friction>("friction", ruleWord, "", "For static and kinetic friction."),
    field<&CombineRules::restitution>("restitution", ruleWord, "", "For restitution.").alsoCalled("elasticity"),
};
constexpr CombineRecord combineRecord{combineFields, {.name = "combine", .title = "a pair of rules"}, ruleWord};

// Shapes and poses

constexpr std::array turnFields{
    field<&AxisAndAngle::axis>("axis", vectorType, "", "Of any length but zero.").required(),
    field<&AxisAndAngle::degrees>("degrees", anyNumber, "", "The angle, by the right-hand rule."),
    field<&AxisAndAngle::radians>("radians", anyNumber, "", "In place of degrees."),
};
constexpr RecordOf<AxisAndAngle> turnRecord{turnFields, {.name = "axisAndAngle", .title = "a turn about an axis"}};
constexpr RotationType rotationType{turnRecord};

constexpr auto shapeWords = words("sphere", "box", "plane");
constexpr EnumType<ShapeType> shapeWord{"shapeType", shapeWords};
constexpr ArrayType<Vec3> sizeType{positiveNumber, axisNames};
constexpr NormalType normalType;

/// On a shape itself, or, given the member that holds the shape, on its owner.
template <auto... Owner>
constexpr std::array dimensionFields{
    field<Owner..., &ShapeSpec::radius>("radius", positiveNumber, "m", "Of a sphere."),
    field<Owner..., &ShapeSpec::size>("size", sizeType, "m", "A box's edges, end to end."),
    field<Owner..., &ShapeSpec::normal>("normal", normalType, "", "Points out of a plane's solid side.").byDefault("[0, 1, 0]"),
    field<Owner..., &ShapeSpec::offset>("offset", anyNumber, "m", "A plane is solid where normal·p ≤ offset.").byDefault("0"),
};

template <std::size_t A, std::size_t B>
constexpr std::array<Field, A + B> operator+(const std::array<Field, A>& first, const std::array<Field, B>& second) {
    std::array<Field, A + B> all;
    std::ranges::copy(second, std::ranges::copy(first, all.begin()).out);
    return all;
}

constexpr std::array shapeFields =
    std::array{field<&ShapeSpec::type>("type", shapeWord, "", "Decides which of the other keys apply.").required()} + dimensionFields<>;
constexpr ShapeRecord shapeRecord{shapeFields, {.name = "shape", .title = "a shape"}, shapeWord};

// Bodies and zones

constexpr CountType copiesType{static_cast<int>(mostBodies)};
constexpr ArrayType<std::array<int, 3>> gridType{copiesType, axisNames};

constexpr std::array repeatFields{
    field<&Repeat::count>("count", gridType, "", "Copies along each world axis.").required(),
    field<&Repeat::step>("step", vectorType, "m", "From one copy to the next."),
};
constexpr RecordOf<Repeat> repeatRecord{repeatFields, {.name = "repeat", .title = "a repeat"}};

constexpr auto bodyTypeWords = words("dynamic", "static");
constexpr EnumType<BodyType> bodyTypeWord{"bodyType", bodyTypeWords};
constexpr InertiaType inertiaType;
constexpr LocksType locksType;
constexpr ListOf<std::string> nameList{nameType, "names"};

constexpr std::array bodyFields = std::array{
    field<&BodySpec::name>("name", nameType, "", "Used in paths and in the output.").byDefault("body0, body1, ..."),
    field<&BodySpec::type>("type", bodyTypeWord, "", "A static body never moves.").byDefault("dynamic; static for a plane"),
    field<&BodySpec::shape>("shape", shapeRecord, "", "After a word, the dimensions go on the body.").byDefault("required"),
    field<&BodySpec::material>("material", materialChoiceType, "", "What it is made of.").byDefault("all defaults"),
    field<&BodySpec::mass>("mass", positiveNumber, "kg", "The shape's inertia is scaled to match.").byDefault("density × volume"),
    field<&BodySpec::inertia>("inertia", inertiaType, "kg·m²", "Tensor entries at the centre of mass, in the body's axes.").byDefault("the shape's"),
    field<&BodySpec::centerOfMass>("centerOfMass", vectorType, "m", "In the body's frame.").byDefault("the shape's"),
    field<&BodySpec::position>("position", vectorType, "m", "Where the body's frame starts."),
    field<&BodySpec::rotation>("rotation", rotationType, "", "How that frame is turned."),
    field<&BodySpec::velocity>("velocity", vectorType, "m/s", "Of its centre of mass at the start."),
    field<&BodySpec::angularVelocity>("angularVelocity", vectorType, "rad/s", "At the start, about the world's axes."),
    field<&BodySpec::force>("force", vectorType, "N", "Pushes the centre of mass throughout, along the world's axes."),
    field<&BodySpec::torque>("torque", vectorType, "N·m", "Acts throughout, about the world's axes."),
    field<&BodySpec::lockRotation>("lockRotation", locksType, "", "World axes that it cannot turn about."),
    field<&BodySpec::lockTranslation>("lockTranslation", locksType, "", "World axes that it cannot move along."),
    field<&BodySpec::linearDamping>("linearDamping", notNegativeNumber, "1/s", "Rate at which its velocity dies away."),
    field<&BodySpec::angularDamping>("angularDamping", notNegativeNumber, "1/s", "Rate at which its spin dies away."),
    field<&BodySpec::gravityScale>("gravityScale", anyNumber, "", "Factor on gravity for this body."),
    field<&BodySpec::friction>("friction", scopeRecord, "", "Changes friction at its contacts."),
    field<&BodySpec::layer>("layer", nameType, "", "Its collision layer."),
    field<&BodySpec::ignoreLayers>("ignoreLayers", nameList, "", "It passes through bodies on these layers."),
    field<&BodySpec::repeat>("repeat", repeatRecord, "", "Makes a grid of copies: name_0, name_1, ..., along x first."),
} + dimensionFields<&BodySpec::shape>;
constexpr ShapedRecord<BodySpec> bodyRecord{bodyFields, {.name = "body", .title = "a body"}};
constexpr ListOf<BodySpec> bodyList{bodyRecord, "bodies"};

constexpr std::array zoneFields = std::array{
    field<&ZoneSpec::name>("name", nameType, "", "Used in paths.").byDefault("zone0, zone1, ..."),
    field<&ZoneSpec::friction>("friction", scopeRecord, "", "Changes friction at contacts inside it."),
    field<&ZoneSpec::min>("min", vectorType, "m", "Lowest corner of a box along the world's axes."),
    field<&ZoneSpec::max>("max", vectorType, "m", "Highest corner of that box."),
    field<&ZoneSpec::shape>("shape", shapeRecord, "", "In place of min and max. Not a plane."),
    field<&ZoneSpec::position>("position", vectorType, "m", "The shape's centre."),
    field<&ZoneSpec::rotation>("rotation", rotationType, "", "How the shape is turned."),
} + dimensionFields<&ZoneSpec::shape>;
constexpr ShapedRecord<ZoneSpec> zoneRecord{zoneFields, {.name = "zone", .title = "a zone"}};
constexpr ListOf<ZoneSpec> zoneList{zoneRecord, "zones"};

// The level

constexpr CountType substepsType{1'000'000};
constexpr CountType versionType{levelVersion};

constexpr std::array timeFields{
    field<&TimeSpec::seconds>("seconds", notNegativeNumber, "s", "How long the run lasts."),
    field<&TimeSpec::rate>("rate", positiveNumber, "Hz", "Steps in a second."),
    field<&TimeSpec::substeps>("substeps", substepsType, "", "Parts into which the solver divides a step."),
};
constexpr RecordOf<TimeSpec> timeRecord{
    timeFields, {.name = "time", .title = "a clock", .hint = R"(; write it as {"seconds": 2})", .writesDefaults = true}};

constexpr std::array levelFields{
    field<&Level::schema>("$schema", proseType, "", "Where an editor finds the JSON Schema."),
    field<&Level::version>("version", versionType, "", "Of the level format."),
    field<&Level::description>("description", proseType, "", "A note for people. Any object may have one."),
    field<&Level::gravity>("gravity", vectorType, "m/s²", "Acceleration of free fall."),
    field<&Level::time>("time", timeRecord, "", "The run's length and step."),
    field<&Level::sleep>("sleep", flagType, "", "Whether bodies at rest may be put to sleep."),
    field<&Level::restitutionThreshold>("restitutionThreshold", notNegativeNumber, "m/s", "The slowest impact that bounces."),
    field<&Level::materials>("materials", materialMapType, "", "The level's own materials."),
    field<&Level::materialPairs>("materialPairs", pairList, "", "Values for particular pairs."),
    field<&Level::materialFile>("materialFile", nameType, "", "A file of pair values, found from the level's folder."),
    field<&Level::combine>("combine", combineRecord, "", "How two materials make a pair's values.").byDefault("weighted"),
    field<&Level::friction>("friction", scopeRecord, "", "Changes friction everywhere."),
    field<&Level::zones>("zones", zoneList, "", "Regions with their own friction."),
    field<&Level::bodies>("bodies", bodyList, "", "The rigid bodies."),
};
constexpr RecordOf<Level> levelRecord{levelFields, {.name = "level", .title = "a level", .writesDefaults = true, .indent = 2}};

constexpr std::array<const RecordType*, 12> records{
    &levelRecord,    &timeRecord, &bodyRecord,    &shapeRecord, &turnRecord,       &repeatRecord,
    &materialRecord, &pairRecord, &combineRecord, &scopeRecord, &anisotropyRecord, &zoneRecord};

// clang-format on

} // namespace

const RecordOf<Level>& levelType() {
    return levelRecord;
}

const ListOf<BodySpec>& bodyListType() {
    return bodyList;
}

std::span<const RecordType* const> allRecordTypes() {
    return records;
}

} // namespace ferretsim
