#include "level/text/json.hpp"
#include "level/text/json_events.hpp"
#include "level/text/json_syntax.hpp"
#include "support/saved_text.hpp"
#include "support/text.hpp"

namespace ferretsim {
namespace {

bool namesTableOfNumbers(std::string_view key) {
    constexpr std::array keys{"points", "vertices", "triangles", "heights"};
    return std::ranges::any_of(keys, [&](const char* table) { return equalIgnoringCase(key, table); });
}

void packLastRow(Json& table) {
    const std::size_t width = table.items.front().items.size();
    if (table.items.size() < 2 || width == 0 || !table.items.back().isRowOf(width))
        return;
    std::vector<double>& packed = table.packedRows ? *table.packedRows : table.packedRows.emplace();
    for (const Json& item : table.items.back().items)
        packed.push_back(item.number);
    table.items.pop_back();
}

class TreeBuilder {
public:
    TreeBuilder(std::string_view text, const std::string& file, const ItemSink& sink)
        : text_(text), file_(file), sink_(sink), lines_(text) {}

    Json build() {
        // The library would take a zero byte for the end of the text.
        if (const std::size_t zero = text_.find('\0'); zero != std::string_view::npos)
            fail(zero, zeroByteFault);
        readJsonEvents(text_, cursor_, *this);
        return std::move(root_);
    }

    // NOLINTBEGIN(readability-identifier-naming): the library calls these.
    bool null() {
        start(Json::Kind::Null);
        return finish();
    }
    bool boolean(bool value) {
        start(Json::Kind::Flag).flag = value;
        return finish();
    }
    bool number_integer(std::int64_t value) { return number(static_cast<double>(value)); }
    bool number_unsigned(std::uint64_t value) { return number(static_cast<double>(value)); }
    bool number_float(double value, const std::string& /*text*/) { return number(value); }
    bool string(const std::string& value) {
        start(Json::Kind::Text).text = value;
        return finish();
    }
    static bool binary(const nlohmann::json::binary_t& /*value*/) { return false; }
    bool start_object(std::size_t /*size*/) { return open(Json::Kind::Object); }
    bool start_array(std::size_t /*size*/) { return open(Json::Kind::List); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }
    bool key(const std::string& name) {
        Json& member = open_.back().value->items.emplace_back();
        member.key = name;
        member.place = takeToken();
        return true;
    }
    bool parse_error(std::size_t offset, const std::string& lastRead,
                     const nlohmann::json::exception& error) {
        constexpr int numberOverflow = 406;
        // A stray comma or colon lies before where the next token would be.
        const std::size_t end = std::max(offset, previousEnd_ + 1);
        const std::size_t token = std::min(nextToken(text_, previousEnd_), end - 1);
        fail(token, error.id == numberOverflow
                        ? "this number is too large; the largest is about 1.8e308"
                        : explainSyntaxError(
                              {error.what(), lastRead, text_, previousEnd_, token, end, open_.empty()}));
    }
    // NOLINTEND(readability-identifier-naming)

private:
    struct OpenValue {
        Json* value;
        Index itemCount;
        bool packsRows;
    };

    Place takeToken() {
        tokenStart_ = nextToken(text_, previousEnd_);
        previousEnd_ = static_cast<std::size_t>(cursor_ - text_.data());
        return lines_.placeOf(tokenStart_);
    }

    Json& start(Json::Kind kind) {
        const Place place = takeToken();
        Json* value = &root_;
        if (open_.empty()) {
            root_.place = place;
        } else if (OpenValue& parent = open_.back(); parent.value->is(Json::Kind::Object)) {
            value = &parent.value->items.back();
        } else {
            value = &parent.value->items.emplace_back();
            value->place = place;
            value->position = parent.itemCount++;
        }
        value->kind = kind;
        value->begin = static_cast<Index>(tokenStart_);
        value->end = static_cast<Index>(previousEnd_);
        return *value;
    }

    bool finish() {
        if (sink_ && open_.size() == 2 && open_.back().value->is(Json::Kind::List)) {
            Json& list = *open_.back().value;
            if (sink_(list, list.items.back()))
                list.items.pop_back();
        }
        return true;
    }

    bool number(double value) {
        Json& json = start(Json::Kind::Number);
        json.number = value;
        // The library has read one character more, to find the number's end.
        if (const char last = text_[previousEnd_ - 1]; last < '0' || last > '9')
            json.end = static_cast<Index>(--previousEnd_);
        return finish();
    }

    bool open(Json::Kind kind) {
        if (open_.size() == deepestNesting) {
            open_.resize(2); // the whole path would fill the screen
            fail(nextToken(text_, previousEnd_),
                 "lists and objects are nested deeper than the limit of " + std::to_string(deepestNesting));
        }
        Json& value = start(kind);
        value.items.reserve(kind == Json::Kind::List ? 3 : 8);
        open_.push_back(
            {&value, 0, kind == Json::Kind::List && !value.key.empty() && namesTableOfNumbers(value.key)});
        return true;
    }

    bool close() {
        takeToken();
        open_.back().value->end = static_cast<Index>(previousEnd_);
        open_.pop_back();
        if (!open_.empty() && open_.back().packsRows)
            packLastRow(*open_.back().value);
        return finish();
    }

    [[noreturn]] void fail(std::size_t offset, std::string message) {
        std::vector<const Json*> trail;
        for (std::size_t depth = 1; depth < open_.size(); ++depth)
            trail.push_back(open_[depth].value);
        throw InputError(Diagnostic{Severity::Error, file_, lines_.placeOf(offset), pathThrough("", trail),
                                    std::move(message)});
    }

    std::string_view text_;
    const std::string& file_;
    const ItemSink& sink_;
    const char* cursor_ = nullptr;
    std::size_t tokenStart_ = 0;  ///< of the last token that was taken,
    std::size_t previousEnd_ = 0; ///< and its end
    LineCounter lines_;
    Json root_;
    std::vector<OpenValue> open_;
};

} // namespace

Json parseJson(std::string_view text, const std::string& file, const ItemSink& sink) {
    return TreeBuilder(withoutByteOrderMark(text), file, sink).build();
}

} // namespace ferretsim
