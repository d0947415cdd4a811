#pragma once

#include "math/rotation.hpp"

#include <array>
#include <charconv>
#include <iomanip>
#include <map>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

namespace ferretsim::testing {

/// A JSON value on its way to becoming text. By default it is an empty object.
class Json {
public:
    Json() = default;
    Json(bool value) : literal_(value ? "true" : "false") {}
    Json(int value) : literal_(std::to_string(value)) {}
    Json(double value) {
        std::array<char, 32> digits{};
        literal_.assign(digits.data(),
                        std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
    }
    Json(const char* value) : Json(std::string(value)) {}
    Json(const std::string& value) : literal_((std::ostringstream() << std::quoted(value)).str()) {}
    Json(const Vec3& v) : Json(list({v.x, v.y, v.z})) {}
    Json(const Quat& q) : Json(list({q.x, q.y, q.z, q.w})) {}

    static Json null() {
        Json json;
        json.literal_ = "null";
        return json;
    }

    static Json list(const std::vector<Json>& items) {
        Json json;
        for (const Json& item : items)
            json.literal_ += (json.literal_.empty() ? "" : ", ") + item.text();
        json.literal_ = '[' + json.literal_ + ']';
        return json;
    }

    /// A copy of this object with one key added or replaced.
    [[nodiscard]] Json with(const std::string& key, const Json& value) const {
        Json json = *this;
        json.members_[key] = value.text();
        return json;
    }

    [[nodiscard]] Json with(const std::string& key, const Vec3& value) const {
        return with(key, Json(value));
    }

    [[nodiscard]] std::string text() const {
        if (!literal_.empty())
            return literal_;
        std::string inside;
        for (const auto& [key, value] : members_)
            inside.append(inside.empty() ? "\"" : ", \"").append(key).append("\": ").append(value);
        return '{' + inside + '}';
    }

private:
    std::string literal_; ///< empty for an object
    std::map<std::string, std::string> members_;
};

inline Json object(std::initializer_list<std::pair<const char*, Json>> members) {
    Json json;
    for (const auto& [key, value] : members)
        json = json.with(key, value);
    return json;
}

} // namespace ferretsim::testing
