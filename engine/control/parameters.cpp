#include "control/parameters.hpp"

#include "level/resolve/recipe.hpp"
#include "level/resolve/rewriting.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

/// The value of a --set is any JSON, with expressions anywhere in it.
bool hasWord(std::string_view text, std::string_view word) {
    const auto continues = [&](std::size_t at) {
        const char letter = at < text.size() ? text[at] : ' ';
        return letter == '_' || (letter >= '0' && letter <= '9') || (letter >= 'a' && letter <= 'z') ||
               (letter >= 'A' && letter <= 'Z');
    };
    for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1))
        if (!continues(at - 1) && !continues(at + word.size()))
            return true;
    return false;
}

/// One that writes a control or a trigger leaves its parameters to be read in the run.
bool computesWith(const Assignment& assignment, std::string_view name) {
    const std::optional<Path> path = pathIn(assignment.path);
    return path && !equalIgnoringCase(path->front().text, "controls") &&
           !equalIgnoringCase(path->back().text, "when") && hasWord(assignment.value, name);
}

} // namespace

std::vector<double> parameterValuesOf(const Level& level) {
    std::vector<double> values(level.parameters.size());
    std::ranges::transform(level.parameters, values.begin(), &Parameter::value);
    return values;
}

Index parameterPlaceOf(const Level& level, const Term& term) {
    const Parameter* parameter = term.is(Term::Kind::Name) ? parameterNamed(level, term.name) : nullptr;
    return parameter != nullptr ? static_cast<Index>(parameter - level.parameters.data()) : noIndex;
}

std::vector<bool> settableParametersOf(const Level& level) {
    std::vector<bool> settable(level.parameters.size(), true);
    if (!level.recipe)
        return settable;
    auto used = level.recipe->uses.structural;
    for (const ParameterUse& use : level.recipe->uses.numbers)
        used.insert(use.formula->names().begin(), use.formula->names().end());
    for (std::size_t place = 0; place < settable.size(); ++place) {
        const std::string& name = level.parameters[place].name;
        settable[place] = !used.contains(name) &&
                          std::ranges::none_of(level.recipe->assignments, [&](const Assignment& each) {
                              return computesWith(each, name);
                          });
    }
    return settable;
}

} // namespace ferretsim
