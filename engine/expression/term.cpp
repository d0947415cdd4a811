#include "expression/term.hpp"

#include "support/text.hpp"

#include <algorithm>

namespace ferretsim {

bool Term::isCallOf(std::string_view function) const {
    return is(Kind::Call) && equalIgnoringCase(name, function);
}

std::string ExpressionError::explain(std::string_view text) const {
    if (offset_ >= text.size())
        return "at the end of " + inQuotes(text) + ": " + what();
    const auto startsCharacter = [](char byte) {
        return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U;
    };
    const auto before = std::ranges::count_if(text.substr(0, offset_), startsCharacter);
    return "at character " + std::to_string(before + 1) + " of " + inQuotes(text) + ": " + what();
}

} // namespace ferretsim
