// Objects whose keys are names that the user chooses.
#pragma once

#include "level/types/basic_types.hpp"
#include "level/types/list_types.hpp"

#include <unordered_map>

// NOLINTBEGIN(cppcoreguidelines-virtual-class-destructor): see ~ValueType.
namespace ferretsim {

/// Text under "description" is a note, and not an entry.
bool isEntryOfMap(const Json& member);

std::string schemaOfMap(const ValueType& entry);

/// Each entry is an Item with a `name`. The entry's value is the whole Item, or else the given member of it.
template <class Item, auto... Member>
class MapOf : public ValueType {
public:
    using Value = std::vector<Item>;

    /// `wording` completes "expected ...".
    constexpr MapOf(const ValueType& entry, std::string_view wording) : entry_(&entry), wording_(wording) {}

    [[nodiscard]] std::string expected() const override { return std::string(wording_); }
    [[nodiscard]] std::string schema() const override { return schemaOfMap(*entry_); }

    bool read(const Json& json, void* target, Reading& reading) const override {
        if (!json.is(Json::Kind::Object))
            return reading.refuseAsNot(*this, json);
        auto& items = as<Value>(target);
        std::unordered_map<std::string_view, Place> given;
        for (const Json& member : json.items) {
            if (!isEntryOfMap(member))
                continue;
            const Reading::Inside inside(reading, member);
            Item item;
            item.name = member.key;
            if (const auto [first, isNew] = given.emplace(member.key, member.place); !isNew)
                reading.refuse(member, "given twice; the first is" + onLine(first->second));
            else if (member.key.empty() || member.key.find('\0') != std::string::npos)
                reading.refuse(member, "expected a name, found " + inQuotes(member.key));
            else if (reading.fillIn(member, item.name) &&
                     entry_->read(member, reach(item, reading.placeOf(member)), reading))
                items.push_back(std::move(item));
        }
        return true;
    }

    [[nodiscard]] std::string write(const void* value) const override {
        JsonText object('{', 4);
        for (const Item& item : as<Value>(value))
            object.add(item.name, entry_->write(&(item.*....*Member)));
        return object.finish();
    }

    /// A name that is not there yet is added.
    std::vector<Index> select(void* value, const PathStep& step, Level& /*level*/) const override {
        auto& items = as<Value>(value);
        std::vector<Index> matches;
        for (Index i = 0; i < countOf(items); ++i)
            if (step.matches(items[i].name))
                matches.push_back(i);
        if (!matches.empty())
            return matches;
        if (step.isPattern() || step.kind == PathStep::Kind::Number)
            throw PathMismatch("no name here fits " + inQuotes(step.text));
        items.emplace_back().name = step.text;
        return {countOf(items) - 1};
    }

    Part part(void* value, Index number, Place place) const override {
        return {entry_, reach(as<Value>(value).at(number), place)};
    }

private:
    static void* reach(Item& item, [[maybe_unused]] Place place) {
        if constexpr (sizeof...(Member) > 0)
            item.place = place;
        else if (item.source.place == Place{})
            item.source.place = place;
        return &(item.*....*Member);
    }

    const ValueType* entry_;
    std::string_view wording_;
};

/// A path can name only those that the level has.
class ParameterMap : public MapOf<Parameter, &Parameter::value> {
public:
    constexpr ParameterMap() : MapOf(anyNumber, R"(numbers by name, {"name": 1})") {}

    std::vector<Index> select(void* value, const PathStep& step, Level& level) const override;
};

} // namespace ferretsim
// NOLINTEND(cppcoreguidelines-virtual-class-destructor)
