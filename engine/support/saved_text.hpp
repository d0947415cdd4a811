// What editors and spreadsheets do to a text file. Every reader of one uses these.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ferretsim {

/// What to say of text with a zero byte in it.
inline constexpr const char* zeroByteFault =
    "expected UTF-8 text, found a zero byte; if the file is UTF-16 (\"Unicode\"), save it as UTF-8";

/// What to say of other text that is not UTF-8.
inline constexpr const char* encodingFault =
    "this is not UTF-8, but perhaps Latin-1 (\"ANSI\"); save the file as UTF-8";

bool isUtf8(std::string_view text);

std::string_view withoutByteOrderMark(std::string_view text);

/// Takes a line and its end, which is LF, CRLF or CR, off the front. Returns the line alone.
std::string_view takeLine(std::string_view& text);

std::string withDecimalPoint(std::string_view number);

/// As parseNumber, but 0,5 is a half too.
std::optional<double> parseDecimal(std::string_view text);

/// If the text has a character that a word processor puts in place of a plain one, "; " and what to do.
std::string lookalikeHint(std::string_view text);

} // namespace ferretsim
