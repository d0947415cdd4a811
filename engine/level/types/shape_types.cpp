#include "level/types/shape_types.hpp"

#include "level/types/list_types.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

/// Of a long list that is wrong throughout, the first few rows say all that there is to say.
constexpr std::size_t mostRowErrors = 5;

bool readRow(const Json& json, std::span<double> row, Reading& reading) {
    if (!json.is(Json::Kind::List) || json.items.size() != row.size() || json.packedRows)
        return reading.refuse(json, "expected a list of " + std::to_string(row.size()) + " numbers, found " +
                                        summaryOf(json));
    for (std::size_t i = 0; i < row.size(); ++i)
        if (!reading.readPart(json.items[i], anyNumber, &row[i]))
            return false;
    return true;
}

std::string rowText(std::span<const double> row) {
    JsonText list('[');
    for (const double number : row)
        list.add(numberText(number));
    return list.finish();
}

/// One row, as a path reaches it.
class RowType : public ValueType { // NOLINT(cppcoreguidelines-virtual-class-destructor): see ~ValueType.
public:
    using Value = std::span<double>;

    [[nodiscard]] std::string expected() const override { return "a list of numbers"; }
    [[nodiscard]] std::string schema() const override {
        return R"({"type": "array", "items": {"type": "number"}})";
    }
    bool read(const Json& json, void* target, Reading& reading) const override {
        return readRow(json, as<Value>(target), reading);
    }
    [[nodiscard]] std::string write(const void* value) const override { return rowText(as<Value>(value)); }
    std::vector<Index> select(void* value, const PathStep& step, Level& level) const override {
        const std::size_t width = as<Value>(value).size();
        return width == 3 ? vectorType.select(nullptr, step, level) : std::vector{positionIn(width, step)};
    }
    Part part(void* value, Index number, Place /*place*/) const override {
        return {&anyNumber, &as<Value>(value)[number]};
    }
};

constexpr RowType rowType;

} // namespace

bool ShapeWord::read(const Json& json, void* target, Reading& reading) const {
    const Index position = readWord(json, reading);
    as<ShapeType>(target) =
        static_cast<ShapeType>(std::min(position, static_cast<Index>(ShapeType::Heightfield)));
    return position != noIndex;
}

std::string ScaleType::schema() const {
    return eitherSchema(positiveNumber.schema(), ArrayType::schema());
}

bool ScaleType::read(const Json& json, void* target, Reading& reading) const {
    if (!json.is(Json::Kind::Number) && !json.is(Json::Kind::Text))
        return ArrayType::read(json, target, reading);
    double factor = 1;
    const bool good = positiveNumber.read(json, &factor, reading);
    as<Vec3>(target) = {factor, factor, factor};
    return good;
}

std::string RowsType::schema() const {
    const std::string width = std::to_string(width_);
    const std::string lengths =
        width_ == anyWidth ? "" : R"(, "minItems": )" + width + R"(, "maxItems": )" + width;
    return R"({"type": "array", "items": {"type": "array", "items": {"type": ["number", "string"]})" +
           lengths + "}}";
}

bool RowsType::read(const Json& json, void* target, Reading& reading) const {
    if (!json.is(Json::Kind::List) || json.items.empty())
        return reading.refuseAsNot(*this, json);
    const std::size_t width = width_ != anyWidth ? width_ : json.items.front().items.size();
    if (width == 0)
        return reading.refuseAsNot(*this, json, "; put each row in [ ]");

    std::vector<double> numbers;
    std::vector<double> row(width);
    std::size_t errors = 0;
    std::span<const double> packed = json.packedRows ? *json.packedRows : std::span<const double>();
    for (std::size_t i = 0; i < json.items.size() && errors < mostRowErrors; ++i) {
        // The rows before this one that are not among the items are packed.
        const std::size_t skipped = i == 0 ? 0 : json.items[i].position - json.items[i - 1].position - 1;
        const std::span<const double> before = packed.first(std::min(skipped * width, packed.size()));
        numbers.insert(numbers.end(), before.begin(), before.end());
        packed = packed.subspan(before.size());
        const Reading::Inside inside(reading, json.items[i]);
        errors += readRow(json.items[i], row, reading) ? 0 : 1;
        numbers.insert(numbers.end(), row.begin(), row.end());
        if (errors > 0 && i == 0 && json.items.front().items.size() != width)
            return false; // the rows that are left were sorted by their likeness to this one
    }
    if (errors > 0)
        return false;
    numbers.insert(numbers.end(), packed.begin(), packed.end());
    std::ranges::replace(numbers, 0.0, 0.0); // -0 would not survive being written and read again
    as<NumberRows>(target) = {std::move(numbers), width};
    return true;
}

std::string RowsType::write(const void* value) const {
    const auto& rows = as<NumberRows>(value);
    JsonText list('[');
    for (std::size_t row = 0; row < rows.count(); ++row)
        list.add(rowText(rows[row]));
    return list.finish();
}

std::vector<Index> RowsType::select(void* value, const PathStep& step, Level& /*level*/) const {
    return {positionIn(as<NumberRows>(value).count(), step)};
}

Part RowsType::part(void* value, Index number, Place /*place*/) const {
    return {&rowType, &as<NumberRows>(value).rowToChange(number)};
}

} // namespace ferretsim
