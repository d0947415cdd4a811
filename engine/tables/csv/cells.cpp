#include "tables/csv/cells.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace ferretsim {
namespace {

bool looksLikeFormula(std::string_view name) {
    const std::size_t first = name.find_first_not_of("' ");
    return first != std::string_view::npos &&
           std::string_view("=+-@\t\r\n").find(name[first]) != std::string_view::npos;
}

bool needsQuotes(char c) {
    // Not RFC 4180's, but spreadsheets in many countries also split at a semicolon or a tab, and what
    // followed one could be a formula.
    return c == ',' || c == '"' || c == '\n' || c == '\r' || c == ';' || c == '\t';
}

} // namespace

char* writeNumber(char* out, double value) {
    if (value == 0) {
        *out = '0';
        return out + 1;
    }
    // Processors disagree on the sign of a NaN.
    return std::to_chars(out, out + longestNumber, std::isnan(value) ? std::abs(value) : value).ptr;
}

std::string numberCell(double value) {
    std::array<char, longestNumber> text{};
    return {text.data(), writeNumber(text.data(), value)};
}

char* writeName(char* out, std::string_view name) {
    const bool quoted = std::ranges::any_of(name, needsQuotes);
    if (quoted)
        *out++ = '"';
    if (looksLikeFormula(name))
        *out++ = '\'';
    for (const char c : name) {
        *out++ = c;
        if (c == '"')
            *out++ = c;
    }
    if (quoted)
        *out++ = '"';
    return out;
}

std::string nameCell(std::string_view name) {
    std::string cell(longestCell(name), '\0');
    cell.resize(static_cast<std::size_t>(writeName(cell.data(), name) - cell.data()));
    return cell;
}

std::string_view unguardedName(std::string_view cell) {
    return cell.starts_with('\'') && looksLikeFormula(cell) ? cell.substr(1) : cell;
}

} // namespace ferretsim
