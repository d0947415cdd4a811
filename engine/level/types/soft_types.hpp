// The values that only soft bodies have.
#pragma once

#include "level/types/basic_types.hpp"
#include "level/types/record_type.hpp"

// NOLINTBEGIN(cppcoreguidelines-virtual-class-destructor): see ~ValueType.
namespace ferretsim {

/// The item that a step such as .z or [1] names, of a value that spans this many axes. Throws PathMismatch.
Index spannedAxis(std::size_t axes, const PathStep& step);

/// A number for each axis that a soft body spans: bare for x alone, [x, z] or [x, y, z]. The checks see
/// that their count suits the body's type.
template <class Number>
class SpanType : public ValueType {
public:
    using Value = std::vector<typename Number::Value>;
    enum class Bare : std::uint8_t { Allowed, Refused };

    constexpr SpanType(const Number& number, Bare bare) : number_(&number), bare_(bare == Bare::Allowed) {}

    [[nodiscard]] std::string expected() const override {
        return (bare_ ? "n, " : "") + ("[x, z] or [x, y, z], each " + number_->expected());
    }

    [[nodiscard]] std::string schema() const override {
        const std::string list =
            R"({"type": "array", "items": )" + number_->schema() + R"(, "minItems": 2, "maxItems": 3})";
        return bare_ ? eitherSchema(number_->schema(), list) : list;
    }

    bool read(const Json& json, void* target, Reading& reading) const override {
        auto& numbers = as<Value>(target);
        numbers.clear();
        if (bare_ && (json.is(Json::Kind::Number) || json.is(Json::Kind::Text)))
            return number_->read(json, &numbers.emplace_back(), reading);
        if (!json.is(Json::Kind::List) || json.items.size() < 2 || json.items.size() > 3)
            return reading.refuseAsNot(*this, json);
        bool good = true;
        for (const Json& item : json.items)
            good = reading.readPart(item, *number_, &numbers.emplace_back()) && good;
        return good;
    }

    [[nodiscard]] std::string write(const void* value) const override {
        const auto& numbers = as<Value>(value);
        if (numbers.size() == 1)
            return number_->write(numbers.data());
        JsonText list('[');
        for (const auto& number : numbers)
            list.add(number_->write(&number));
        return list.finish();
    }

    std::vector<Index> select(void* value, const PathStep& step, Level& /*level*/) const override {
        return {spannedAxis(as<Value>(value).size(), step)};
    }

    Part part(void* value, Index number, Place /*place*/) const override {
        return {number_, &as<Value>(value).at(number)};
    }

private:
    const Number* number_;
    bool bare_;
};

/// A path into a resolution that is not given starts from the default for the body's type.
class SoftBodyRecord : public RecordOf<SoftBodySpec> {
public:
    using RecordOf::RecordOf;

    Part part(void* value, Index number, Place place) const override;
};

} // namespace ferretsim
// NOLINTEND(cppcoreguidelines-virtual-class-destructor)
