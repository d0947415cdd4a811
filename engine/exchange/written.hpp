// Building a level as a person would have written it.
#pragma once

#include "level/text/json.hpp"
#include "math/rotation.hpp"

namespace ferretsim {

/// A JSON value. What has no place of its own takes that of the value which holds it.
class Written {
public:
    // NOLINTBEGIN(*-explicit-*): so that a value can be given as it is.
    Written(double number);
    Written(int number) : Written(static_cast<double>(number)) {}
    Written(bool flag);
    Written(std::string text);
    Written(const char* text) : Written(std::string(text)) {}
    Written(const Vec3& vector);
    Written(const Quat& rotation);
    // NOLINTEND(*-explicit-*)

    static Written object(Place place = {});
    static Written list(Place place = {});

    static Written listOf(const auto& values) {
        Written all = list();
        for (const auto& value : values)
            all.add(value);
        return all;
    }

    /// For an object. A list or an object that is empty is left out.
    Written& set(std::string key, Written value);

    /// "position" and "rotation", each unless it changes nothing.
    Written& setPose(const Pose& pose);

    /// For a list.
    Written& add(Written item);

    [[nodiscard]] bool empty() const { return json_.items.empty(); }
    [[nodiscard]] std::size_t size() const { return json_.items.size(); }

    /// Throws InputError, which blames `file`, for a number that is not finite or text that is not UTF-8.
    Json finish(const std::string& file) &&;

private:
    Written(Json::Kind kind, Place place);

    Json json_;
};

} // namespace ferretsim
