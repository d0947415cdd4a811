#include "level/types/map_type.hpp"

namespace ferretsim {

bool isEntryOfMap(const Json& member) {
    return !member.is(Json::Kind::Null) &&
           !(member.is(Json::Kind::Text) && equalIgnoringCase(member.key, "description"));
}

std::string schemaOfMap(const ValueType& entry) {
    constexpr std::array<std::string_view, 1> description{"description"};
    const std::string orNull = eitherSchema(entry.schema(), R"({"type": "null"})");
    return R"({"type": "object", "additionalProperties": )" + orNull + R"(, "patternProperties": {)" +
           anyCasePattern(description) + ": " + eitherSchema(proseType.schema(), orNull) + "}}";
}

std::vector<Index> ParameterMap::select(void* /*value*/, const PathStep& step, Level& level) const {
    if (const Parameter* parameter = parameterNamed(level, step.text))
        return {static_cast<Index>(parameter - level.parameters.data())};
    NearMiss nearMiss(step.text);
    for (const Parameter& parameter : level.parameters)
        nearMiss.offer(parameter.name);
    throw PathMismatch("the level has no parameter " + inQuotes(step.text) + nearMiss.hint());
}

} // namespace ferretsim
