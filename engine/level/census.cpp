#include "level/census.hpp"

#include "level/json.hpp"
#include "level/json_syntax.hpp"
#include "level/level.hpp"
#include "support/saved_text.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <array>

namespace ferretsim {
namespace {

/// Counts the values in the lists under a key, and in their rows.
struct ListTally {
    enum class Kind : std::uint8_t {
        Entities, ///< directly under the root
        Parts,
        Table ///< counted by itself, since a mesh that is written twice counts once
    };

    std::string_view key;
    Kind kind;
    std::size_t mostValues;
    std::size_t limit;
    const char* noun;
    std::size_t values = 0;
};

/// The offset after a string, a bracket or a bare word.
std::size_t endOfToken(std::string_view text, std::size_t start) {
    const auto isBracket = [](char c) { return c == '[' || c == ']' || c == '{' || c == '}'; };
    std::size_t end = start + 1;
    if (text[start] == '"') {
        while (end < text.size() && text[end] != '"')
            end += text[end] == '\\' ? 2 : 1;
        return std::min(end + 1, text.size());
    }
    if (!isBracket(text[start]))
        while (end < text.size() && text[end] > ' ' && text[end] != ',' && text[end] != '/' &&
               !isBracket(text[end]))
            ++end;
    return end;
}

class Census {
public:
    Census(std::string_view text, const std::string& file) : text_(text), file_(file) {}

    void take() {
        std::string_view previous;
        for (std::size_t at = nextToken(text_, 0); at < text_.size() && open_.size() <= deepestNesting;) {
            const std::string_view token = text_.substr(at, endOfToken(text_, at) - at);
            if (token == "[") {
                open_.push_back(tallyOfListAfter(previous));
            } else if (token == "]" || token == "}") {
                open_.pop_back();
            } else {
                count(at);
                if (token == "{")
                    open_.push_back(nullptr);
            }
            if (open_.size() < 2 || token.starts_with('/')) // the level's end, or a comment that has none
                return;
            previous = token;
            at = nextToken(text_, at + token.size());
        }
    }

private:
    ListTally* tallyOfListAfter(std::string_view token) {
        if (!token.starts_with('"'))
            return open_.back();
        for (ListTally& tally : tallies_) {
            if (!equalIgnoringCase(token.substr(1, token.size() - 2), tally.key) ||
                (tally.kind == ListTally::Kind::Entities && open_.size() != 2))
                continue;
            if (tally.kind == ListTally::Kind::Table)
                tally.values = 0;
            return &tally;
        }
        return nullptr;
    }

    void count(std::size_t offset) {
        ListTally* tally = open_.back();
        if (tally != nullptr && ++tally->values > tally->mostValues)
            throw InputError(Diagnostic{
                Severity::Error, file_, LineCounter(text_).placeOf(offset), std::string(tally->key),
                "this is past the limit of " + std::to_string(tally->limit) + ' ' + tally->noun});
    }

    std::string_view text_;
    const std::string& file_;
    // A soft body has at least 2 particles, and a grid of n heights at least n − 2 triangles.
    std::array<ListTally, 5> tallies_{
        {{"bodies", ListTally::Kind::Entities, mostBodies, mostBodies, "bodies"},
         {"softBodies", ListTally::Kind::Entities, mostParticles / 2, mostParticles, "particles"},
         {"shapes", ListTally::Kind::Parts, mostShapes, mostShapes, "shapes"},
         {"triangles", ListTally::Kind::Table, 3 * mostTriangles, mostTriangles, "triangles"},
         {"heights", ListTally::Kind::Table, mostTriangles + 2, mostTriangles, "triangles"}}};
    std::vector<ListTally*> open_{nullptr}; ///< for the file and each open bracket; null if not counted
};

} // namespace

void refuseOverlongLists(std::string_view text, const std::string& file) {
    if (text.size() > mostBodies) // a value and its comma are 2 bytes or more
        Census(withoutByteOrderMark(text), file).take();
}

} // namespace ferretsim
