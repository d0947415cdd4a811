#pragma once

#include "common/failure.hpp"
#include "common/vectors.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>
#include <optional>

namespace peers {

using Json = nlohmann::ordered_json;

inline std::string lower(std::string text) {
    for (char& c : text)
        c = char(std::tolower(static_cast<unsigned char>(c)));
    return text;
}

inline void from_json(const Json& json, Vec3& v) {
    if (json.size() != 3)
        invalid("expected [x, y, z], found " + json.dump());
    v = {json.at(0), json.at(1), json.at(2)};
}

/// The enumerator whose position in `words` is that of `word`.
template <class Enum>
Enum choose(const std::string& word, std::initializer_list<const char*> words, const std::string& what) {
    const auto found = std::ranges::find(words, lower(word));
    if (found == words.end())
        unsupported(what + " " + word);
    return Enum(found - words.begin());
}

/// A JSON object whose keys are crossed off as they are read, so that none is ignored silently.
class Object {
public:
    Object(const Json& json, std::string path) : path_(std::move(path)) {
        if (!json.is_object())
            invalid(path_ + ": expected an object");
        for (auto item = json.begin(); item != json.end(); ++item)
            if (!item->is_null())
                unread_[lower(item.key())] = {item.key(), &*item};
        take("description");
    }
    const Json* take(const std::string& key) {
        const auto node = unread_.extract(lower(key));
        return node ? node.mapped().second : nullptr;
    }
    const Json& list(const std::string& key) {
        static const Json empty = Json::array();
        const Json* json = take(key);
        return json ? *json : empty;
    }
    template <class T = double>
    std::optional<T> maybe(const std::string& key) {
        const Json* json = take(key);
        return json ? std::optional<T>(json->get<T>()) : std::nullopt;
    }
    template <class T>
    T get(const std::string& key, const T& fallback) {
        return maybe<T>(key).value_or(fallback);
    }
    template <class T = double>
    T need(const std::string& key) {
        if (auto value = maybe<T>(key))
            return *value;
        finish();
        invalid(path_ + "." + key + " is missing");
    }
    std::string word(const std::string& key, const std::string& fallback = "") { return get(key, fallback); }
    void finish() const {
        if (!unread_.empty())
            unsupported(path_ + "." + unread_.begin()->second.first);
    }

private:
    std::string path_;
    std::map<std::string, std::pair<std::string, const Json*>> unread_;
};

} // namespace peers
