// Lists of any length.
#pragma once

#include "level/types/value_type.hpp"
#include "support/text.hpp"

// NOLINTBEGIN(cppcoreguidelines-virtual-class-destructor): see ~ValueType.
namespace ferretsim {

/// The position that a step such as [2] gives. Throws PathMismatch.
Index positionIn(std::size_t length, const PathStep& step);

/// The items that a step names. Throws PathMismatch.
std::vector<Index> selectByName(std::vector<BodySpec>& bodies, const PathStep& step);
std::vector<Index> selectByName(const std::vector<SoftBodySpec>& bodies, const PathStep& step);
std::vector<Index> selectByName(const std::vector<PartSpec>& parts, const PathStep& step);
std::vector<Index> selectByName(const std::vector<ZoneSpec>& zones, const PathStep& step);
std::vector<Index> selectByName(const std::vector<MarkerSpec>& markers, const PathStep& step);
std::vector<Index> selectByName(const std::vector<JointSpec>& joints, const PathStep& step);
std::vector<Index> selectByName(const std::vector<WindSpec>& winds, const PathStep& step);
std::vector<Index> selectByName(const std::vector<FluidSpec>& fluids, const PathStep& step);
std::vector<Index> selectByName(const std::vector<SoundPointSpec>& points, const PathStep& step);

template <class Item>
class ListOf : public ValueType {
public:
    using Value = std::vector<Item>;

    template <class ItemType>
    constexpr ListOf(const ItemType& item, std::string_view plural) : item_(&item), plural_(plural) {
        static_assert(std::is_same_v<typename ItemType::Value, Item>);
    }

    [[nodiscard]] std::string expected() const override { return "a list of " + std::string(plural_); }
    [[nodiscard]] std::string schema() const override {
        return R"({"type": "array", "items": )" + item_->schema() + '}';
    }

    bool read(const Json& json, void* target, Reading& reading) const override {
        if (!json.is(Json::Kind::List))
            return reading.refuseAsNot(*this, json, "; put it in [ ]");
        auto& list = as<Value>(target);
        for (const Json& item : json.items)
            if (!reading.readPart(item, *item_, &list.emplace_back()))
                list.pop_back();
        return true;
    }

    [[nodiscard]] std::string write(const void* value) const override {
        // The level's lists of objects have a line for each.
        JsonText list('[', item_->record() != nullptr && !std::is_same_v<Item, PartSpec> ? 4 : 0);
        for (const Item& item : as<Value>(value))
            list.add(item_->write(&item));
        return list.finish();
    }

    std::vector<Index> select(void* value, const PathStep& step, Level& /*level*/) const override {
        auto& list = as<Value>(value);
        if constexpr (requires { selectByName(list, step); })
            if (step.kind != PathStep::Kind::Number)
                return selectByName(list, step);
        return {positionIn(list.size(), step)};
    }

    Part part(void* value, Index number, Place /*place*/) const override {
        return {item_, &as<Value>(value).at(number)};
    }

private:
    const ValueType* item_;
    std::string_view plural_;
};

} // namespace ferretsim
// NOLINTEND(cppcoreguidelines-virtual-class-destructor)
