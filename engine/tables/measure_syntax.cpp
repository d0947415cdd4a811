#include "tables/measure_syntax.hpp"

#include "support/diagnostics.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <array>

namespace ferretsim {
namespace {

bool takeSign(std::string_view& text, char sign) {
    if (!text.starts_with(sign))
        return false;
    text.remove_prefix(1);
    return true;
}

/// If the text is a call, leaves only its argument.
Reduction takeReduction(std::string_view& text) {
    constexpr std::array<std::pair<std::string_view, Reduction>, 4> functions{{{"max", Reduction::Max},
                                                                               {"min", Reduction::Min},
                                                                               {"mean", Reduction::Mean},
                                                                               {"when", Reduction::When}}};

    const std::size_t open = text.find_first_of("(.[");
    if (open == std::string_view::npos || text[open] != '(')
        return Reduction::None;
    const std::string_view name = trimmed(text.substr(0, open));
    const auto* function = std::ranges::find_if(
        functions, [&](const auto& known) { return equalIgnoringCase(known.first, name); });
    if (function == functions.end())
        throw InputError("expected max, min, mean or when, not " + inQuotes(name));
    if (!text.ends_with(')'))
        throw InputError("expected ) at the end");
    text = text.substr(open + 1, text.size() - open - 2);
    return function->second;
}

Condition parseCondition(std::string_view text) {
    Condition condition;
    condition.above = takeSign(text, '>');
    if (!condition.above && !takeSign(text, '<'))
        throw InputError("when needs a comparison by <, <=, > or >=, as in when(bodies.puck.x > 1)");
    condition.orEqual = takeSign(text, '=');
    const std::optional<double> threshold = parseNumber(trimmed(text));
    if (!threshold)
        throw InputError("expected a number to compare with, not " + inQuotes(trimmed(text)));
    condition.threshold = *threshold;
    return condition;
}

double parseTime(std::string_view text) {
    const std::optional<double> time = parseNumber(trimmed(text));
    if (!time || *time < 0)
        throw InputError("expected a time of 0 seconds or more after @, not " + inQuotes(trimmed(text)));
    return *time;
}

} // namespace

MeasureSyntax parseMeasure(std::string_view text) {
    MeasureSyntax measure;
    text = trimmed(text);
    measure.reduction = takeReduction(text);
    measure.path = takePath(text);
    if (measure.reduction == Reduction::When)
        measure.condition = parseCondition(text);
    else if (takeSign(text, '@'))
        measure.time = parseTime(text);
    else if (!text.empty())
        throw InputError("did not expect " + inQuotes(text) + " after the path");
    return measure;
}

} // namespace ferretsim
