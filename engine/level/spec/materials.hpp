// Materials as a level writes them, and the plain values that they come to.
#pragma once

#include "level/text/material_file.hpp"
#include "math/scalar.hpp"
#include "support/index.hpp"

#include <array>
#include <optional>
#include <string>
#include <unordered_map>

namespace ferretsim {

/// Roblox's constructors: a preset's name, or else 3, 5 or 6 numbers.
struct PhysicalProperties {
    std::string preset;
    /// Density in 1000 kg/m³, friction, elasticity, the weights of those two, acoustic absorption.
    std::array<double, 6> values{};
    Index count = 0;
};

struct MaterialSpec {
    Source source;
    std::string name; ///< empty if it is written in place
    std::optional<PhysicalProperties> physicalProperties;
    std::optional<double> density;
    std::optional<double> friction;
    std::optional<double> kineticFriction;
    std::optional<double> restitution;
    std::optional<double> frictionWeight;
    std::optional<double> restitutionWeight;
    std::optional<double> rollingFriction;
    std::optional<double> pivotFriction;
    std::optional<double> softness;
    std::optional<double> acousticAbsorption;
    std::optional<double> contactStiffness;
    std::optional<double> contactDamping;
};

/// Every value present and within its range. Static friction may still be below kinetic: that is
/// raised for the pair, not here.
struct Material {
    double density = 1000; ///< kg/m³
    double staticFriction = 0.6;
    double kineticFriction = 0.8 * 0.6;
    double restitution = 0;
    double frictionWeight = 1;
    double restitutionWeight = 1;
    double rollingFriction = 0;
    double pivotFriction = 0;
    double softness = 1;
    double acousticAbsorption = 0.3;
    double contactStiffness = infinity; ///< N/m
    double contactDamping = 0;          ///< N·s/m

    auto operator<=>(const Material&) const = default;
};

/// Applies the preset or constructor, then the keys beside it, the defaults and the clamps.
Material resolveMaterial(const MaterialSpec& spec);

enum class CombineRule : std::uint8_t { Weighted, Geometric, Min, Max, Multiply, Body };

struct CombineRules {
    CombineRule friction = CombineRule::Weighted;
    CombineRule restitution = CombineRule::Weighted;
};

/// Two materials' values, with their weights, as one. Under CombineRule::Body this is the mean, which
/// is for two dynamic bodies. Swapping the two gives the same bits.
double combineValues(CombineRule rule, double a, double weightA, double b, double weightB);

struct Level;

/// Every material that a name can stand for: the level's, in its order, then the others that the
/// material file declares, then Roblox's.
class NamedMaterials {
public:
    explicit NamedMaterials(const Level& level);

    /// noIndex if there is none. Every spelling of a Roblox material gives the same index.
    [[nodiscard]] Index find(const std::string& name) const;

    /// The message for a name that it does not find.
    [[nodiscard]] std::string explainMissing(const std::string& name) const;

    [[nodiscard]] Index size() const;
    [[nodiscard]] Material operator[](Index index) const;
    [[nodiscard]] std::string_view name(Index index) const;
    [[nodiscard]] bool isRoblox(Index index) const { return index >= firstRoblox_; }

private:
    std::vector<std::string> names_; ///< without Roblox's, as are the values
    std::vector<Material> values_;
    std::unordered_map<std::string, Index> own_;
    std::vector<bool> hiddenRoblox_; ///< the level has a name that differs from it in letter case at most
    Index firstRoblox_ = 0;
};

} // namespace ferretsim
