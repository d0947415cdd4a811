#include "level/types/joint_types.hpp"

namespace ferretsim {
namespace {

enum class Freedom : std::uint8_t { Free, Locked };
constexpr std::array<std::string_view, 2> freedomWords{"free", "locked"};
constexpr EnumType<Freedom> freedomWord{freedomWords};

} // namespace

std::string FreedomType::expected() const {
    return R"("free", "locked" or [low, high])";
}

std::string FreedomType::schema() const {
    return eitherSchema(freedomWord.schema(), ArrayType::schema());
}

bool FreedomType::read(const Json& json, void* target, Reading& reading) const {
    if (!json.is(Json::Kind::Text))
        return ArrayType::read(json, target, reading);
    Freedom freedom{};
    const bool isKnown = freedomWord.read(json, &freedom, reading);
    as<Limits>(target) = freedom == Freedom::Locked ? lockedAxis : freeAxis;
    return isKnown;
}

std::string FreedomType::write(const void* value) const {
    const auto& limits = as<Limits>(value);
    if (limits != freeAxis && limits != lockedAxis)
        return ArrayType::write(value);
    const Freedom freedom = limits == freeAxis ? Freedom::Free : Freedom::Locked;
    return freedomWord.write(&freedom);
}

std::vector<Index> FreedomType::select(void* value, const PathStep& step, Level& level) const {
    if (as<Limits>(value) == freeAxis)
        throw PathMismatch("this axis is free; set the whole of it to [low, high]");
    return ArrayType::select(value, step, level);
}

} // namespace ferretsim
