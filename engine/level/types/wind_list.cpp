#include "level/types/wind_list.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

/// Parts from this number on are the keys of the lone wind.
constexpr Index firstWindKey = Index{1} << 31U;

} // namespace

std::string WindList::schema() const {
    return eitherSchema(wind_->schema(), ListOf::schema());
}

bool WindList::read(const Json& json, void* target, Reading& reading) const {
    if (json.is(Json::Kind::Object))
        return wind_->read(json, &as<Value>(target).emplace_back(), reading);
    if (!json.is(Json::Kind::List) || json.isRowOf(3))
        return reading.refuseAsNot(*this, json, R"(; write it as {"velocity": [5, 0, 0]})");
    return ListOf::read(json, target, reading);
}

bool WindList::leadsToKey(const Value& winds, const PathStep& step) const {
    if (step.kind != PathStep::Kind::Word || step.isPattern() ||
        std::ranges::find(winds, step.text, &WindSpec::name) != winds.end())
        return false;
    // With no name to mistype, an unknown word is a mistyped key.
    return wind_->find(step.text) != noIndex || winds.empty() ||
           (winds.size() == 1 && winds.front().source.find("name") == nullptr);
}

std::vector<Index> WindList::select(void* value, const PathStep& step, Level& level) const {
    auto& winds = as<Value>(value);
    if (!leadsToKey(winds, step))
        return ListOf::select(value, step, level);
    if (winds.size() > 1)
        throw PathMismatch("there are several winds; say which, as in " +
                           pathTo(pathTo("wind", winds.front().name), step.text) + ", or wind.*." +
                           step.text);
    const Index key = wind_->select(nullptr, step, level).front();
    winds.resize(1);
    return {firstWindKey + key};
}

Part WindList::part(void* value, Index number, Place place) const {
    if (number < firstWindKey)
        return ListOf::part(value, number, place);
    return wind_->part(&as<Value>(value).at(0), number - firstWindKey, place);
}

} // namespace ferretsim
