// Numbers, flags, text, words and short lists of them.
#pragma once

#include "level/types/value_type.hpp"

// NOLINTBEGIN(cppcoreguidelines-virtual-class-destructor): see ~ValueType.
namespace ferretsim {

class NumberType : public ValueType {
public:
    using Value = double;
    enum class Range : std::uint8_t { Any, NotNegative, Positive, Fraction };

    constexpr explicit NumberType(Range range) : range_(range) {}

    [[nodiscard]] std::string expected() const override;
    [[nodiscard]] std::string schema() const override;
    bool read(const Json& json, void* target, Reading& reading) const override;
    [[nodiscard]] std::string write(const void* value) const override;
    [[nodiscard]] bool takesNumbers() const override { return true; }

private:
    Range range_;
};

class WholeNumberType : public ValueType {
public:
    constexpr WholeNumberType(double least, double most) : least_(least), most_(most) {}

    [[nodiscard]] std::string expected() const override;
    [[nodiscard]] std::string schema() const override;
    [[nodiscard]] bool takesNumbers() const override { return true; }
    [[nodiscard]] bool admits(double number) const;

protected:
    std::optional<double> readNumber(const Json& json, Reading& reading) const;
    static std::string wholeText(double number);

private:
    double least_, most_;
};

template <class Number>
class WholeType : public WholeNumberType {
public:
    using Value = Number;
    using WholeNumberType::WholeNumberType;

    bool read(const Json& json, void* target, Reading& reading) const override {
        const std::optional<double> number = readNumber(json, reading);
        if (number)
            as<Number>(target) = static_cast<Number>(*number);
        return number.has_value();
    }
    [[nodiscard]] std::string write(const void* value) const override { return wholeText(as<Number>(value)); }
};

using CountType = WholeType<int>;

class FlagType : public ValueType {
public:
    using Value = bool;

    [[nodiscard]] std::string expected() const override { return "true or false"; }
    [[nodiscard]] std::string schema() const override { return R"({"type": "boolean"})"; }
    bool read(const Json& json, void* target, Reading& reading) const override;
    [[nodiscard]] std::string write(const void* value) const override;
};

class TextType : public ValueType {
public:
    using Value = std::string;
    /// A reference is the name of something else, and may hold {expressions}.
    enum class Use : std::uint8_t { Prose, Name, Reference };

    constexpr explicit TextType(Use use) : use_(use) {}

    [[nodiscard]] std::string expected() const override;
    [[nodiscard]] std::string schema() const override;
    bool read(const Json& json, void* target, Reading& reading) const override;
    [[nodiscard]] std::string write(const void* value) const override;
    [[nodiscard]] bool takesBareText() const override { return true; }

private:
    Use use_;
};

/// One that is worked out while the level runs, and so is kept as text.
class ExpressionType : public ValueType {
public:
    using Value = std::string;

    [[nodiscard]] std::string expected() const override { return "an expression"; }
    [[nodiscard]] std::string schema() const override { return R"({"type": ["string", "number"]})"; }
    bool read(const Json& json, void* target, Reading& reading) const override;
    [[nodiscard]] std::string write(const void* value) const override;
    [[nodiscard]] bool takesBareText() const override { return true; }
};

/// One of a few words, in any letter case.
class WordType : public ValueType {
public:
    constexpr explicit WordType(std::span<const std::string_view> words) : words_(words) {}

    [[nodiscard]] std::string expected() const override;
    [[nodiscard]] std::string schema() const override;

    /// The word's position, or noIndex after an error.
    Index readWord(const Json& json, Reading& reading) const;
    [[nodiscard]] std::string writeWord(Index position) const;

private:
    std::span<const std::string_view> words_;
};

/// The words are in the order of the enumerators.
template <class Enum>
class EnumType : public WordType {
public:
    using Value = Enum;
    using WordType::WordType;

    bool read(const Json& json, void* target, Reading& reading) const override {
        const Index position = readWord(json, reading);
        if (position != noIndex)
            as<Enum>(target) = static_cast<Enum>(position);
        return position != noIndex;
    }
    [[nodiscard]] std::string write(const void* value) const override {
        return writeWord(static_cast<Index>(as<Enum>(value)));
    }
};

/// A list of fixed length whose items have names, such as [x, y, z].
class TupleType : public ValueType {
public:
    using Reach = void* (*)(void* tuple, Index item);

    /// It may also end after `shortest` items.
    constexpr TupleType(const ValueType& item, std::span<const std::string_view> names, Reach reach,
                        std::size_t shortest)
        : item_(&item), names_(names), reach_(reach), shortest_(shortest) {}

    [[nodiscard]] std::string expected() const override;
    [[nodiscard]] std::string schema() const override;
    bool read(const Json& json, void* target, Reading& reading) const override;
    [[nodiscard]] std::string write(const void* value) const override;
    std::vector<Index> select(void* value, const PathStep& step, Level& level) const override;
    Part part(void* value, Index number, Place place) const override;
    [[nodiscard]] bool takesNumbers() const override { return item_->takesNumbers(); }

protected:
    bool readItems(const Json& json, void* target, Reading& reading) const;
    [[nodiscard]] std::string writeItems(const void* value, Index count) const;
    [[nodiscard]] std::string schemaForLength(std::size_t least, std::size_t most) const;

private:
    const ValueType* item_;
    std::span<const std::string_view> names_;
    Reach reach_;
    std::size_t shortest_;
};

/// A tuple held in something with operator[].
template <class Array>
class ArrayType : public TupleType {
public:
    using Value = Array;

    template <class Item>
    constexpr ArrayType(const Item& item, std::span<const std::string_view> names)
        : TupleType(item, names, reachItem<typename Item::Value>, names.size()) {}

private:
    template <class ItemValue>
    static void* reachItem(void* tuple, Index item) {
        ItemValue& value = as<Array>(tuple)[static_cast<int>(item)];
        return &value;
    }
};

inline constexpr std::array<std::string_view, 3> axisNames{"x", "y", "z"};

inline constexpr NumberType anyNumber{NumberType::Range::Any};
inline constexpr NumberType notNegativeNumber{NumberType::Range::NotNegative};
inline constexpr NumberType positiveNumber{NumberType::Range::Positive};
inline constexpr NumberType fractionNumber{NumberType::Range::Fraction};
inline constexpr FlagType flagType;
inline constexpr TextType proseType{TextType::Use::Prose};
inline constexpr TextType nameType{TextType::Use::Name};
inline constexpr TextType referenceType{TextType::Use::Reference};
inline constexpr ExpressionType expressionType;
inline constexpr CountType copiesType{0, mostBodies};
inline constexpr WholeType<double> seedType{0, 0x1p53};
inline constexpr ArrayType<Vec3> vectorType{anyNumber, axisNames};

/// The copies along each axis, or in one row.
class GridType : public ArrayType<CopyCounts> {
public:
    constexpr GridType() : ArrayType(copiesType, axisNames) {}

    [[nodiscard]] std::string expected() const override { return "n or " + ArrayType::expected(); }
    [[nodiscard]] std::string schema() const override {
        return eitherSchema(copiesType.schema(), ArrayType::schema());
    }
    bool read(const Json& json, void* target, Reading& reading) const override;
    [[nodiscard]] std::string write(const void* value) const override;
    Part part(void* value, Index number, Place place) const override;
};

} // namespace ferretsim
// NOLINTEND(cppcoreguidelines-virtual-class-destructor)
