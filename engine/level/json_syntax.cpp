#include "level/json_syntax.hpp"

#include "support/saved_text.hpp"
#include "support/text.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

/// "[json.exception...] syntax error while parsing value - invalid literal; last read: 'x'" → its middle.
std::string causeIn(std::string_view message) {
    if (const std::size_t dash = message.find(" - "); dash != std::string_view::npos)
        message.remove_prefix(dash + 3);
    return std::string(message.substr(0, message.find("; last read")));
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

/// `rest` starts at the token, and is not empty.
std::string_view likelyFix(std::string_view cause, std::string_view before, std::string_view gap,
                           std::string_view rest) {
    const auto says = [&](std::string_view words) { return cause.find(words) != std::string_view::npos; };
    if (says("backslash"))
        return R"(write a backslash as \\, or use / in a file's path)";
    if (says("control character"))
        return "a closing quote may be missing";
    if (gap == "," && !before.empty() && isDigit(before.back()) && isDigit(rest[0]))
        return "a number takes a decimal point, not a comma";
    if (rest[0] == '\'')
        return "use straight double quotes";
    if (rest[0] == '#')
        return "a comment starts with //";
    if (rest[0] == '.' || rest[0] == '+' || says("invalid number"))
        return "write numbers like 0.5, -2 or 1e-3";
    if (says("invalid literal"))
        return "keys and words need double quotes; only numbers, true, false and null go without";
    if (!trimmed(gap).starts_with(',') && (says("expected '}'") || says("expected ']'")))
        return "a comma or a bracket may be missing before this";
    return "";
}

/// Where a character that only looks right would have to be, to cause this error.
std::string_view suspectText(std::string_view cause, std::string_view text, std::size_t token) {
    std::string_view rest = text.substr(token);
    if (static_cast<unsigned char>(rest[0]) >= 0x80)
        return rest.substr(0, 3);
    // A string that a curly quote was meant to close runs on to the line's end, or to the next string.
    std::string_view string;
    if (cause.find("control character") != std::string_view::npos)
        string = takeLine(rest);
    else if (token >= 2 && text[token - 1] == '"')
        string = text.substr(0, token).substr(std::min(text.rfind('"', token - 2), token));
    return string;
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

std::string explainSyntaxError(std::string_view message, std::string_view text, std::size_t previousEnd,
                               std::size_t token) {
    if (previousEnd == 0 && token == text.size())
        return "the file is empty; expected a JSON object";
    if (message.find("number overflow") != std::string_view::npos)
        return "this number is too large; the largest is about 1.8e308";
    const std::string cause = causeIn(message);
    if (cause.find("UTF-8") != std::string::npos)
        return encodingFault;
    if (const std::size_t next = afterBlanks(text, previousEnd);
        isTrailingComma(text, next, cause.ends_with("expected end of input")))
        return "not valid JSON: there is a trailing comma on line " +
               std::to_string(LineCounter(text).placeOf(next).line) +
               "; remove the comma after the last value";
    const std::string fault = "not valid JSON: " + cause;
    if (token == text.size())
        return fault + "; a closing bracket is missing, or the file was cut short";
    if (const std::string hint = lookalikeHint(suspectText(cause, text, token)); !hint.empty())
        return fault + hint;
    const std::string_view fix = likelyFix(cause, text.substr(0, previousEnd),
                                           text.substr(previousEnd, token - previousEnd), text.substr(token));
    return fault + (fix.empty() ? "" : "; ") + std::string(fix);
}

} // namespace ferretsim
