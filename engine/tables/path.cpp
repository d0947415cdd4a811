#include "tables/path.hpp"

#include "support/diagnostics.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <charconv>

namespace ferretsim {
namespace {

class PathParser {
public:
    explicit PathParser(std::string_view text) : whole_(text), rest_(text) {}

    Path parse() {
        Path path{word()};
        while (true)
            if (skip('.'))
                path.push_back(word());
            else if (skip('['))
                path.push_back(bracketed());
            else
                return path;
    }

    [[nodiscard]] std::string_view rest() const { return rest_; }

    [[noreturn]] void fail(const std::string& expected) const {
        throw InputError("cannot read the path " + inQuotes(whole_) + ": expected " + expected +
                         (rest_.empty() ? " at its end" : " before " + inQuotes(rest_)));
    }

private:
    void skipBlanks() { rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size())); }

    bool skip(char c) {
        skipBlanks();
        const bool found = rest_.starts_with(c);
        rest_.remove_prefix(found ? 1 : 0);
        return found;
    }

    PathStep word() {
        const std::string_view text = rest_.substr(0, rest_.find_first_of(pathWordEnds));
        if (trimmed(text).empty())
            fail("a key or a name");
        rest_.remove_prefix(text.size());
        return {PathStep::Kind::Word, std::string(trimmed(text)), 0};
    }

    PathStep bracketed() {
        skipBlanks();
        PathStep step = rest_.find_first_of("\"'") == 0 ? quoted() : number();
        if (!skip(']'))
            fail("]");
        return step;
    }

    PathStep quoted() {
        std::optional<std::string> name = takeQuoted(rest_);
        if (!name)
            fail("a closing quote");
        return {PathStep::Kind::Quoted, std::move(*name), 0};
    }

    PathStep number() {
        PathStep step{PathStep::Kind::Number, "", 0};
        const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), step.number);
        if (error != std::errc{})
            fail("a position from 0, or a name in quotes (which a shell may have removed),");
        step.text = rest_.substr(0, end - rest_.data());
        rest_.remove_prefix(step.text.size());
        return step;
    }

    std::string_view whole_;
    std::string_view rest_;
};

} // namespace

bool PathStep::matches(std::string_view name) const {
    return kind == Kind::Word ? matchesWildcard(text, name) : kind == Kind::Quoted && text == name;
}

std::optional<std::string> takeQuoted(std::string_view& text) {
    const char quote = text.front();
    std::string name;
    for (text.remove_prefix(1); !text.starts_with(quote); text.remove_prefix(1)) {
        if (text.size() > 1 && text[0] == '\\' && (text[1] == quote || text[1] == '\\'))
            text.remove_prefix(1);
        if (text.empty())
            return std::nullopt;
        name += text.front();
    }
    text.remove_prefix(1);
    return name;
}

Path takePath(std::string_view& text) {
    PathParser parser(text);
    Path path = parser.parse();
    text = parser.rest();
    return path;
}

Path parsePath(std::string_view text) {
    PathParser parser(text);
    Path path = parser.parse();
    if (!parser.rest().empty())
        parser.fail("a dot or [");
    return path;
}

bool matchesWildcard(std::string_view pattern, std::string_view name) {
    std::size_t star = pattern.find('*');
    if (star == std::string_view::npos)
        return pattern == name;
    if (!name.starts_with(pattern.substr(0, star)))
        return false;
    name.remove_prefix(star);
    // Taking each piece between two stars as early as possible leaves the most for the rest.
    while (true) {
        pattern.remove_prefix(star + 1);
        star = pattern.find('*');
        if (star == std::string_view::npos)
            return name.ends_with(pattern);
        const std::size_t found = name.find(pattern.substr(0, star));
        if (found == std::string_view::npos)
            return false;
        name.remove_prefix(found + star);
    }
}

std::string pathTo(std::string_view parent, std::string_view name) {
    const auto special = [](char c) {
        return static_cast<unsigned char>(c) <= ' ' || c == '*' || c == '"' ||
               pathWordEnds.find(c) != std::string_view::npos;
    };
    if (name.empty() || std::ranges::any_of(name, special))
        return std::string(parent) + '[' + jsonQuoted(name) + ']';
    return std::string(parent) + (parent.empty() ? "" : ".") + std::string(name);
}

} // namespace ferretsim
