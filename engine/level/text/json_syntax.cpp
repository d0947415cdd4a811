#include "level/text/json_syntax.hpp"

#include "support/saved_text.hpp"
#include "support/text.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

/// Without its heading, which repeats the place. What it quotes may be as long as the file.
std::string libraryCause(const SyntaxError& error) {
    constexpr std::size_t longestQuote = 40;
    std::string cause(error.message.substr(error.message.find(": ") + 1));
    const std::size_t quote = cause.rfind(error.lastRead);
    if (quote != std::string::npos && (error.lastRead.size() > longestQuote || !isUtf8(error.lastRead)))
        cause.replace(quote, error.lastRead.size(), "…");
    return std::string(trimmed(cause));
}

/// The first offset from `offset` that is not in a blank or a comment.
std::size_t afterBlanks(std::string_view text, std::size_t offset) {
    while (offset < text.size()) {
        const char c = text[offset];
        if (c == ' ' || c == '\n' || c == '\r' || c == '\t') {
            ++offset;
        } else if (c == '/' && text.substr(offset).starts_with("//")) {
            offset = std::min(text.find_first_of("\r\n", offset), text.size());
        } else if (c == '/' && text.substr(offset).starts_with("/*")) {
            const std::size_t end = text.find("*/", offset + 2);
            if (end == std::string_view::npos)
                break;
            offset = end + 2;
        } else {
            break;
        }
    }
    return offset;
}

/// Whether there is a comma at the offset with no value after it.
bool isTrailingComma(std::string_view text, std::size_t offset, bool afterRoot) {
    if (!text.substr(offset).starts_with(','))
        return false;
    const std::string_view rest = text.substr(afterBlanks(text, offset + 1));
    return rest.empty() ? afterRoot : rest[0] == ']' || rest[0] == '}';
}

/// `read` is the part of the token that the library has read, and is not empty.
std::string_view likelyFix(std::string_view before, std::string_view gap, std::string_view read) {
    const char first = read.front();
    if (first == '"' && (read.size() == 1 || read.back() != '"'))
        return read.find('\\') != std::string_view::npos && read.back() >= ' '
                   ? R"(write a backslash as \\, or use / in a file's path)"
                   : "a closing quote may be missing";
    const bool followsDigit = !before.empty() && isDigit(before.back());
    if (gap == "," && followsDigit && isDigit(first))
        return "a number takes a decimal point, not a comma";
    if (first == '\'')
        return "use straight double quotes";
    if (first == '#' || first == '/')
        return "a comment starts with //, or lies between /* and */";
    const bool isNumber = isDigit(first) || first == '-';
    if (first == '.' || first == '+' ||
        (isNumber && (!isDigit(read.back()) || (gap.empty() && followsDigit))))
        return "write numbers like 0.5, -2 or 1e-3";
    if (first == ',' || first == ':')
        return "";
    if (!isNumber && std::string_view(R"("[]{})").find(first) == std::string_view::npos && read != "true" &&
        read != "false" && read != "null")
        return "keys and words need double quotes; only numbers, true, false and null go without";
    return gap.find_first_of(",:") == std::string_view::npos
               ? "a comma, a colon or a bracket may be missing before this"
               : "";
}

/// Where a character that only looks right would have to be, to cause this error.
std::string_view suspectText(std::string_view text, std::size_t token, std::string_view read) {
    if (static_cast<unsigned char>(read.front()) >= 0x80)
        return text.substr(token, 3);
    // A string that a curly quote was meant to close runs on to the line's end, or to the next string.
    if (read.front() == '"' && read.back() != '"')
        return read;
    if (token >= 2 && text[token - 1] == '"')
        return text.substr(0, token).substr(std::min(text.rfind('"', token - 2), token));
    return {};
}

} // namespace

Place LineCounter::placeOf(std::size_t offset) {
    for (; offset_ < offset; ++offset_) {
        const char c = text_[offset_];
        if (c == '\n' || (c == '\r' && !text_.substr(offset_).starts_with("\r\n")))
            place_ = {place_.line + 1, 1};
        else if ((static_cast<unsigned char>(c) & 0xC0) != 0x80) // not the tail of a UTF-8 character
            ++place_.column;
    }
    return place_;
}

std::size_t nextToken(std::string_view text, std::size_t offset) {
    offset = afterBlanks(text, offset);
    while (offset < text.size() && (text[offset] == ',' || text[offset] == ':'))
        offset = afterBlanks(text, offset + 1);
    return offset;
}

std::string explainSyntaxError(const SyntaxError& error) {
    const auto [message, lastRead, text, previousEnd, token, end, isOutermost] = error;
    if (previousEnd == 0 && token == text.size())
        return "the file is empty; expected a JSON object";
    if (std::string_view line = text.substr(token); !isUtf8(takeLine(line)))
        return encodingFault;
    if (const std::size_t next = afterBlanks(text, previousEnd); isTrailingComma(text, next, isOutermost))
        return "not valid JSON: there is a trailing comma on line " +
               std::to_string(LineCounter(text).placeOf(next).line) +
               "; remove the comma after the last value";
    const std::string fault = "not valid JSON: " + libraryCause(error);
    if (token == text.size())
        return fault + "; a closing bracket is missing, or the file was cut short";
    const std::string_view read = text.substr(token, end - token);
    if (const std::string hint = lookalikeHint(suspectText(text, token, read)); !hint.empty())
        return fault + hint;
    const std::string_view fix =
        likelyFix(text.substr(0, previousEnd), text.substr(previousEnd, token - previousEnd), read);
    return fault + (fix.empty() ? "" : "; ") + std::string(fix);
}

} // namespace ferretsim
