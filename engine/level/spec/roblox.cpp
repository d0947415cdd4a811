#include "level/spec/roblox.hpp"

#include "support/text.hpp"

namespace ferretsim {
namespace {

// The figures are Roblox's defaults, from "Materials" in its creator documentation (Roblox/creator-docs,
// CC BY 4.0). Acoustic absorption, Air and Water are as lune-org/lune lists them at 7f1849c.
constexpr std::array<RobloxMaterial, 45> presets{{
    {"Air", {0.01, 0.01, 0.01, 1, 1, 0.01}},
    {"Asphalt", {2.36, 0.8, 0.2, 0.3, 1, 0.4}},
    {"Basalt", {2.691, 0.7, 0.15, 0.3, 1, 0.2}},
    {"Brick", {1.922, 0.8, 0.15, 0.3, 1, 0.35}},
    {"Cardboard", {0.7, 0.5, 0.05, 1, 2, 0.55}},
    {"Carpet", {1.1, 0.4, 0.25, 1, 2, 0.65}},
    {"CeramicTiles", {2.4, 0.51, 0.2, 1, 1, 0.04}},
    {"ClayRoofTiles", {2, 0.51, 0.2, 1, 1, 0.3}},
    {"Cobblestone", {2.691, 0.5, 0.17, 1, 1, 0.45}},
    {"Concrete", {2.403, 0.7, 0.2, 0.3, 1, 0.05}},
    {"CorrodedMetal", {7.85, 0.7, 0.2, 1, 1, 0.15}},
    {"CrackedLava", {2.691, 0.65, 0.15, 1, 1, 0.35}},
    {"DiamondPlate", {7.85, 0.35, 0.25, 1, 1, 0.05}},
    {"Fabric", {0.7, 0.35, 0.05, 1, 1, 0.65}},
    {"Foil", {2.7, 0.4, 0.25, 1, 1, 0.1}},
    {"ForceField", {2.403, 0.25, 0.2, 1, 1, 0}},
    {"Glacier", {0.919, 0.05, 0.15, 2, 1, 0.7}},
    {"Glass", {2.403, 0.25, 0.2, 1, 1, 0.1}},
    {"Granite", {2.691, 0.4, 0.2, 1, 1, 0.2}},
    {"Grass", {0.9, 0.4, 0.1, 1, 1.5, 0.7}},
    {"Ground", {0.9, 0.45, 0.1, 1, 1, 0.6}},
    {"Ice", {0.919, 0.02, 0.15, 3, 1, 0.2}},
    {"LeafyGrass", {0.9, 0.4, 0.1, 2, 2, 0.75}},
    {"Leather", {0.86, 0.35, 0.25, 1, 1, 0.65}},
    {"Limestone", {2.691, 0.5, 0.15, 1, 1, 0.15}},
    {"Marble", {2.563, 0.2, 0.17, 1, 1, 0.01}},
    {"Metal", {7.85, 0.4, 0.25, 1, 1, 0.1}},
    {"Mud", {0.9, 0.3, 0.07, 3, 4, 0.65}},
    {"Neon", {0.7, 0.3, 0.2, 1, 1, 0.3}},
    {"Pavement", {2.691, 0.5, 0.17, 0.3, 1, 0.6}},
    {"Pebble", {2.403, 0.4, 0.17, 1, 1.5, 0.4}},
    {"Plaster", {0.75, 0.6, 0.2, 0.3, 1, 0.3}},
    {"Plastic", {0.7, 0.3, 0.5, 1, 1, 0.3}},
    {"Rock", {2.691, 0.5, 0.17, 1, 1, 0.15}},
    {"RoofShingles", {2.36, 0.8, 0.2, 0.3, 1, 0.3}},
    {"Rubber", {1.3, 1.5, 0.95, 3, 2, 0.5}},
    {"Salt", {2.165, 0.5, 0.05, 1, 1, 0.15}},
    {"Sand", {1.602, 0.5, 0.05, 5, 2.5, 0.55}},
    {"Sandstone", {2.691, 0.5, 0.15, 5, 1, 0.2}},
    {"Slate", {2.691, 0.4, 0.2, 1, 1, 0.03}},
    {"SmoothPlastic", {0.7, 0.2, 0.5, 1, 1, 0.2}},
    {"Snow", {0.9, 0.3, 0.03, 3, 4, 0.8}},
    {"Water", {1, 0, 0.01, 1, 1, 0.01}},
    {"Wood", {0.35, 0.48, 0.2, 1, 1, 0.25}},
    {"WoodPlanks", {0.35, 0.48, 0.2, 1, 1, 0.25}},
}};

} // namespace

std::span<const RobloxMaterial> robloxMaterials() {
    return presets;
}

Index findRobloxMaterial(std::string_view name) {
    constexpr std::string_view prefix = "Enum.Material.";
    if (equalIgnoringCase(name.substr(0, prefix.size()), prefix))
        name.remove_prefix(prefix.size());
    for (Index i = 0; i < countOf(presets); ++i)
        if (equalIgnoringCase(name, presets[i].name))
            return i;
    return noIndex;
}

} // namespace ferretsim
