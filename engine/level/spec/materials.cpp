#include "level/spec/materials.hpp"

#include "level/spec/level.hpp"
#include "level/spec/material_ranges.hpp"
#include "level/spec/roblox.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <cmath>

namespace ferretsim {
namespace {

Material fromRoblox(std::span<const double> values) {
    constexpr std::array members{&Material::density,           &Material::staticFriction,
                                 &Material::restitution,       &Material::frictionWeight,
                                 &Material::restitutionWeight, &Material::acousticAbsorption};
    Material material;
    for (std::size_t i = 0; i < values.size(); ++i)
        material.*members[i] = i == 0 ? 1000 * values[i] : values[i];
    return material;
}

Material fromRoblox(const PhysicalProperties& properties) {
    const Index preset = findRobloxMaterial(properties.preset);
    return preset != noIndex ? fromRoblox(robloxMaterials()[preset].values)
                             : fromRoblox(std::span(properties.values).first(properties.count));
}

} // namespace

Material unclampedMaterial(const MaterialSpec& spec) {
    Material material = spec.physicalProperties ? fromRoblox(*spec.physicalProperties) : Material{};
    for (const MaterialRange& range : materialRanges)
        material.*range.resolved = (spec.*range.written).value_or(material.*range.resolved);
    return material;
}

Material resolveMaterial(const MaterialSpec& spec) {
    Material material = unclampedMaterial(spec);
    for (const MaterialRange& range : materialRanges)
        material.*range.resolved = std::clamp(material.*range.resolved, range.low, range.high);
    material.contactStiffness = spec.contactStiffness.value_or(infinity);
    material.contactDamping = spec.contactDamping.value_or(0);
    if (!spec.kineticFriction)
        material.kineticFriction = (spec.physicalProperties ? 1 : kineticShare) * material.staticFriction;
    return material;
}

double combineValues(CombineRule rule, double a, double weightA, double b, double weightB) {
    if (rule == CombineRule::Multiply)
        return a * b;
    if (a == b) // any mean of equal values is that value, and should be without rounding
        return a;
    if (rule == CombineRule::Geometric)
        return std::sqrt(a * b);
    if (rule == CombineRule::Min)
        return std::min(a, b);
    if (rule == CombineRule::Max)
        return std::max(a, b);
    if (rule == CombineRule::Body || weightA + weightB == 0)
        return (a + b) / 2;
    return (a * weightA + b * weightB) / (weightA + weightB);
}

NamedMaterials::NamedMaterials(const Level& level) : hiddenRoblox_(robloxMaterials().size()) {
    const auto add = [&](const std::string& name, const Material& material) {
        own_.emplace(name, countOf(values_));
        names_.push_back(name);
        values_.push_back(material);
        if (const Index preset = findRobloxMaterial(name); preset != noIndex)
            hiddenRoblox_[preset] = true;
    };
    for (const MaterialSpec& spec : level.materials)
        add(spec.name, resolveMaterial(spec));
    for (const std::string& name : level.materialFileContents.declared)
        if (!own_.contains(name))
            add(name, {});

    firstRoblox_ = countOf(values_);
}

Index NamedMaterials::size() const {
    return firstRoblox_ + countOf(robloxMaterials());
}

Material NamedMaterials::operator[](Index index) const {
    if (!isRoblox(index))
        return values_[index];
    Material material = fromRoblox(robloxMaterials()[index - firstRoblox_].values);
    material.kineticFriction = material.staticFriction;
    return material;
}

std::string_view NamedMaterials::name(Index index) const {
    return isRoblox(index) ? robloxMaterials()[index - firstRoblox_].name : std::string_view(names_[index]);
}

Index NamedMaterials::find(const std::string& name) const {
    if (const auto found = own_.find(name); found != own_.end())
        return found->second;
    const Index preset = findRobloxMaterial(name);
    if (preset == noIndex)
        return noIndex;
    // "Enum.Material.Ice" says which is meant; "Ice" beside the level's own "ice" does not.
    const bool prefixed = name.size() > robloxMaterials()[preset].name.size();
    return hiddenRoblox_[preset] && !prefixed ? noIndex : firstRoblox_ + preset;
}

std::string NamedMaterials::explainMissing(const std::string& name) const {
    NearMiss nearMiss(name);
    for (Index index = 0; index < size(); ++index)
        nearMiss.offer(this->name(index));
    const std::string hint = nearMiss.hint();
    return "no material is named " + inQuotes(name) +
           (hint.empty() ? R"(; expected one from "materials", the material file or Roblox)" : hint);
}

} // namespace ferretsim
