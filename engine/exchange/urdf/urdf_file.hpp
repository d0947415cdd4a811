// The attributes of a URDF file, read as leniently as urdfdom and Bullet read them between them.
#pragma once

#include "exchange/translation.hpp"

namespace ferretsim::urdf {

/// All here throws InputError.
class UrdfFile {
public:
    /// Both must outlive it.
    UrdfFile(const XmlFile& xml, Diagnostics& diagnostics) : xml_(xml), diagnostics_(diagnostics) {}

    [[nodiscard]] pugi::xml_node root() const { return xml_.root(); }
    [[nodiscard]] Place placeOf(pugi::xml_node element) const { return xml_.placeOf(element); }

    void warn(pugi::xml_node element, std::string message) const;
    [[noreturn]] void refuse(pugi::xml_node element, std::string message) const;

    /// What to say of a file that has macros.
    [[nodiscard]] std::string xacroAdvice() const;

    /// Each is required unless there is a value for `otherwise`.
    [[nodiscard]] double number(pugi::xml_node element, const char* attribute,
                                std::optional<double> otherwise = {}) const;
    [[nodiscard]] Vec3 vector(pugi::xml_node element, const char* attribute,
                              std::optional<Vec3> otherwise = {}) const;

    /// A number that may be infinite.
    [[nodiscard]] double bound(pugi::xml_node element, const char* attribute, double otherwise) const;

    /// 0 if it is absent, or with a warning if it is negative.
    [[nodiscard]] double amount(pugi::xml_node element, const char* attribute) const;

    /// That of the element's <origin>.
    [[nodiscard]] Pose originOf(pugi::xml_node element) const;

private:
    [[nodiscard]] std::vector<double> numbers(pugi::xml_node element, const char* attribute,
                                              std::size_t count) const;
    [[nodiscard]] double numberIn(std::string_view word, pugi::xml_node element, const char* attribute) const;
    [[nodiscard]] Diagnostic about(pugi::xml_node element, Severity severity, std::string message) const;

    const XmlFile& xml_;
    Diagnostics& diagnostics_;
};

/// Without the rounding noise of a computation on numbers of about this size.
double tidied(double value, double size);
Vec3 tidied(const Vec3& vector);
Pose tidied(const Pose& pose);

} // namespace ferretsim::urdf
