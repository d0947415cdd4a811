// What the explanations share: finding where a value was given, and the form of their lines.
#pragma once

#include "level/spec/level.hpp"
#include "study/explain/explain.hpp"

namespace ferretsim {

/// To ten digits, which hides rounding.
std::string figureText(double value);
std::string figureText(const Vec3& v);

/// "level.json:12", the flag that gave the value, or "default".
std::string originText(const Level& level, Place place);
std::string originOfKey(const Level& level, const Source& source, std::string_view key);

/// For a key inside the `friction` of the level, a zone or a body.
std::string originOfScopeKey(const Level& level, const Source& owner, std::string_view key);

/// An indented line: a value, what it is, and in brackets where it is from.
std::string workingLine(std::string_view value, std::string_view meaning, std::string_view origin = {});

const SoftBodySpec& softEntryOf(const Level& level, const Model& model, Index body);

/// Its name in quotes, or else its number.
std::string partLabel(const Model& model, const Body& body, Index part);

/// Of a rigid or a soft body.
const Source& sourceOfBody(const Level& level, const Model& model, Index body);

/// "dynamic", "static", "soft rope" and so on.
std::string_view kindOfBody(const Model& model, Index body);

/// The shapes of a subject that are of one material.
struct Stuff {
    const Collider* collider = nullptr; ///< the first of them
    std::string parts;                  ///< ", part ...", or nothing unless the body is a compound
    std::string title;                  ///< of the material
    std::string chosenAt;
    Index named = noIndex;              ///< in NamedMaterials
    const MaterialSpec* spec = nullptr; ///< null if the level gives no values for it
    bool roblox = false;

    /// Of one of the material's keys.
    [[nodiscard]] std::string originOf(const Level& level, std::string_view key) const;
};

/// A body's sensors are apart from its solid parts.
std::vector<Stuff> stuffsOf(const Level& level, const Model& model, const Subject& subject);

/// The keys of a friction scope, in the order of the manual.
inline constexpr std::array<std::string_view, 4> scopeKeys{"scale", "rollingScale", "pivot", "anisotropy"};

/// The number that a scope gives for a key; for anisotropy, its `across`.
std::optional<double> scopeValue(const FrictionScope& scope, std::string_view key);

} // namespace ferretsim
