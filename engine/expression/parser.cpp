#include "expression/parser.hpp"

#include "support/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

namespace ferretsim {
namespace {

using TermKind = Term::Kind;

struct TableSyntax {
    std::string_view table;
    std::size_t names;
};

constexpr auto tableSyntaxes = std::to_array<TableSyntax>({{"bodies", 1},
                                                           {"joints", 1},
                                                           {"energy", 0},
                                                           {"contacts", 2},
                                                           {"wind", 1},
                                                           {"fluid", 1},
                                                           {"events", 3},
                                                           {"particles", 2},
                                                           {"sound", 2}});

struct Infix {
    std::string_view sign;
    int binding;
};

constexpr int notBinding = 3;
constexpr int comparisonBinding = 4;
constexpr int signBinding = 7;
constexpr int powerBinding = 8;

/// A sign stands before the shorter ones that it starts with.
constexpr auto infixes = std::to_array<Infix>({{"or", 1},
                                               {"and", 2},
                                               {"<=", comparisonBinding},
                                               {">=", comparisonBinding},
                                               {"==", comparisonBinding},
                                               {"!=", comparisonBinding},
                                               {"<", comparisonBinding},
                                               {">", comparisonBinding},
                                               {"+", 5},
                                               {"-", 5},
                                               {"*", 6},
                                               {"/", 6},
                                               {"%", 6},
                                               {"^", powerBinding}});

constexpr std::string_view blanks = " \t\r\n";

bool isDecimalDigit(char c) {
    return c >= '0' && c <= '9';
}

/// Every character beyond ASCII counts as a letter, so that μ and θ are names.
bool isInName(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || isDecimalDigit(c) ||
           static_cast<unsigned char>(c) >= 0x80;
}

bool startsWithSign(std::string_view text, std::string_view sign) {
    return text.starts_with(sign) &&
           (!isInName(sign.back()) || text.size() == sign.size() || !isInName(text[sign.size()]));
}

const Infix* infixAt(std::string_view text) {
    const auto* found =
        std::ranges::find_if(infixes, [&](const Infix& infix) { return startsWithSign(text, infix.sign); });
    return found != infixes.end() ? found : nullptr;
}

/// Up to a comma, or to an operator with a blank before it and a blank or a bracket after it.
std::string_view beforeOperator(std::string_view name) {
    for (std::size_t i = 0; i < name.size(); ++i) {
        const bool afterBlank = i > 0 && blanks.find(name[i - 1]) != std::string_view::npos;
        const Infix* infix = afterBlank ? infixAt(name.substr(i)) : nullptr;
        const std::string_view after = infix != nullptr ? name.substr(i + infix->sign.size(), 1) : "x";
        if (name[i] == ',' || name.substr(i) == "!" ||
            after.find_first_not_of(blanks) == std::string_view::npos)
            return name.substr(0, i);
    }
    return name;
}

// NOLINTBEGIN(misc-no-recursion): deepestExpression bounds it.
class ExpressionParser {
public:
    ExpressionParser(std::string_view text, const KnowsName& knowsName)
        : text_(text), knowsName_(knowsName) {}

    Term parse() {
        if (text_.size() > longestExpression)
            throw ExpressionError(0,
                                  "it is past the limit of " + std::to_string(longestExpression) + " bytes");
        Term term = expression(0);
        if (!rest().empty())
            fail(rest().starts_with('=')   ? "==, to compare"
                 : rest().starts_with('&') ? "the word and"
                 : rest().starts_with('|') ? "the word or"
                                           : "an operator");
        return term;
    }

private:
    /// Skips blanks.
    std::string_view rest() {
        at_ = std::min(text_.find_first_not_of(blanks, at_), text_.size());
        return text_.substr(at_);
    }

    bool take(std::string_view sign) {
        const bool found = startsWithSign(rest(), sign);
        advance(found ? sign.size() : 0);
        return found;
    }

    void advance(std::size_t bytes) {
        at_ += bytes;
        tokenEnd_ = bytes > 0 ? at_ : tokenEnd_;
    }

    [[noreturn]] void fail(const std::string& expected) {
        const std::string found = rest().empty() ? "" : ", found " + inQuotes(rest());
        throw ExpressionError(at_, "expected " + expected + found);
    }

    Term wrap(TermKind kind, std::string_view name, Term first, std::size_t begin) const {
        Term term{.kind = kind, .name = std::string(name), .begin = begin, .end = tokenEnd_};
        term.operands.push_back(std::move(first));
        return term;
    }

    void append(Term& term, Term operand) const {
        term.operands.push_back(std::move(operand));
        term.end = tokenEnd_;
    }

    /// Takes the operators that bind more tightly than `loosest`.
    Term expression(int loosest) {
        const std::size_t begin = text_.size() - rest().size();
        Term left = prefixed();
        bool compared = false;
        for (const Infix* infix = infixAt(rest()); infix != nullptr && infix->binding > loosest;
             infix = infixAt(rest())) {
            if (std::exchange(compared, infix->binding == comparisonBinding) && compared)
                throw ExpressionError(at_, "comparisons cannot be chained; join two with and");
            if (rest().starts_with("**"))
                fail("^, for a power");
            advance(infix->sign.size());
            left = wrap(TermKind::Operator, infix->sign, std::move(left), begin);
            append(left, infix->binding == powerBinding ? nested(signBinding) : expression(infix->binding));
        }
        return left;
    }

    Term nested(int loosest) {
        if (++depth_ > deepestExpression)
            throw ExpressionError(at_, "it is nested deeper than the limit of " +
                                           std::to_string(deepestExpression));
        Term term = expression(loosest);
        --depth_;
        return term;
    }

    Term prefixed() {
        const std::size_t begin = text_.size() - rest().size();
        if (take("not"))
            return wrap(TermKind::Operator, "not", nested(notBinding), begin);
        if (take("-"))
            return wrap(TermKind::Operator, "-", nested(signBinding), begin);
        if (take("+"))
            return nested(signBinding);
        Term term = operand();
        if (!take("@"))
            return term;
        term = wrap(TermKind::At, "@", std::move(term), begin);
        append(term, moment());
        if (take(".."))
            append(term, moment());
        return term;
    }

    Term moment() {
        if (rest().starts_with('-'))
            fail("a time of 0 seconds or more");
        take("+");
        return operand();
    }

    Term operand() {
        if (take("(")) {
            Term term = nested(0);
            if (!take(")"))
                fail(")");
            return term;
        }
        const std::size_t begin = at_;
        const bool isNumber = rest().find_first_of(".0123456789") == 0;
        Term term = isNumber ? number() : named();
        term.begin = begin;
        term.end = tokenEnd_;
        return term;
    }

    Term number() {
        Term term;
        const std::string_view digits = rest().substr(0, rest().find(".."));
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), term.number);
        if (error != std::errc{})
            fail(error == std::errc::result_out_of_range ? "a number between about 1e-323 and 1.8e308"
                                                         : "a number");
        advance(static_cast<std::size_t>(end - digits.data()));
        return term;
    }

    Term named() {
        const std::size_t begin = at_;
        const bool isQuoted = startsQuote();
        if (!isQuoted && infixAt(rest()) != nullptr)
            fail("a number, a name or (");
        Term term{.kind = TermKind::Name, .name = isQuoted ? quoted() : word("a number, a name or (")};
        if (take("("))
            takeArguments(term);
        else if (!isQuoted && startsStep())
            return path(term.name, begin);
        return term;
    }

    void takeArguments(Term& call) {
        call.kind = TermKind::Call;
        if (take(")"))
            return;
        for (bool more = true; more; more = take(","))
            call.operands.push_back(call.isCallOf("distance") ? entity() : nested(0));
        if (!take(")"))
            fail(", or )");
    }

    /// An argument of distance(), which may have blanks and signs in it.
    Term entity() {
        Term term{.kind = TermKind::Name, .begin = text_.size() - rest().size()};
        term.name = startsQuote() ? quoted() : freeText(rest().substr(0, rest().find_first_of(",()")));
        term.end = tokenEnd_;
        return term;
    }

    bool startsQuote() { return rest().find_first_of("\"'") == 0; }
    bool startsStep() {
        return rest().starts_with('[') || (rest().starts_with('.') && !rest().starts_with(".."));
    }

    std::string quoted() {
        std::string_view after = rest();
        std::optional<std::string> name = takeQuoted(after);
        if (!name)
            throw ExpressionError(at_, "this quote is not closed");
        advance(rest().size() - after.size());
        return std::move(*name);
    }

    std::string word(const std::string& expected) {
        const std::string_view text = rest();
        const std::string name(text.begin(), std::ranges::find_if_not(text, isInName));
        if (name.empty())
            fail(expected);
        advance(name.size());
        return name;
    }

    std::string freeText(std::string_view text) {
        text = trimmed(text);
        if (text.empty())
            fail("a name");
        advance(text.size());
        return std::string(text);
    }

    Term path(const std::string& table, std::size_t begin) {
        const std::optional<std::size_t> names = namesInPathTo(table);
        if (!names) {
            std::vector<std::string_view> tables;
            tables.reserve(tableSyntaxes.size());
            for (const TableSyntax& syntax : tableSyntaxes)
                tables.push_back(syntax.table);
            throw ExpressionError(begin, "there is no table " + inQuotes(table) + "; expected " +
                                             alternatives(tables));
        }
        Term term{.kind = TermKind::Column, .path = {{PathStep::Kind::Word, table}}};
        while (startsStep())
            if (!take("."))
                term.path.push_back(bracketed());
            else
                term.path.push_back(
                    {PathStep::Kind::Word, term.path.size() > *names ? word("a column") : rowName(table)});
        return term;
    }

    /// In other tables a column follows, so the dot before that shows where the name ends.
    std::string rowName(std::string_view table) {
        const std::string_view whole = rest().substr(0, rest().find_first_of(pathWordEnds));
        const std::string_view shorter = beforeOperator(whole);
        const bool isCut = equalIgnoringCase(table, "events") && shorter != whole &&
                           !(knowsName_ && knowsName_(trimmed(whole)));
        return freeText(isCut ? shorter : whole);
    }

    PathStep bracketed() {
        take("[");
        PathStep step{PathStep::Kind::Quoted, ""};
        if (startsQuote()) {
            step.text = quoted();
        } else {
            const std::string_view text = rest();
            const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), step.number);
            if (error != std::errc{})
                fail("a position from 0, or a name in quotes (which a shell may have removed)");
            step = {PathStep::Kind::Number, std::string(text.substr(0, end - text.data())), step.number};
            advance(step.text.size());
        }
        if (!take("]"))
            fail("]");
        return step;
    }

    std::string_view text_;
    const KnowsName& knowsName_;
    std::size_t at_ = 0;
    std::size_t tokenEnd_ = 0; ///< of the last that was taken
    std::size_t depth_ = 0;
};
// NOLINTEND(misc-no-recursion)

std::string inDoubleQuotes(std::string_view name) {
    std::string text = "\"";
    for (const char c : name)
        text.append(c == '"' || c == '\\' ? 1 : 0, '\\').push_back(c);
    return text + '"';
}

} // namespace

Term parseExpression(std::string_view text, const KnowsName& knowsName) {
    return ExpressionParser(text, knowsName).parse();
}

std::optional<std::size_t> namesInPathTo(std::string_view table) {
    for (const TableSyntax& syntax : tableSyntaxes)
        if (equalIgnoringCase(table, syntax.table))
            return syntax.names;
    return std::nullopt;
}

bool isPlainName(std::string_view name) {
    return !name.empty() && !isDecimalDigit(name.front()) && std::ranges::all_of(name, isInName) &&
           infixAt(name) == nullptr && name != "not";
}

std::string nameText(std::string_view name) {
    return isPlainName(name) ? std::string(name) : inDoubleQuotes(name);
}

std::string pathText(const Path& path) {
    std::string text;
    for (const PathStep& step : path) {
        if (step.kind == PathStep::Kind::Number)
            text += '[' + step.text + ']';
        else if (step.kind == PathStep::Kind::Quoted && !isPlainName(step.text))
            text += '[' + inDoubleQuotes(step.text) + ']';
        else
            text += (text.empty() ? "" : ".") + step.text;
    }
    return text;
}

} // namespace ferretsim
