#include "level/resolve/rewriting.hpp"

#include "expression/parser.hpp"
#include "support/text.hpp"

namespace ferretsim {

void rewrite(std::string& expression, const Rewriting& rewriting) {
    Term root;
    try {
        root = parseExpression(expression);
    } catch (const ExpressionError&) {
        return;
    }
    std::string result;
    std::size_t copied = 0;
    const auto splice = [&](std::size_t begin, std::size_t end, const std::optional<std::string>& text) {
        if (!text)
            return;
        result.append(expression, copied, begin - copied).append(*text);
        copied = end;
    };
    const auto named = [&](const Term& term, NameRole role) {
        return rewriting.name ? rewriting.name(term.name, role) : std::nullopt;
    };
    forEachTerm(root, [&](const Term& term) {
        if (term.is(Term::Kind::Column)) {
            splice(term.begin, term.end, rewriting.column(term.path));
        } else if (term.is(Term::Kind::Name)) {
            splice(term.begin, term.end, named(term, NameRole::Value));
        } else if (term.isCallOf("distance")) {
            for (const Term& entity : term.operands)
                splice(entity.begin, entity.end, named(entity, NameRole::Entity));
            return false;
        } else if (term.is(Term::Kind::Call)) {
            // A name in quotes is at least as long as the name itself, and may hold a bracket.
            splice(term.begin, expression.find('(', term.begin + term.name.size()),
                   named(term, NameRole::Function));
        }
        return true;
    });
    expression = result.append(expression, copied);
}

std::string operandText(double value) {
    return value < 0 ? '(' + numberText(value) + ')' : numberText(value);
}

std::optional<Path> pathIn(std::string_view text) {
    try {
        return parsePath(text);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

void forEachRule(Level& level, const std::function<void(std::string&)>& visit) {
    for (NamedExpression& control : level.controls)
        visit(control.text);
    for (TimelineEntry& entry : level.timeline)
        if (!entry.when.empty())
            visit(entry.when);
}

void forEachReport(Level& level, const std::function<void(std::string&)>& visit) {
    for (NamedExpression& measure : level.measures)
        visit(measure.text);
    for (ExpectSpec& expect : level.expect)
        visit(expect.of);
}

} // namespace ferretsim
