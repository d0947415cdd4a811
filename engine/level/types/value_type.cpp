#include "level/types/value_type.hpp"

#include "support/text.hpp"

namespace ferretsim {

bool Reading::readPart(const Json& part, const ValueType& type, void* target) {
    const Inside inside(*this, part);
    return type.read(part, target, *this);
}

bool Reading::refuse(const Json& value, std::string message) {
    diagnostics_.add(diagnosticAt(level_, Severity::Error, value.place,
                                  pathThrough(std::string(basePath_), trail_), std::move(message)));
    return false;
}

bool Reading::refuseAsNot(const ValueType& type, const Json& value, std::string_view hint) {
    return refuse(value, "expected " + type.expected() + ", found " + summaryOf(value) + std::string(hint));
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
