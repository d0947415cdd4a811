#include "exchange/roblox/parts.hpp"

#include "level/spec/roblox.hpp"

#include <algorithm>
#include <numbers>

namespace ferretsim::roblox {
namespace {

/// Of a Massless part's own mass. A body cannot do without, and this is below the digits that Roblox shows.
constexpr double masslessShare = 1e-5;

/// The values of Enum.PartType.
enum class PartType : std::uint8_t { Ball, Block, Cylinder, Wedge, CornerWedge };

constexpr auto materialTokens = std::to_array<std::pair<double, std::string_view>>(
    {{256, "Plastic"},        {272, "SmoothPlastic"}, {288, "Neon"},           {512, "Wood"},
     {528, "WoodPlanks"},     {784, "Marble"},        {788, "Basalt"},         {800, "Slate"},
     {804, "CrackedLava"},    {816, "Concrete"},      {820, "Limestone"},      {832, "Granite"},
     {836, "Pavement"},       {848, "Brick"},         {864, "Pebble"},         {880, "Cobblestone"},
     {896, "Rock"},           {912, "Sandstone"},     {1040, "CorrodedMetal"}, {1056, "DiamondPlate"},
     {1072, "Foil"},          {1088, "Metal"},        {1280, "Grass"},         {1284, "LeafyGrass"},
     {1296, "Sand"},          {1312, "Fabric"},       {1328, "Snow"},          {1344, "Mud"},
     {1360, "Ground"},        {1376, "Asphalt"},      {1392, "Salt"},          {1536, "Ice"},
     {1552, "Glacier"},       {1568, "Glass"},        {1584, "ForceField"},    {1792, "Air"},
     {2048, "Water"},         {2304, "Cardboard"},    {2305, "Carpet"},        {2306, "CeramicTiles"},
     {2307, "ClayRoofTiles"}, {2308, "RoofShingles"}, {2309, "Leather"},       {2310, "Plaster"},
     {2311, "Rubber"}});

bool isOfAnotherShape(const Item& item) {
    return item.isA({"MeshPart", "UnionOperation", "IntersectOperation", "NegateOperation", "PartOperation",
                     "TrussPart"});
}

Vec3 sizeOf(const Item& item) {
    return item.vector("size", stud, {4, 1.2, 2});
}

PartType partTypeOf(const Item& item) {
    if (item.isA({"WedgePart", "CornerWedgePart"}))
        return item.isA({"WedgePart"}) ? PartType::Wedge : PartType::CornerWedge;
    const double token = isOfAnotherShape(item) ? 1 : item.number("shape", 1);
    if (token < 0 || token > static_cast<double>(PartType::CornerWedge))
        item.refuse("its shape is none of Enum.PartType");
    return static_cast<PartType>(token);
}

/// A wedge rises towards +z, and a corner wedge towards +x and −z.
Written wedgeOf(const Vec3& half, bool isCorner) {
    Written points = Written::list();
    for (const Vec3& corner :
         {Vec3{-1, -1, -1}, {1, -1, -1}, {-1, -1, 1}, {1, -1, 1}, {1, 1, isCorner ? -1.0 : 1.0}})
        points.add(scaled(corner, half));
    if (!isCorner)
        points.add(scaled(Vec3{-1, 1, 1}, half));
    return points;
}

/// Returns its volume.
double addShape(Written& body, const Item& item) {
    constexpr double pi = std::numbers::pi;
    const Vec3 size = sizeOf(item);
    const double across = min(size.y, size.z) / 2;
    const PartType type = partTypeOf(item);
    if (type == PartType::Ball) {
        const double radius = min(size.x / 2, across);
        body.set("shape", "sphere").set("radius", radius);
        return 4 * pi / 3 * radius * radius * radius;
    }
    if (type == PartType::Cylinder) { // along its own x
        Written cylinder = Written::object();
        cylinder.set("type", "cylinder").set("radius", across).set("length", size.x);
        cylinder.set("rotation", Written::object().set("axis", Vec3{0, 0, 1}).set("degrees", 90));
        body.set("shapes", Written::list().add(std::move(cylinder)));
        return pi * across * across * size.x;
    }
    if (type == PartType::Block)
        body.set("shape", "box").set("size", size);
    else
        body.set("shape", "hull").set("points", wedgeOf(size / 2, type == PartType::CornerWedge));
    return size.x * size.y * size.z / (type == PartType::Block ? 1 : type == PartType::Wedge ? 2 : 3);
}

/// Returns its density, in kg/m³.
double addMaterial(Written& body, const Item& item) {
    const pugi::xml_node custom = item.property("CustomPhysicalProperties");
    if (custom.child("CustomPhysics").text().as_bool()) {
        std::vector<double> values;
        for (const char* name : {"Density", "Friction", "Elasticity", "FrictionWeight", "ElasticityWeight",
                                 "AcousticAbsorption"})
            if (const pugi::xml_node value = custom.child(name); !value.empty() || values.size() < 5)
                values.push_back(inSi(item.numberIn(value, 1), 1));
        body.set("material", Written::object().set("physicalProperties", Written::listOf(values)));
        return 1000 * values.front();
    }
    const auto* known = std::ranges::find(materialTokens, item.number("Material", 256),
                                          &std::pair<double, std::string_view>::first);
    if (known == materialTokens.end())
        item.warn("its Material is not known here, so it is Plastic");
    else if (!item.text("MaterialVariantSerialized").empty() || !item.text("MaterialVariant").empty())
        item.warn("its MaterialVariant is not read, so it has the physical properties of its Material");
    const std::string name =
        "Enum.Material." +
        std::string((known != materialTokens.end() ? *known : materialTokens.front()).second);
    body.set("material", name);
    return 1000 * robloxMaterials()[findRobloxMaterial(name)].values[0];
}

/// Roblox takes that of the highest RootPriority, and then the largest.
auto rankOf(const Item& item) {
    const Vec3 size = sizeOf(item);
    return std::tuple{!item.flag("Massless", false), item.number("RootPriority", 0),
                      size.x * size.y * size.z};
}

/// An anchored part stays, and its velocity drives what lies on it.
void addVelocities(Written& body, const Item& item, bool isGrounded) {
    const auto either = [&](const char* saved, const char* documented, double unit) {
        return item.vector(item.property(saved).empty() ? documented : saved, unit);
    };
    if (const Vec3 velocity = either("Velocity", "AssemblyLinearVelocity", stud); velocity != Vec3{})
        body.set(isGrounded ? "surfaceVelocity" : "velocity", velocity);
    const Vec3 spin = either("RotVelocity", "AssemblyAngularVelocity", 1);
    if (spin != Vec3{} && isGrounded)
        item.warn("it is anchored, and its angular velocity does not turn what lies on it here");
    else if (spin != Vec3{})
        body.set("angularVelocity", spin);
}

} // namespace

bool isBasePart(const Item& item) {
    return isOfAnotherShape(item) ||
           item.isA({"Part", "WedgePart", "CornerWedgePart", "Seat", "VehicleSeat", "SpawnLocation",
                     "SkateboardPlatform", "Platform", "FlagStand", "Terrain"});
}

void Parts::add(const Item& item, UniqueNames& names) {
    referents_.emplace(item.node().attribute("referent").value(), countOf(parts_));
    parts_.push_back({item, names.claim(item.name())});
}

Index Parts::find(std::string_view referent) const {
    const auto found = referents_.find(referent);
    return found != referents_.end() && !referent.empty() ? found->second : noIndex;
}

void Parts::formAssemblies(std::span<const std::array<Index, 2>> welds) {
    DisjointSets sets;
    sets.reset(countOf(parts_));
    for (const auto& [a, b] : welds)
        sets.join(a, b);
    for (Index part = 0; part < countOf(parts_); ++part) {
        const Item& item = parts_[part].item;
        Member& first = parts_[parts_[part].assembly = sets.rootOf(part)];
        first.isGrounded = first.isGrounded || item.flag("Anchored", false) || item.isA({"Terrain"});
        if (first.bearer == noIndex || rankOf(item) > rankOf(parts_[first.bearer].item))
            first.bearer = part;
    }
}

bool Parts::moveAsOne(Index a, Index b) const {
    return parts_[a].assembly == parts_[b].assembly || (isGrounded(a) && isGrounded(b));
}

Written Parts::bodies() const {
    Written all = Written::list();
    for (Index part = 0; part < countOf(parts_); ++part)
        all.add(bodyOf(part));
    return all;
}

Written Parts::bodyOf(Index part) const {
    const Item& item = parts_[part].item;
    Written body = Written::object(item.place());
    body.set("name", parts_[part].name);
    if (isGrounded(part))
        body.set("type", "static");
    if (item.isA({"Terrain"})) // only as something to attach to
        return body.set("shape", "sphere").set("radius", stud).set("collide", false);
    if (isOfAnotherShape(item))
        item.warn("its shape is not in the file, so it becomes its box");
    if (const std::string_view group = item.text("CollisionGroup");
        (!group.empty() && group != "Default") || item.number("CollisionGroupId", 0) != 0)
        item.warn("its collision group is not carried over, so it collides with everything");
    const double volume = addShape(body, item);
    const double density = addMaterial(body, item);
    if (!isGrounded(part) && item.flag("Massless", false) && parts_[parts_[part].assembly].bearer != part)
        body.set("mass", inSi(volume * density, masslessShare));
    if (!item.flag("CanCollide", true))
        body.set("collide", false);
    body.setPose(item.frame("CFrame"));
    addVelocities(body, item, isGrounded(part));
    return body;
}

void Parts::addGroups(Written& passThrough) const {
    std::map<Index, std::vector<std::string>> assemblies;
    for (Index part = 0; part < countOf(parts_); ++part)
        if (!isGrounded(part))
            assemblies[parts_[part].assembly].push_back(parts_[part].name);
    for (const auto& [first, names] : assemblies)
        if (names.size() > 2) // a weld keeps its own two apart
            passThrough.add(
                Written::object(parts_[first].item.place()).set("bodies", Written::listOf(names)));
}

} // namespace ferretsim::roblox
