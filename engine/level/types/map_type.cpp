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

} // namespace ferretsim
