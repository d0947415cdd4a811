// Changing parts of the expressions that a level keeps as text.
#pragma once

#include "expression/term.hpp"
#include "level/spec/level.hpp"

#include <functional>

namespace ferretsim {

/// What a name stands for where it is written.
enum class NameRole : std::uint8_t { Value, Entity, Function };

/// Each gives new text, or nothing to leave the old.
struct Rewriting {
    std::function<std::optional<std::string>(const Path& column)> column;
    std::function<std::optional<std::string>(const std::string& name, NameRole role)> name = {};
};

/// Text that does not parse is left for whoever binds it to report.
void rewrite(std::string& expression, const Rewriting& rewriting);

/// A number as an operand, to the bit.
std::string operandText(double value);

/// Empty if it does not parse, which the checks report.
std::optional<Path> pathIn(std::string_view text);

/// Visits the expressions that act on a run: those of controls and triggers.
void forEachRule(Level& level, const std::function<void(std::string&)>& visit);

/// Visits those that report on it: measures and expectations.
void forEachReport(Level& level, const std::function<void(std::string&)>& visit);

} // namespace ferretsim
