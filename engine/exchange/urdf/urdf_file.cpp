#include "exchange/urdf/urdf_file.hpp"

#include "level/text/mesh_file.hpp"
#include "support/saved_text.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <filesystem>

namespace ferretsim::urdf {

// Most elements have no name, so a message says which link or joint they are in.
Diagnostic UrdfFile::about(pugi::xml_node element, Severity severity, std::string message) const {
    pugi::xml_node owner = element;
    while (!owner.empty() && owner != root() && owner.parent() != root())
        owner = owner.parent();
    Diagnostic diagnostic = xml_.about(owner, severity, std::move(message));
    diagnostic.place = placeOf(element);
    return diagnostic;
}

void UrdfFile::warn(pugi::xml_node element, std::string message) const {
    diagnostics_.add(about(element, Severity::Warning, std::move(message)));
}

void UrdfFile::refuse(pugi::xml_node element, std::string message) const {
    throw InputError(about(element, Severity::Error, std::move(message)));
}

std::string UrdfFile::xacroAdvice() const {
    std::filesystem::path expanded = xml_.name();
    if (expanded.extension() == ".xacro")
        expanded.replace_extension();
    expanded.replace_extension(expanded == xml_.name() ? ".expanded.urdf" : ".urdf");
    return "xacro's macros are not expanded here; first run: xacro " + shellQuoted(xml_.name()) + " > " +
           shellQuoted(expanded.string());
}

// Bullet reads as much of a word as is a number, so there are files with "0.1," and "-1.57." in them.
double UrdfFile::numberIn(std::string_view word, pugi::xml_node element, const char* attribute) const {
    if (const std::optional<double> whole = parseNumber(word.substr(0, word.find_last_not_of(",.f") + 1)))
        return *whole;
    const std::string hint = word.starts_with('&')                      ? "; entities are not expanded"
                             : word.find('$') != std::string_view::npos ? "; " + xacroAdvice()
                                                                        : lookalikeHint(word);
    refuse(element,
           fmt::format("expected a finite number in {}, found {}{}", attribute, inQuotes(word), hint));
}

std::vector<double> UrdfFile::numbers(pugi::xml_node element, const char* attribute,
                                      std::size_t count) const {
    if (element.attribute(attribute).empty())
        refuse(element, fmt::format("<{}> needs the attribute {}", element.name(), attribute));
    std::string_view text = trimmed(element.attribute(attribute).value());
    if (text.starts_with("$(optenv ") && text.ends_with(')')) { // which xacro leaves for roslaunch
        text.remove_suffix(1);
        takeWord(text);
        warn(element,
             "the variable " + inQuotes(takeWord(text)) + " is not looked up, so its default is used");
    }
    std::vector<double> found;
    for (std::string_view word = takeWord(text); !word.empty(); word = takeWord(text))
        found.push_back(numberIn(word, element, attribute));
    if (found.size() == 1 && std::string_view(attribute) == "scale")
        found.assign(count, double{found.front()});
    if (found.size() == count)
        return found;
    const std::string fault = fmt::format("expected {} number{} in {}, found {}", count,
                                          count == 1 ? "" : "s", attribute, found.size());
    if (found.size() < count)
        refuse(element, fault);
    warn(element, fault + "; the rest are left out");
    return found;
}

double UrdfFile::number(pugi::xml_node element, const char* attribute,
                        std::optional<double> otherwise) const {
    return otherwise && element.attribute(attribute).empty() ? *otherwise
                                                             : numbers(element, attribute, 1).front();
}

Vec3 UrdfFile::vector(pugi::xml_node element, const char* attribute, std::optional<Vec3> otherwise) const {
    if (otherwise && element.attribute(attribute).empty())
        return *otherwise;
    const std::vector<double> v = numbers(element, attribute, 3);
    return {v[0], v[1], v[2]};
}

double UrdfFile::bound(pugi::xml_node element, const char* attribute, double otherwise) const {
    const std::string word = lowercase(trimmed(element.attribute(attribute).value()));
    if (word.starts_with("inf") || word.starts_with("+inf") || word.starts_with("-inf"))
        return word.starts_with('-') ? -infinity : infinity;
    return number(element, attribute, otherwise);
}

double UrdfFile::amount(pugi::xml_node element, const char* attribute) const {
    const double value = number(element, attribute, 0);
    if (value < 0)
        warn(element,
             fmt::format("the {} of <{}> is negative, so it is taken as 0", attribute, element.name()));
    return max(value, 0);
}

Pose UrdfFile::originOf(pugi::xml_node element) const {
    const pugi::xml_node origin = element.child("origin");
    const Vec3 position = vector(origin, "xyz", Vec3{});
    if (!origin.attribute("quat_xyzw").empty()) {
        const std::vector<double> q = numbers(origin, "quat_xyzw", 4);
        return {position, normalized(Quat{q[0], q[1], q[2], q[3]})};
    }
    const Vec3 rpy = vector(origin, "rpy", Vec3{});
    return {position,
            turnAbout({0, 0, 1}, rpy.z) * turnAbout({0, 1, 0}, rpy.y) * turnAbout({1, 0, 0}, rpy.x)};
}

// Files give a right angle to about twelve digits, which leaves some 10⁻¹¹ where 0 is meant.
double tidied(double value, double size) {
    return abs(value) < 1e-10 * size ? 0 : parseNumber(fmt::format("{:.12g}", value)).value_or(value);
}

Vec3 tidied(const Vec3& vector) {
    return {tidied(vector.x, 1), tidied(vector.y, 1), tidied(vector.z, 1)};
}

Pose tidied(const Pose& pose) {
    const double w = tidied(pose.rotation.w, 1);
    const Vec3 v = tidied(pose.rotation.vector()) * (w < 0 ? -1.0 : 1.0);
    return {tidied(pose.position), {v.x, v.y, v.z, abs(w)}};
}

} // namespace ferretsim::urdf
