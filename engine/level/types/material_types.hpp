// The values that describe or name materials.
#pragma once

#include "level/spec/material_ranges.hpp"
#include "level/types/basic_types.hpp"
#include "level/types/record_type.hpp"

// NOLINTBEGIN(cppcoreguidelines-virtual-class-destructor): see ~ValueType.
namespace ferretsim {

/// Any number is read. It is clamped when the material is resolved, and the checks warn of that.
class ClampedNumber : public NumberType {
public:
    constexpr explicit ClampedNumber(const MaterialRange& range) : NumberType(Range::Any), limits_(&range) {}

    [[nodiscard]] std::string expected() const override;

private:
    const MaterialRange* limits_;
};

class PhysicalPropertiesType : public TupleType {
public:
    using Value = PhysicalProperties;

    constexpr PhysicalPropertiesType() : TupleType(anyNumber, names, reachItem, 3) {}

    [[nodiscard]] std::string expected() const override;
    [[nodiscard]] std::string schema() const override;
    bool read(const Json& json, void* target, Reading& reading) const override;
    [[nodiscard]] std::string write(const void* value) const override;
    std::vector<Index> select(void* value, const PathStep& step, Level& level) const override;

private:
    static constexpr std::array<std::string_view, 6> names{
        "density", "friction", "elasticity", "frictionWeight", "elasticityWeight", "acousticAbsorption"};
    static void* reachItem(void* tuple, Index item);
};

/// A body's `material`.
class MaterialChoiceType : public ValueType {
public:
    using Value = MaterialChoice;

    constexpr explicit MaterialChoiceType(const RecordOf<MaterialSpec>& material) : material_(&material) {}

    [[nodiscard]] std::string expected() const override { return "a name, or " + material_->expected(); }
    [[nodiscard]] std::string schema() const override;
    bool read(const Json& json, void* target, Reading& reading) const override;
    [[nodiscard]] std::string write(const void* value) const override;
    [[nodiscard]] bool takesBareText() const override { return true; }
    [[nodiscard]] const RecordType* record() const override { return material_; }
    std::vector<Index> select(void* value, const PathStep& step, Level& level) const override;
    Part part(void* value, Index number, Place place) const override;

private:
    const RecordType* material_;
};

/// The level's `materials`.
class MaterialMapType : public ValueType {
public:
    using Value = std::vector<MaterialSpec>;

    constexpr explicit MaterialMapType(const RecordOf<MaterialSpec>& material) : material_(&material) {}

    [[nodiscard]] std::string expected() const override { return R"(materials by name, {"name": {...}})"; }
    [[nodiscard]] std::string schema() const override;
    bool read(const Json& json, void* target, Reading& reading) const override;
    [[nodiscard]] std::string write(const void* value) const override;
    std::vector<Index> select(void* value, const PathStep& step, Level& level) const override;
    Part part(void* value, Index number, Place place) const override;

private:
    const RecordType* material_;
};

/// An object, or one word for both of its keys.
class CombineRecord : public RecordOf<CombineRules> {
public:
    constexpr CombineRecord(std::span<const Field> fields, Options options, const EnumType<CombineRule>& word)
        : RecordOf(fields, options), word_(&word) {}

    [[nodiscard]] std::string expected() const override { return "a rule, or " + RecordType::expected(); }
    [[nodiscard]] std::string schema() const override;
    bool read(const Json& json, void* target, Reading& reading) const override;

private:
    const WordType* word_;
};

} // namespace ferretsim
// NOLINTEND(cppcoreguidelines-virtual-class-destructor)
