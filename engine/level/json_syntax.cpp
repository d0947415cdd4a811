#include "level/json_syntax.hpp"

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

std::string_view likelyFix(std::string_view cause, std::string_view before, std::string_view gap,
                           std::string_view rest) {
    const auto says = [&](std::string_view words) { return cause.find(words) != std::string_view::npos; };
    const bool afterComma = trimmed(gap).starts_with(',');
    if (rest.empty())
        return "a closing bracket is missing, or the file was cut short";
    if (says("UTF-8"))
        return "save the file as UTF-8";
    if (says("backslash"))
        return R"(write a backslash as \\, or use / in a file's path)";
    if (says("control character"))
        return "a closing quote may be missing";
    if (afterComma && (rest[0] == ']' || rest[0] == '}'))
        return "remove the comma before it";
    if (gap == "," && !before.empty() && isDigit(before.back()) && isDigit(rest[0]))
        return "a number takes a decimal point, not a comma";
    if (rest[0] == '\'' || rest.starts_with("“") || rest.starts_with("”") || rest.starts_with("‘"))
        return "use straight double quotes";
    if (rest.starts_with("\u00A0"))
        return "replace this no-break space with a plain one";
    if (rest.starts_with("−") || rest.starts_with("–"))
        return "write a minus sign as -";
    if (rest[0] == '#')
        return "a comment starts with //";
    if (rest[0] == '.' || rest[0] == '+' || says("invalid number"))
        return "write numbers like 0.5, -2 or 1e-3";
    if (says("invalid literal"))
        return "keys and words need double quotes; only numbers, true, false and null go without";
    if (!afterComma && (says("expected '}'") || says("expected ']'")))
        return "a comma or a bracket may be missing before this";
    return "";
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

std::string_view withoutByteOrderMark(std::string_view text) {
    return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

std::size_t nextToken(std::string_view text, std::size_t offset) {
    while (offset < text.size()) {
        const char c = text[offset];
        if (c == ' ' || c == ',' || c == ':' || c == '\n' || c == '\r' || c == '\t') {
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

std::string explainSyntaxError(std::string_view message, std::string_view text, std::size_t previousEnd,
                               std::size_t token) {
    if (previousEnd == 0 && token == text.size())
        return "the file is empty; expected a JSON object";
    if (message.find("number overflow") != std::string_view::npos)
        return "this number is too large; the largest is about 1.8e308";
    const std::string cause = causeIn(message);
    const std::string_view fix = likelyFix(cause, text.substr(0, previousEnd),
                                           text.substr(previousEnd, token - previousEnd), text.substr(token));
    return "not valid JSON: " + cause + (fix.empty() ? "" : "; ") + std::string(fix);
}

} // namespace ferretsim
