#include "level/types/timeline_types.hpp"

#include "level/types/basic_types.hpp"
#include "level/types/list_types.hpp"

#include <algorithm>
#include <unordered_map>

namespace ferretsim {
namespace {

/// A value whose type is not known yet.
class AnyValueType : public ValueType { // NOLINT(cppcoreguidelines-virtual-class-destructor): see ~ValueType.
public:
    [[nodiscard]] std::string expected() const override { return "a single value"; }
    [[nodiscard]] std::string schema() const override { return "{}"; }
    [[nodiscard]] std::string write(const void* value) const override { return textOf(as<Json>(value)); }

    bool read(const Json& json, void* target, Reading& /*reading*/) const override {
        Json replacement = json;
        Json& old = as<Json>(target);
        replacement.key = std::move(old.key);
        replacement.position = old.position;
        old = std::move(replacement);
        return true;
    }

    std::vector<Index> select(void* value, const PathStep& step, Level& level) const override {
        const Json& json = as<Json>(value);
        if (json.isRowOf(3))
            return vectorType.select(nullptr, step, level);
        if (json.is(Json::Kind::List))
            return {positionIn(json.items.size(), step)};
        if (const Json* member = json.member(step.text))
            return {static_cast<Index>(member - json.items.data())};
        throw PathMismatch("this value has no part " + inQuotes(step.text));
    }

    Part part(void* value, Index number, Place /*place*/) const override {
        return {this, &as<Json>(value).items.at(number)};
    }
};

constexpr AnyValueType anyValueType;

} // namespace

bool PathValuesType::read(const Json& json, void* target, Reading& reading) const {
    if (!json.is(Json::Kind::Object))
        return reading.refuseAsNot(*this, json);
    std::unordered_map<std::string_view, Place> given;
    for (const Json& member : json.items) {
        const Reading::Inside inside(reading, member);
        if (const auto [first, isNew] = given.emplace(member.key, member.place); !isNew)
            reading.refuse(member,
                           "given twice; the first is " + inQuotes(member.key) + onLine(first->second));
        else if (!equalIgnoringCase(member.key, "description"))
            as<Value>(target).push_back(member);
    }
    return true;
}

std::string PathValuesType::write(const void* value) const {
    JsonText object('{');
    for (const Json& member : as<Value>(value))
        object.add(member.key, textOf(member));
    return object.finish();
}

std::vector<Index> PathValuesType::select(void* value, const PathStep& step, Level& /*level*/) const {
    auto& members = as<Value>(value);
    const auto found = std::ranges::find(members, step.text, &Json::key);
    if (found != members.end())
        return {static_cast<Index>(found - members.begin())};
    members.emplace_back().key = step.text;
    return {countOf(members) - 1};
}

Part PathValuesType::part(void* value, Index number, Place /*place*/) const {
    return {&anyValueType, &as<Value>(value).at(number)};
}

} // namespace ferretsim
