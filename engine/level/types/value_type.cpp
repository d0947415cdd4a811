#include "level/types/value_type.hpp"

#include "support/text.hpp"

#include <cmath>

namespace ferretsim {

bool Reading::readPart(const Json& part, const ValueType& type, void* target) {
    const Inside inside(*this, part);
    return type.read(part, target, *this);
}

bool Reading::refuse(const Json& value, std::string message) {
    diagnostics_.add(diagnosticAt(level_, Severity::Error, placeOf(value),
                                  pathThrough(std::string(basePath_), trail_), std::move(message)));
    return false;
}

bool Reading::refuseAsNot(const ValueType& type, const Json& value, std::string_view hint) {
    return refuse(value, "expected " + type.expected() + ", found " + summaryOf(value) + std::string(hint));
}

bool Reading::refuseNumber(const ValueType& type, const Json& value, double number) {
    return refuse(value, "expected " + type.expected() + ", found " + numberText(number) +
                             (value.is(Json::Kind::Text) ? ", which is " + inQuotes(value.text) : ""));
}

void Reading::warn(const Json& value, std::string message) {
    diagnostics_.add(diagnosticAt(level_, Severity::Warning, placeOf(value),
                                  pathThrough(std::string(basePath_), trail_), std::move(message)));
}

Place Reading::placeOf(const Json& json) const {
    return {json.place.line, json.place.column, std::max(json.place.inclusion, scope_.inclusion())};
}

std::optional<double> Reading::number(const Json& json, const ValueType& type) {
    if (json.is(Json::Kind::Number))
        return json.number;
    try {
        if (json.is(Json::Kind::Text))
            return scope_.evaluate(json.text, trail_, NameScope::Use::Value);
        refuseAsNot(type, json);
    } catch (const InputError& error) {
        refuse(json, "expected " + type.expected() + ", but " + error.first().message);
    }
    return std::nullopt;
}

bool Reading::fillIn(const Json& json, std::string& text) {
    constexpr double largestWhole = 0x1p53;
    try {
        for (std::size_t open = text.find('{'); open != std::string::npos && scope_.hasNames();
             open = text.find('{', open)) {
            const std::size_t close = text.find('}', open);
            if (close == std::string::npos)
                return refuse(json, "a { in " + inQuotes(text) + " is not closed");
            const std::string expression = text.substr(open + 1, close - open - 1);
            const std::optional<double> value =
                scope_.evaluate(expression, trail_, NameScope::Use::PartOfName);
            if (!value)
                return false;
            if (*value != std::floor(*value) || std::abs(*value) > largestWhole)
                return refuse(json, "expected a whole number in a name, found " + numberText(*value) +
                                        ", which is " + inQuotes(expression));
            text.replace(open, close - open + 1, std::to_string(static_cast<std::int64_t>(*value)));
        }
    } catch (const InputError& error) {
        return refuse(json, error.first().message);
    }
    return true;
}

std::vector<Index> ValueType::select(void* /*value*/, const PathStep& step, Level& /*level*/) const {
    throw PathMismatch("this is " + expected() + ", which has no part " + inQuotes(step.text));
}

std::string eitherSchema(std::string_view a, std::string_view b) {
    return R"({"anyOf": [)" + std::string(a) + ", " + std::string(b) + "]}";
}

std::string anyCasePattern(std::span<const std::string_view> words) {
    std::string pattern;
    for (const std::string_view word : words) {
        pattern += pattern.empty() ? "" : "|";
        for (const char c : lowercase(word))
            if (c >= 'a' && c <= 'z')
                pattern += {'[', c, static_cast<char>(c - 'a' + 'A'), ']'};
            else
                pattern += {'[', c, ']'};
    }
    return jsonQuoted("^(" + pattern + ")$");
}

} // namespace ferretsim
