// An instance in a Roblox file, and Roblox's units.
#pragma once

#include "exchange/translation.hpp"

namespace ferretsim::roblox {

inline constexpr double stud = 0.28;                          ///< m
inline constexpr double massUnit = 1000 * stud * stud * stud; ///< kg: a cubic stud of water
inline constexpr double forceUnit = massUnit * stud;          ///< N
inline constexpr double torqueUnit = forceUnit * stud;        ///< N·m

/// Without the noise that its being a float, and the product, would add.
double inSi(double value, double unit);

/// Properties that the file leaves out have Roblox's defaults. Those that cannot be read throw InputError.
class Item {
public:
    Item(const XmlFile& xml, pugi::xml_node node, Diagnostics& diagnostics)
        : xml_(&xml), node_(node), diagnostics_(&diagnostics) {}

    [[nodiscard]] pugi::xml_node node() const { return node_; }
    [[nodiscard]] Place place() const { return xml_->placeOf(node_); }
    [[nodiscard]] std::string_view className() const { return node_.attribute("class").value(); }
    [[nodiscard]] bool isA(std::initializer_list<std::string_view> classes) const;

    /// That of its class, if it has none.
    [[nodiscard]] std::string name() const;

    /// In any letter case, since some are saved in another than that of their documentation.
    [[nodiscard]] pugi::xml_node property(std::string_view name) const;
    [[nodiscard]] std::string_view text(std::string_view name) const;
    [[nodiscard]] bool flag(std::string_view name, bool byDefault) const;

    /// May be infinite.
    [[nodiscard]] double number(std::string_view name, double byDefault) const;
    [[nodiscard]] double numberIn(pugi::xml_node element, double byDefault) const;

    /// In the SI.
    [[nodiscard]] Vec3 vector(std::string_view name, double unit, const Vec3& byDefault = {}) const;
    [[nodiscard]] Pose frame(std::string_view name) const;

    void warn(std::string message) const;
    [[noreturn]] void refuse(std::string message) const;

private:
    [[nodiscard]] Vec3 vectorIn(pugi::xml_node element, const std::array<const char*, 3>& names, double unit,
                                const Vec3& byDefault) const;
    [[nodiscard]] Diagnostic about(Severity severity, std::string message) const;

    const XmlFile* xml_;
    pugi::xml_node node_;
    Diagnostics* diagnostics_;
};

} // namespace ferretsim::roblox
