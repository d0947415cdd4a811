// JSON values that know where they were written. Members keep their order, and a repeated key is kept too.
#pragma once

#include "support/boxed.hpp"
#include "support/diagnostics.hpp"
#include "support/index.hpp"

#include <functional>
#include <span>
#include <string_view>

namespace ferretsim {

inline constexpr std::size_t deepestNesting = 64;

struct Json {
    enum class Kind : std::uint8_t { Null, Flag, Number, Text, List, Object };

    Kind kind = Kind::Null;
    bool flag = false;
    Index position = noIndex; ///< in its list, if it is in one
    Place place;              ///< of its key, if it has one
    Index begin = 0, end = 0; ///< the value's bytes in the text, after any byte-order mark
    double number = 0;
    std::string key;
    std::string text;
    std::vector<Json> items;
    /// In a shape's table of numbers, the rows after the first that are like it lie here, end to end, and
    /// are not among the items. That takes a fifteenth of the memory.
    Boxed<std::vector<double>> packedRows;

    [[nodiscard]] bool is(Kind other) const { return kind == other; }

    /// Whether it is a list of this many numbers.
    [[nodiscard]] bool isRowOf(std::size_t width) const;

    /// The first member with this key, in any letter case, that is not null.
    [[nodiscard]] const Json* member(std::string_view name) const;
};

Json numberAt(Place place, double number);

/// Gives it, and all that it holds, this place.
void placeAll(Json& json, Place place);

/// For "expected ..., found ...".
std::string summaryOf(const Json& value);

/// On one line, with the members in their order.
std::string textOf(const Json& value);

/// For a file: each member of the root has a line, and so has each object or name within those.
std::string outlinedText(const Json& root);

/// Extends a path by values that each lie in the one before. List items go by their names, if they have any.
std::string pathThrough(std::string path, std::span<const Json* const> trail);

/// Is offered each finished item of the lists directly under the root. An item that it takes, by
/// returning true, is not kept, so a long list is never in memory as a tree.
using ItemSink = std::function<bool(const Json& list, const Json& item)>;

/// Throws InputError, which blames `file`.
Json parseJson(std::string_view text, const std::string& file, const ItemSink& sink = {});

/// Builds the text of a JSON list or object.
class JsonText {
public:
    /// With an indent, each entry has its own line; the closing bracket is indented two less.
    explicit JsonText(char opening, std::size_t indent = 0) : text_(1, opening), indent_(indent) {}

    void add(std::string_view value);
    void add(std::string_view key, std::string_view value);
    [[nodiscard]] std::string finish();

private:
    std::string text_;
    std::size_t indent_;
};

} // namespace ferretsim
