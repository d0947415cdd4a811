// The grammar of expressions, from the loosest binding to the tightest:
//
//     or    and    not    < <= > >= == !=    + -    * / %    unary -    ^ (to the right)    @t and @t0..t1
//
// An operand is a number, a name, a call, a path into a table, or an expression in brackets.
#pragma once

#include "expression/term.hpp"

#include <functional>
#include <optional>

namespace ferretsim {

inline constexpr std::size_t longestExpression = 10'000; ///< bytes
inline constexpr std::size_t deepestExpression = 64;     ///< of brackets, calls, signs and powers

/// Says whether the level has something that a name or a pattern fits.
using KnowsName = std::function<bool(std::string_view)>;

/// A name at the end of an event's path stops at a comma, or at an operator with blanks around it, unless
/// `knowsName` accepts it with them. Throws ExpressionError.
Term parseExpression(std::string_view text, const KnowsName& knowsName = {});

/// How many steps of a path, after the table's own name, are names that pick rows. The rest pick the column.
/// Empty if there is no such table.
std::optional<std::size_t> namesInPathTo(std::string_view table);

/// Whether it can stand in an expression without quotes.
bool isPlainName(std::string_view name);

/// The name as an expression must have it.
std::string nameText(std::string_view name);

/// The same for a path.
std::string pathText(const Path& path);

} // namespace ferretsim
