#include "level/text/json.hpp"

#include "support/text.hpp"
#include "tables/path.hpp"

#include <algorithm>

namespace ferretsim {

bool Json::isRowOf(std::size_t width) const {
    return is(Kind::List) && items.size() == width &&
           std::ranges::all_of(items, [](const Json& item) { return item.is(Kind::Number); });
}

const Json* Json::member(std::string_view name) const {
    if (!is(Kind::Object))
        return nullptr;
    for (const Json& item : items)
        if (item.key.size() == name.size() && !item.is(Kind::Null) && equalIgnoringCase(item.key, name))
            return &item;
    return nullptr;
}

Json numberAt(Place place, double number) {
    Json json;
    json.kind = Json::Kind::Number;
    json.place = place;
    json.number = number;
    return json;
}

void placeAll(Json& json, Place place) {
    std::vector<Json*> pending{&json};
    while (!pending.empty()) {
        Json* value = pending.back();
        pending.pop_back();
        value->place = place;
        for (Json& item : value->items)
            pending.push_back(&item);
    }
}

std::string summaryOf(const Json& value) {
    switch (value.kind) {
    case Json::Kind::Null:
        return "null";
    case Json::Kind::Flag:
        return value.flag ? "true" : "false";
    case Json::Kind::Number:
        return numberText(value.number);
    case Json::Kind::Text:
        return "the text " + inQuotes(value.text);
    case Json::Kind::List:
        return "a list of " +
               std::to_string(
                   value.items.size() +
                   (value.packedRows ? value.packedRows->size() / value.items.front().items.size() : 0));
    case Json::Kind::Object:
        break;
    }
    return "an object";
}

std::string textOf(const Json& value) { // NOLINT(misc-no-recursion): deepestNesting bounds it.
    if (value.is(Json::Kind::Text))
        return jsonQuoted(value.text);
    if (!value.is(Json::Kind::List) && !value.is(Json::Kind::Object))
        return summaryOf(value);
    JsonText text(value.is(Json::Kind::List) ? '[' : '{');
    for (const Json& item : value.items)
        text.add(value.is(Json::Kind::List) ? textOf(item) : jsonQuoted(item.key) + ": " + textOf(item));
    return text.finish();
}

std::string outlinedText(const Json& root) {
    JsonText whole('{', 2);
    for (const Json& member : root.items) {
        const bool isList = member.is(Json::Kind::List);
        if (member.items.empty() || (isList && !member.items.front().is(Json::Kind::Object))) {
            whole.add(member.key, textOf(member));
            continue;
        }
        JsonText lines(isList ? '[' : '{', 4);
        for (const Json& item : member.items)
            lines.add(isList ? textOf(item) : jsonQuoted(item.key) + ": " + textOf(item));
        whole.add(member.key, lines.finish());
    }
    return whole.finish() + '\n';
}

std::string pathThrough(std::string path, std::span<const Json* const> trail) {
    constexpr std::size_t longestName = 200;
    for (const Json* value : trail) {
        const Json* name = value->member("name");
        if (value->position == noIndex)
            path = pathTo(path, std::string_view(value->key).substr(0, longestName));
        else if (name != nullptr && !name->text.empty() && name->text.size() <= longestName)
            path = pathTo(path, name->text);
        else
            path += '[' + std::to_string(value->position) + ']';
    }
    return path;
}

void JsonText::add(std::string_view value) {
    if (text_.size() > 1)
        text_ += indent_ > 0 ? "," : ", ";
    if (indent_ > 0)
        text_.append(1, '\n').append(indent_, ' ');
    text_ += value;
}

void JsonText::add(std::string_view key, std::string_view value) {
    add(jsonQuoted(key));
    text_.append(": ").append(value);
}

std::string JsonText::finish() {
    if (indent_ > 0 && text_.size() > 1)
        text_.append(1, '\n').append(indent_ - 2, ' ');
    text_ += text_.front() == '[' ? ']' : '}';
    return std::move(text_);
}

} // namespace ferretsim
