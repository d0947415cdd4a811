#include "model/used_materials.hpp"

#include "level/spec/roblox.hpp"

namespace ferretsim {
namespace {

Material robloxPreset(const std::string& name) {
    MaterialSpec spec;
    spec.physicalProperties.emplace().preset = name;
    return resolveMaterial(spec);
}

} // namespace

UsedMaterials::UsedMaterials(const Level& level) : level_(level) {
    for (const MaterialSpec& spec : level.materials)
        own_[spec.name].spec = &spec;
    for (const std::string& name : level.materialFileContents.declared)
        own_.try_emplace(name);
}

Index UsedMaterials::use(const MaterialChoice& choice) {
    if (choice.inPlace) {
        values_.push_back(resolveMaterial(*choice.inPlace));
        return countOf(values_) - 1;
    }
    Named& named = lookUp(choice.name);
    if (named.index == noIndex) {
        named.index = countOf(values_);
        values_.push_back(named.spec != nullptr ? resolveMaterial(*named.spec)
                          : named.roblox        ? robloxPreset(choice.name)
                                                : Material{});
    }
    return named.index;
}

void UsedMaterials::fill(PairTable& table) {
    table.assign(values_, level_.combine);
    for (const auto* entries : {&level_.materialFileContents.pairs, &level_.materialPairs}) {
        for (const PairSpec& entry : *entries) {
            const Index a = lookUp(entry.between[0]).index;
            const Index b = lookUp(entry.between[1]).index;
            if (a != noIndex && b != noIndex)
                table.replace(a, b, entry);
        }
    }
}

UsedMaterials::Named& UsedMaterials::lookUp(std::string_view name) {
    if (name.empty())
        return default_;
    if (const auto found = own_.find(name); found != own_.end())
        return found->second;
    return presets_.try_emplace(findRobloxMaterial(name), Named{.roblox = true}).first->second;
}

} // namespace ferretsim
