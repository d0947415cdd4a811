// The operators and functions of expressions. Each gives the same bits on every machine. NaN stands for an
// empty value, and any operand that is used and is empty makes the result empty.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace ferretsim {

struct Operation {
    std::string_view name; ///< a sign, a word or a function's name
    std::uint8_t operands;
    double (*apply)(const double* operands);
    bool folds = false; ///< whether it takes any more operands, two at a time
};

/// "-" is there twice: with one operand, and with two.
std::span<const Operation> operations();

} // namespace ferretsim
