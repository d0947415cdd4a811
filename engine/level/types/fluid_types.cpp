#include "level/types/fluid_types.hpp"

namespace ferretsim {

std::string FluidRecord::schema() const {
    return eitherSchema(word_->schema(), RecordType::schema());
}

bool FluidRecord::read(const Json& json, void* target, Reading& reading) const {
    if (!json.is(Json::Kind::Text))
        return RecordType::read(json, target, reading);
    auto& fluid = as<FluidSpec>(target) = {};
    fluid.source.place = reading.placeOf(json);
    return word_->read(json, part(target, find("type"), fluid.source.place).value, reading);
}

} // namespace ferretsim
