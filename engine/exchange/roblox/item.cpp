#include "exchange/roblox/item.hpp"

#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace ferretsim::roblox {

// The shortest text of the float is what was typed: 0.2, where the file has 0.200000003.
double inSi(double value, double unit) {
    const auto rounded = [](const std::string& text, double exact) {
        return parseNumber(text).value_or(exact);
    };
    const double typed =
        abs(value) < 1e30 ? rounded(fmt::format("{}", static_cast<float>(value)), value) : value;
    return rounded(fmt::format("{:.12g}", typed * unit), typed * unit);
}

bool Item::isA(std::initializer_list<std::string_view> classes) const {
    return std::ranges::count(classes, className()) > 0;
}

std::string Item::name() const {
    return std::string(text("Name").empty() ? className() : text("Name"));
}

pugi::xml_node Item::property(std::string_view name) const {
    return node_.child("Properties").find_child([&](pugi::xml_node each) {
        return equalIgnoringCase(each.attribute("name").value(), name);
    });
}

std::string_view Item::text(std::string_view name) const {
    return trimmed(property(name).text().get());
}

bool Item::flag(std::string_view name, bool byDefault) const {
    const std::string_view word = text(name);
    if (!word.empty() && !equalIgnoringCase(word, "true") && !equalIgnoringCase(word, "false"))
        xml_->refuse(property(name), "expected true or false, found " + inQuotes(word));
    return word.empty() ? byDefault : equalIgnoringCase(word, "true");
}

double Item::number(std::string_view name, double byDefault) const {
    return numberIn(property(name), byDefault);
}

double Item::numberIn(pugi::xml_node element, double byDefault) const {
    const std::string_view word = trimmed(element.text().get());
    if (equalIgnoringCase(word, "inf") || equalIgnoringCase(word, "-inf"))
        return word.starts_with('-') ? -infinity : infinity;
    const std::vector<double> found = xml_->numbersIn(word, element, "this");
    if (found.size() > 1)
        xml_->refuse(element, "expected one number, found " + inQuotes(word));
    return found.empty() ? byDefault : found.front();
}

Vec3 Item::vectorIn(pugi::xml_node element, const std::array<const char*, 3>& names, double unit,
                    const Vec3& byDefault) const {
    Vec3 v;
    for (int axis = 0; axis < 3; ++axis)
        v[axis] = inSi(numberIn(element.child(names.at(axis)), byDefault[axis]), unit);
    return v;
}

Vec3 Item::vector(std::string_view name, double unit, const Vec3& byDefault) const {
    return vectorIn(property(name), {"X", "Y", "Z"}, unit, byDefault);
}

Pose Item::frame(std::string_view name) const {
    const pugi::xml_node element = property(name);
    const Mat3 axes{vectorIn(element, {"R00", "R10", "R20"}, 1, {1, 0, 0}),
                    vectorIn(element, {"R01", "R11", "R21"}, 1, {0, 1, 0}),
                    vectorIn(element, {"R02", "R12", "R22"}, 1, {0, 0, 1})};
    return {vector(name, stud), turnToAxes(axes)};
}

Diagnostic Item::about(Severity severity, std::string message) const {
    return {severity, xml_->name(), place(), std::string(className()) + ' ' + inQuotes(name()),
            std::move(message)};
}

void Item::warn(std::string message) const {
    diagnostics_->add(about(Severity::Warning, std::move(message)));
}

void Item::refuse(std::string message) const {
    throw InputError(about(Severity::Error, std::move(message)));
}

} // namespace ferretsim::roblox
