#pragma once

#include "level/types/list_types.hpp"
#include "level/types/record_type.hpp"

#include <algorithm>

// NOLINTBEGIN(cppcoreguidelines-virtual-class-destructor): see ~ValueType.
namespace ferretsim {

/// A list of named objects. A lone one needs no list around it, and no name in a path: wind.velocity.
template <class Item>
class OneOrList : public ListOf<Item> {
public:
    using Value = std::vector<Item>;

    /// `key` is the level's for it.
    constexpr OneOrList(const RecordOf<Item>& item, std::string_view key, std::string_view plural)
        : ListOf<Item>(item, plural), record_(&item), key_(key), several_(plural) {}

    [[nodiscard]] std::string expected() const override {
        return record_->expected() + ", or a list of them";
    }
    [[nodiscard]] std::string schema() const override {
        return eitherSchema(record_->schema(), ListOf<Item>::schema());
    }
    [[nodiscard]] const RecordType* record() const override { return record_; }

    bool read(const Json& json, void* target, Reading& reading) const override {
        if (json.is(Json::Kind::Object) || (json.is(Json::Kind::Text) && record_->mayBeWord()))
            return record_->read(json, &as<Value>(target).emplace_back(), reading);
        if (!json.is(Json::Kind::List) || json.isRowOf(3))
            return reading.refuseAsNot(*this, json, record_->hint());
        return ListOf<Item>::read(json, target, reading);
    }

    /// Whether the step after the level's key goes straight to a key of the lone one, rather than picking
    /// some.
    [[nodiscard]] bool leadsToKey(const Value& items, const PathStep& step) const {
        if (step.kind != PathStep::Kind::Word || step.isPattern() ||
            std::ranges::find(items, step.text, &Item::name) != items.end())
            return false;
        // With no name to mistype, an unknown word is a mistyped key.
        return record_->find(step.text) != noIndex || items.empty() ||
               (items.size() == 1 && items.front().source.find("name") == nullptr);
    }

    std::vector<Index> select(void* value, const PathStep& step, Level& level) const override {
        auto& items = as<Value>(value);
        if (!leadsToKey(items, step))
            return ListOf<Item>::select(value, step, level);
        if (items.size() > 1)
            throw PathMismatch("there are several " + std::string(several_) + "; say which, as in " +
                               pathTo(pathTo(key_, items.front().name), step.text) + ", or " +
                               std::string(key_) + ".*." + step.text);
        const Index key = record_->select(nullptr, step, level).front();
        items.resize(1);
        return {firstKey + key};
    }

    Part part(void* value, Index number, Place place) const override {
        if (number < firstKey)
            return ListOf<Item>::part(value, number, place);
        return record_->part(&as<Value>(value).at(0), number - firstKey, place);
    }

private:
    /// Parts from this number on are the keys of the lone one.
    static constexpr Index firstKey = Index{1} << 31U;

    const RecordType* record_;
    std::string_view key_;
    std::string_view several_;
};

} // namespace ferretsim
// NOLINTEND(cppcoreguidelines-virtual-class-destructor)
