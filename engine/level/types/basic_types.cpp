#include "level/types/basic_types.hpp"

#include "support/text.hpp"

#include <cmath>

namespace ferretsim {
namespace {

std::string bracketed(std::span<const std::string_view> names) {
    JsonText list('[');
    for (const std::string_view name : names)
        list.add(name);
    return list.finish();
}

} // namespace

std::string NumberType::expected() const {
    constexpr std::array words{"a number", "a number, 0 or more", "a number above 0", "a number from 0 to 1"};
    return words[static_cast<std::size_t>(range_)];
}

std::string NumberType::schema() const {
    constexpr std::array limits{"", R"(, "minimum": 0)", R"(, "exclusiveMinimum": 0)",
                                R"(, "minimum": 0, "maximum": 1)"};
    return std::string(R"({"type": ["number", "string"])") + limits[static_cast<std::size_t>(range_)] + '}';
}

bool NumberType::read(const Json& json, void* target, Reading& reading) const {
    const std::optional<double> number = reading.number(json, *this);
    if (!number)
        return false;
    const double x = *number;
    const std::array within{true, x >= 0, x > 0, x >= 0 && x <= 1};
    if (!std::isfinite(x) || !within[static_cast<std::size_t>(range_)])
        return reading.refuseNumber(*this, json, x);
    as<double>(target) = x == 0 ? 0 : x; // -0 would not survive being written and read again
    return true;
}

std::string NumberType::write(const void* value) const {
    return numberText(as<double>(value));
}

std::string WholeNumberType::expected() const {
    return most_ == least_ ? numberText(most_)
                           : "a whole number from " + wholeText(least_) + " to " + wholeText(most_);
}

std::string WholeNumberType::schema() const {
    return R"({"type": ["integer", "string"], "minimum": )" + wholeText(least_) + R"(, "maximum": )" +
           wholeText(most_) + '}';
}

bool WholeNumberType::admits(double number) const {
    return number >= least_ && number <= most_ && number == std::floor(number);
}

std::optional<double> WholeNumberType::readNumber(const Json& json, Reading& reading) const {
    const std::optional<double> number = reading.number(json, *this);
    return !number || admits(*number) || reading.refuseNumber(*this, json, *number) ? number : std::nullopt;
}

std::string WholeNumberType::wholeText(double number) {
    return std::to_string(static_cast<std::int64_t>(number));
}

bool GridType::read(const Json& json, void* target, Reading& reading) const {
    auto& counts = as<Value>(target) = {.isRow = !json.is(Json::Kind::List)};
    return counts.isRow ? copiesType.read(json, counts.along.data(), reading)
                        : ArrayType::read(json, target, reading);
}

std::string GridType::write(const void* value) const {
    return as<Value>(value).isRow ? copiesType.write(as<Value>(value).along.data()) : ArrayType::write(value);
}

Part GridType::part(void* value, Index number, Place place) const {
    as<Value>(value).isRow = as<Value>(value).isRow && number == 0;
    return ArrayType::part(value, number, place);
}

bool FlagType::read(const Json& json, void* target, Reading& reading) const {
    if (!json.is(Json::Kind::Flag))
        return reading.refuseAsNot(*this, json);
    as<bool>(target) = json.flag;
    return true;
}

std::string FlagType::write(const void* value) const {
    return as<bool>(value) ? "true" : "false";
}

std::string TextType::expected() const {
    return use_ != Use::Prose ? "a name" : "text";
}

std::string TextType::schema() const {
    return use_ != Use::Prose ? R"({"type": "string", "minLength": 1})" : R"({"type": "string"})";
}

bool TextType::read(const Json& json, void* target, Reading& reading) const {
    if (!json.is(Json::Kind::Text))
        return reading.refuseAsNot(*this, json, json.is(Json::Kind::Number) ? "; put it in quotes" : "");
    if (use_ != Use::Prose && json.text.empty())
        return reading.refuse(json, "expected a name, found empty text");
    if (use_ != Use::Prose && json.text.find('\0') != std::string::npos)
        return reading.refuse(json, R"(a name cannot hold \u0000, which would end it in an HDF5 file)");
    as<std::string>(target) = json.text;
    return use_ != Use::Reference || reading.fillIn(json, as<std::string>(target));
}

std::string TextType::write(const void* value) const {
    return jsonQuoted(as<std::string>(value));
}

bool ExpressionType::read(const Json& json, void* target, Reading& reading) const {
    const std::string text = json.is(Json::Kind::Number) ? numberText(json.number) : json.text;
    if (trimmed(text).empty())
        return reading.refuseAsNot(*this, json);
    return reading.fillIn(json, as<std::string>(target) = text);
}

std::string ExpressionType::write(const void* value) const {
    return jsonQuoted(as<std::string>(value));
}

std::string WordType::expected() const {
    return alternatives(words_);
}

std::string WordType::schema() const {
    JsonText list('[');
    for (const std::string_view word : words_)
        list.add(jsonQuoted(word));
    // Editors complete from the first; the second lets other letter cases pass.
    return eitherSchema(R"({"enum": )" + list.finish() + '}',
                        R"({"type": "string", "pattern": )" + anyCasePattern(words_) + '}');
}

Index WordType::readWord(const Json& json, Reading& reading) const {
    for (Index i = 0; i < countOf(words_); ++i)
        if (equalIgnoringCase(json.text, words_[i]))
            return i;
    NearMiss nearMiss(json.text);
    for (const std::string_view word : words_)
        nearMiss.offer(word);
    reading.refuseAsNot(*this, json, nearMiss.hint());
    return noIndex;
}

std::string WordType::writeWord(Index position) const {
    return jsonQuoted(words_[position]);
}

std::string TupleType::expected() const {
    const std::string shorter = shortest_ < names_.size() ? bracketed(names_.first(shortest_)) + " or " : "";
    return shorter + bracketed(names_) + (item_ == &anyNumber ? "" : ", each " + item_->expected());
}

std::string TupleType::schemaForLength(std::size_t least, std::size_t most) const {
    return R"({"type": "array", "items": )" + item_->schema() + R"(, "minItems": )" + std::to_string(least) +
           R"(, "maxItems": )" + std::to_string(most) + '}';
}

std::string TupleType::schema() const {
    const std::string full = schemaForLength(names_.size(), names_.size());
    return shortest_ < names_.size() ? eitherSchema(schemaForLength(shortest_, shortest_), full) : full;
}

bool TupleType::read(const Json& json, void* target, Reading& reading) const {
    if (!json.is(Json::Kind::List) || (json.items.size() != names_.size() && json.items.size() != shortest_))
        return reading.refuseAsNot(*this, json);
    return readItems(json, target, reading);
}

bool TupleType::readItems(const Json& json, void* target, Reading& reading) const {
    bool good = true;
    for (Index i = 0; i < countOf(json.items); ++i)
        good = reading.readPart(json.items[i], *item_, reach_(target, i)) && good;
    return good;
}

std::string TupleType::write(const void* value) const {
    return writeItems(value, countOf(names_));
}

std::string TupleType::writeItems(const void* value, Index count) const {
    JsonText list('[');
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): Reach only takes an address.
    void* tuple = const_cast<void*>(value);
    for (Index i = 0; i < count; ++i)
        list.add(item_->write(reach_(tuple, i)));
    return list.finish();
}

std::vector<Index> TupleType::select(void* /*value*/, const PathStep& step, Level& /*level*/) const {
    for (Index i = 0; i < countOf(names_); ++i)
        if (step.kind == PathStep::Kind::Number ? step.number == i : equalIgnoringCase(step.text, names_[i]))
            return {i};
    throw PathMismatch("there is no part " + inQuotes(step.text) + "; expected " + alternatives(names_) +
                       ", or [0] to [" + std::to_string(names_.size() - 1) + ']');
}

Part TupleType::part(void* value, Index number, Place /*place*/) const {
    return {item_, reach_(value, number)};
}

} // namespace ferretsim
