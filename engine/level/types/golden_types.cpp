#include "level/types/golden_types.hpp"

#include "level/types/map_type.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

auto findTolerance(std::vector<ToleranceSpec>& tolerances, std::string_view name) {
    return std::ranges::find_if(
        tolerances, [&](const ToleranceSpec& given) { return equalIgnoringCase(given.name, name); });
}

} // namespace

std::string BodyChoiceType::schema() const {
    return eitherSchema(nameType.schema(), ListOf::schema());
}

bool BodyChoiceType::read(const Json& json, void* target, Reading& reading) const {
    if (json.is(Json::Kind::List))
        return ListOf::read(json, target, reading);
    if (!json.is(Json::Kind::Text))
        return reading.refuseAsNot(*this, json);
    return nameType.read(json, &as<Value>(target).emplace_back(), reading);
}

std::string ToleranceMapType::schema() const {
    return schemaOfMap(notNegativeNumber);
}

bool ToleranceMapType::read(const Json& json, void* target, Reading& reading) const {
    if (!json.is(Json::Kind::Object))
        return reading.refuseAsNot(*this, json);
    auto& tolerances = as<Value>(target);
    for (const Json& member : json.items) {
        if (member.is(Json::Kind::Null) || equalIgnoringCase(member.key, "description"))
            continue;
        const Reading::Inside inside(reading, member);
        if (const auto first = findTolerance(tolerances, member.key); first != tolerances.end())
            reading.refuse(member,
                           "given twice; the first is " + inQuotes(first->name) + onLine(first->place));
        else if (double value = 0; notNegativeNumber.read(member, &value, reading))
            tolerances.push_back({reading.placeOf(member), member.key, value});
    }
    return true;
}

std::string ToleranceMapType::write(const void* value) const {
    JsonText object('{');
    for (const ToleranceSpec& tolerance : as<Value>(value))
        object.add(tolerance.name, notNegativeNumber.write(&tolerance.value));
    return object.finish();
}

std::vector<Index> ToleranceMapType::select(void* value, const PathStep& step, Level& /*level*/) const {
    auto& tolerances = as<Value>(value);
    const auto position = static_cast<Index>(findTolerance(tolerances, step.text) - tolerances.begin());
    if (position == countOf(tolerances))
        tolerances.emplace_back().name = step.text;
    return {position};
}

Part ToleranceMapType::part(void* value, Index number, Place place) const {
    ToleranceSpec& tolerance = as<Value>(value).at(number);
    tolerance.place = place;
    return {&notNegativeNumber, &tolerance.value};
}

} // namespace ferretsim
