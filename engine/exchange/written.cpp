#include "exchange/written.hpp"

#include "support/saved_text.hpp"

#include <cmath>

namespace ferretsim {

Written::Written(Json::Kind kind, Place place) {
    json_.kind = kind;
    json_.place = place;
}

Written::Written(double number) : json_(numberAt({}, number + 0.0)) {}

Written::Written(bool flag) : Written(Json::Kind::Flag, {}) {
    json_.flag = flag;
}

Written::Written(std::string text) : Written(Json::Kind::Text, {}) {
    json_.text = std::move(text);
}

Written::Written(const Vec3& vector) : Written(listOf(std::array{vector.x, vector.y, vector.z})) {}

Written::Written(const Quat& rotation)
    : Written(listOf(std::array{rotation.x, rotation.y, rotation.z, rotation.w})) {}

Written Written::object(Place place) {
    return {Json::Kind::Object, place};
}

Written Written::list(Place place) {
    return {Json::Kind::List, place};
}

Written& Written::set(std::string key, Written value) {
    if ((value.json_.is(Json::Kind::List) || value.json_.is(Json::Kind::Object)) && value.empty())
        return *this;
    json_.items.emplace_back(std::move(value.json_)).key = std::move(key);
    return *this;
}

Written& Written::setPose(const Pose& pose) {
    if (pose.position != Vec3{})
        set("position", pose.position);
    if (pose.rotation.vector() != Vec3{})
        set("rotation", pose.rotation);
    return *this;
}

Written& Written::add(Written item) {
    item.json_.position = countOf(json_.items);
    json_.items.push_back(std::move(item.json_));
    return *this;
}

// A value's extent is about what its text would take, so that the limit on a level's size holds for copies of
// it.
Json Written::finish(const std::string& file) && {
    constexpr Index bytesInValue = 12;
    Index bytes = 0;
    for (std::vector pending{&json_}; !pending.empty();) {
        Json& value = *pending.back();
        pending.pop_back();
        bytes += bytesInValue;
        if (!std::isfinite(value.number) || !isUtf8(value.text) || !isUtf8(value.key))
            throw InputError(Diagnostic{Severity::Error, file, value.place, "",
                                        std::isfinite(value.number)
                                            ? encodingFault
                                            : "a number that follows from this is not finite"});
        for (Json& item : value.items) {
            item.place = item.place == Place{} ? value.place : item.place;
            pending.push_back(&item);
        }
    }
    json_.end = bytes;
    return std::move(json_);
}

} // namespace ferretsim
