// An expression as it was written: a tree of terms that know their places in the text.
#pragma once

#include "support/diagnostics.hpp"
#include "tables/path.hpp"

namespace ferretsim {

struct Term {
    enum class Kind : std::uint8_t {
        Number,
        Name,     ///< pitch, or "left leg" in quotes
        Column,   ///< of a table, by its path: bodies.ball.x
        Call,     ///< `name` of the operands
        Operator, ///< `name` is its sign or word; "-" and "not" may have one operand
        At        ///< x@t or x@t0..t1; the operands are in that order
    };

    Kind kind = Kind::Number;
    double number = 0;
    std::string name{};
    Path path{};
    std::vector<Term> operands{};
    std::size_t begin = 0, end = 0; ///< its bytes in the text

    [[nodiscard]] bool is(Kind other) const { return kind == other; }

    /// The names of the language's own functions are the same in any letter case.
    [[nodiscard]] bool isCallOf(std::string_view function) const;
};

/// Visits a term and then, if `visit` returns true, those inside it, from left to right.
void forEachTerm(const Term& root, const auto& visit) {
    for (std::vector pending{&root}; !pending.empty();) {
        const Term& term = *pending.back();
        pending.pop_back();
        for (std::size_t i = visit(term) ? term.operands.size() : 0; i-- > 0;)
            pending.push_back(&term.operands[i]);
    }
}

/// A mistake at one place in an expression. It does not hold the text, so pass it through `explaining`.
class ExpressionError : public std::runtime_error {
public:
    ExpressionError(std::size_t offset, const std::string& cause) : runtime_error(cause), offset_(offset) {}
    ExpressionError(const Term& term, const std::string& cause) : ExpressionError(term.begin, cause) {}

    /// `at character 5 of "2 * raduis": ...`
    [[nodiscard]] std::string explain(std::string_view text) const;

private:
    std::size_t offset_;
};

/// Turns the action's ExpressionError into an InputError that says where in `text` the mistake is.
decltype(auto) explaining(std::string_view text, const auto& action) {
    try {
        return action();
    } catch (const ExpressionError& error) {
        throw InputError(error.explain(text));
    }
}

} // namespace ferretsim
