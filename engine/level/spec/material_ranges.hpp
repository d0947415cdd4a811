#pragma once

#include "level/spec/materials.hpp"

namespace ferretsim {

/// One of a material's numbers: where it is written, where it ends up, and what it is clamped to.
struct MaterialRange {
    const char* key;
    std::optional<double> MaterialSpec::*written;
    double Material::*resolved;
    double low;
    double high;
};

inline constexpr std::array<MaterialRange, 10> materialRanges{{
    {"density", &MaterialSpec::density, &Material::density, 0.1, 100'000},
    {"friction", &MaterialSpec::friction, &Material::staticFriction, 0, 2},
    {"kineticFriction", &MaterialSpec::kineticFriction, &Material::kineticFriction, 0, 2},
    {"restitution", &MaterialSpec::restitution, &Material::restitution, 0, 1},
    {"frictionWeight", &MaterialSpec::frictionWeight, &Material::frictionWeight, 0, 100},
    {"restitutionWeight", &MaterialSpec::restitutionWeight, &Material::restitutionWeight, 0, 100},
    {"rollingFriction", &MaterialSpec::rollingFriction, &Material::rollingFriction, 0, 2},
    {"pivotFriction", &MaterialSpec::pivotFriction, &Material::pivotFriction, 0, 2},
    {"softness", &MaterialSpec::softness, &Material::softness, 0.01, 1},
    {"acousticAbsorption", &MaterialSpec::acousticAbsorption, &Material::acousticAbsorption, 0, 1},
}};

/// The values that the material gives, itself or through `physicalProperties`, before they are clamped.
/// Kinetic friction has its default unless its own key gives it.
Material unclampedMaterial(const MaterialSpec& spec);

} // namespace ferretsim
