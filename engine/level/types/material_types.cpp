#include "level/types/material_types.hpp"

#include "level/spec/roblox.hpp"
#include "level/types/map_type.hpp"
#include "support/text.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

/// What a name stands for, as a material that can be changed.
MaterialSpec editableCopy(const Level& level, const NamedMaterials& named, Index index) {
    if (index < level.materials.size())
        return level.materials[index];
    MaterialSpec spec;
    spec.name = named.name(index);
    if (named.isRoblox(index))
        spec.physicalProperties = PhysicalProperties{spec.name, {}, 0};
    return spec;
}

/// Adds a Roblox material, or one that only the material file declares, to the level's own.
Index adoptMaterial(Level& level, const NamedMaterials& named, Index index) {
    MaterialSpec spec = editableCopy(level, named, index);
    if (named.find(spec.name) != index)
        spec.name = "Enum.Material." + spec.name; // the plain name is taken
    // Roblox's names match in any spelling, but the level's own do not.
    const auto respell = [&](std::string& name) {
        if (named.find(name) == index)
            name = spec.name;
    };
    for (BodySpec& body : level.bodies) {
        respell(body.material.name);
        for (PartSpec& part : body.shapes)
            respell(part.material.name);
    }
    for (SoftBodySpec& body : level.softBodies)
        respell(body.material.name);
    for (PairSpec& pair : level.materialPairs)
        std::ranges::for_each(pair.between, respell);
    level.materials.push_back(std::move(spec));
    return countOf(level.materials) - 1;
}

bool hasPairValues(const Level& level, const NamedMaterials& named, Index index) {
    const auto involves = [&](const PairSpec& pair) {
        return named.find(pair.between[0]) == index || named.find(pair.between[1]) == index;
    };
    return std::ranges::any_of(level.materialPairs, involves) ||
           std::ranges::any_of(level.materialFileContents.pairs, involves);
}

} // namespace

std::string ClampedNumber::expected() const {
    return "a number from " + numberText(limits_->low) + " to " + numberText(limits_->high);
}

std::string PhysicalPropertiesType::expected() const {
    return "a Roblox material's name, or [density, friction, elasticity], which frictionWeight and "
           "elasticityWeight may follow, and then acousticAbsorption";
}

std::string PhysicalPropertiesType::schema() const {
    JsonText examples('[');
    for (const RobloxMaterial& preset : robloxMaterials())
        examples.add(jsonQuoted(preset.name));
    return eitherSchema(R"({"type": "string", "examples": )" + examples.finish() + '}',
                        eitherSchema(schemaForLength(3, 3), schemaForLength(5, 6)));
}

bool PhysicalPropertiesType::read(const Json& json, void* target, Reading& reading) const {
    auto& properties = as<PhysicalProperties>(target);
    properties = {json.text, {}, countOf(json.items)};
    if (json.is(Json::Kind::List) &&
        (properties.count == 3 || properties.count == 5 || properties.count == 6))
        return readItems(json, target, reading);
    if (!json.is(Json::Kind::Text))
        return reading.refuseAsNot(*this, json);
    if (findRobloxMaterial(json.text) != noIndex)
        return true;
    NearMiss nearMiss(std::string_view(json.text).substr(json.text.rfind('.') + 1));
    for (const RobloxMaterial& preset : robloxMaterials())
        nearMiss.offer(preset.name);
    return reading.refuse(json, "Roblox has no material " + inQuotes(json.text) + nearMiss.hint());
}

std::string PhysicalPropertiesType::write(const void* value) const {
    const auto& properties = as<PhysicalProperties>(value);
    return properties.count == 0 ? jsonQuoted(properties.preset) : writeItems(value, properties.count);
}

std::vector<Index> PhysicalPropertiesType::select(void* value, const PathStep& step, Level& level) const {
    auto& properties = as<PhysicalProperties>(value);
    if (const Index preset = findRobloxMaterial(properties.preset); preset != noIndex)
        properties = {"", robloxMaterials()[preset].values, countOf(names)};
    std::vector<Index> items = TupleType::select(value, step, level);
    if (items.front() >= properties.count)
        throw PathMismatch("this list has no " + std::string(names[items.front()]) +
                           "; set the material's own key instead");
    return items;
}

void* PhysicalPropertiesType::reachItem(void* tuple, Index item) {
    return &as<PhysicalProperties>(tuple).values[item];
}

std::string MaterialChoiceType::schema() const {
    return eitherSchema(nameType.schema(), material_->schema());
}

bool MaterialChoiceType::read(const Json& json, void* target, Reading& reading) const {
    auto& choice = as<MaterialChoice>(target);
    choice = {};
    if (json.is(Json::Kind::Text))
        return nameType.read(json, &choice.name, reading);
    if (json.is(Json::Kind::Object))
        return material_->read(json, &choice.inPlace.emplace(), reading);
    return reading.refuseAsNot(*this, json);
}

std::string MaterialChoiceType::write(const void* value) const {
    const auto& choice = as<MaterialChoice>(value);
    if (choice.inPlace)
        return material_->write(&*choice.inPlace);
    return choice.name.empty() ? "null" : jsonQuoted(choice.name);
}

std::vector<Index> MaterialChoiceType::select(void* value, const PathStep& step, Level& level) const {
    // The body gets its own copy of a named material, so that the others keep theirs.
    auto& choice = as<MaterialChoice>(value);
    if (!choice.name.empty()) {
        const NamedMaterials named(level);
        const Index index = named.find(choice.name);
        if (index == noIndex)
            throw PathMismatch(named.explainMissing(choice.name));
        if (hasPairValues(level, named, index))
            throw PathMismatch("a changed copy of " + inQuotes(choice.name) +
                               " would lose the values given for " + "its pairs; set " +
                               pathTo(pathTo("materials", choice.name), step.text) + " instead");
        choice = {"", editableCopy(level, named, index)};
        choice.inPlace->name.clear();
    }
    return material_->select(choice.inPlace ? &*choice.inPlace : &choice.inPlace.emplace(), step, level);
}

Part MaterialChoiceType::part(void* value, Index number, Place place) const {
    auto& choice = as<MaterialChoice>(value);
    return material_->part(choice.inPlace ? &*choice.inPlace : &choice.inPlace.emplace(), number, place);
}

std::string MaterialMapType::schema() const {
    return schemaOfMap(*material_);
}

bool MaterialMapType::read(const Json& json, void* target, Reading& reading) const {
    if (!json.is(Json::Kind::Object))
        return reading.refuseAsNot(*this, json);
    for (const Json& member : json.items) {
        if (!isEntryOfMap(member))
            continue;
        const Reading::Inside inside(reading, member);
        if (member.key.empty())
            reading.refuse(member, "expected a name, found empty text");
        MaterialSpec& spec = as<Value>(target).emplace_back();
        spec.name = member.key;
        material_->read(member, &spec, reading);
    }
    return true;
}

std::string MaterialMapType::write(const void* value) const {
    JsonText object('{', 4);
    for (const MaterialSpec& spec : as<Value>(value))
        object.add(spec.name, material_->write(&spec));
    return object.finish();
}

std::vector<Index> MaterialMapType::select(void* /*value*/, const PathStep& step, Level& level) const {
    const NamedMaterials named(level);
    std::vector<Index> matches;
    for (Index i = 0; !named.isRoblox(i); ++i)
        if (step.matches(named.name(i)))
            matches.push_back(i);
    if (const Index preset = named.find(step.text); matches.empty() && preset != noIndex)
        matches.push_back(preset);
    if (matches.empty())
        throw PathMismatch(named.explainMissing(step.text));
    const Index ownCount = countOf(level.materials);
    for (Index& index : matches)
        if (index >= ownCount)
            index = adoptMaterial(level, named, index);
    return matches;
}

Part MaterialMapType::part(void* value, Index number, Place /*place*/) const {
    return {material_, &as<Value>(value).at(number)};
}

std::string CombineRecord::schema() const {
    return eitherSchema(word_->schema(), RecordType::schema());
}

bool CombineRecord::read(const Json& json, void* target, Reading& reading) const {
    if (!json.is(Json::Kind::Text))
        return RecordType::read(json, target, reading);
    auto& rules = as<CombineRules>(target);
    const bool good = word_->read(json, &rules.friction, reading);
    rules.restitution = rules.friction;
    return good;
}

} // namespace ferretsim
