// Numbers and names as the cells of a CSV file.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace ferretsim {

/// As in -2.2250738585072014e-308.
inline constexpr std::size_t longestNumber = 24;

/// Writes the shortest text that reads back to the same double, and returns its end. There must be room
/// for `longestNumber` characters.
char* writeNumber(char* out, double value);

std::string numberCell(double value);

/// The room that writeName may need.
constexpr std::size_t longestCell(std::string_view name) {
    return 2 * name.size() + 3;
}

/// Writes a name, quoted as RFC 4180 requires, and returns its end. A name that a spreadsheet would take
/// for a formula gets an apostrophe in front. So does one that looks as if it already has been given one,
/// which lets a reader take it off again without doubt.
char* writeName(char* out, std::string_view name);

std::string nameCell(std::string_view name);

/// A cell's text without the apostrophe that writeName put in front, if it did.
std::string_view unguardedName(std::string_view cell);

} // namespace ferretsim
