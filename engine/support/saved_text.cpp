#include "support/saved_text.hpp"

#include "support/text.hpp"

#include <algorithm>
#include <array>
#include <locale>

namespace ferretsim {

bool isUtf8(std::string_view text) {
    const std::u8string units(text.begin(), text.end());
    std::mbstate_t state{};
    return std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic())
               .length(state, units.data(), units.data() + units.size(), units.size()) == std::ssize(units);
}

std::string_view withoutByteOrderMark(std::string_view text) {
    return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

std::string_view takeLine(std::string_view& text) {
    const std::string_view line(text.begin(),
                                std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    return line;
}

std::string withDecimalPoint(std::string_view number) {
    std::string pointed(number);
    std::ranges::replace(pointed, ',', '.');
    return pointed;
}

std::optional<double> parseDecimal(std::string_view text) {
    const std::optional<double> number = parseNumber(text);
    return number ? number : parseNumber(withDecimalPoint(text));
}

std::string lookalikeHint(std::string_view text) {
    const auto has = [&](const char* character) { return text.find(character) != std::string_view::npos; };
    if (std::ranges::any_of(std::array{"“", "”", "„", "‘", "’"}, has))
        return "; replace the curly quotes with straight double quotes";
    if (has("\u00A0") || has("\u202F"))
        return "; replace the no-break space with a plain one";
    if (has("−") || has("–"))
        return "; write a minus sign as -";
    return "";
}

} // namespace ferretsim
