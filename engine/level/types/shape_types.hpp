// The values that only shapes have.
#pragma once

#include "level/types/basic_types.hpp"

// NOLINTBEGIN(cppcoreguidelines-virtual-class-destructor): see ~ValueType.
namespace ferretsim {

/// One word more than there are types follows "heightfield", and means the same.
class ShapeWord : public EnumType<ShapeType> {
public:
    using EnumType::EnumType;

    bool read(const Json& json, void* target, Reading& reading) const override;
};

/// One factor, or one for each axis.
class ScaleType : public ArrayType<Vec3> {
public:
    constexpr ScaleType() : ArrayType(positiveNumber, axisNames) {}

    [[nodiscard]] std::string expected() const override {
        return "a number above 0, or one for each of [x, y, z]";
    }
    [[nodiscard]] std::string schema() const override;
    bool read(const Json& json, void* target, Reading& reading) const override;
    void initialise(void* value) const override { as<Vec3>(value) = {1, 1, 1}; }
};

class SpacingType : public ArrayType<std::array<double, 2>> {
public:
    constexpr SpacingType() : ArrayType(positiveNumber, names) {}

    void initialise(void* value) const override { as<Value>(value) = {1, 1}; }

private:
    static constexpr std::array<std::string_view, 2> names{"x", "z"};
};

/// Points, triangles or heights.
class RowsType : public ValueType {
public:
    using Value = NumberRows;

    /// The first row then decides.
    static constexpr std::size_t anyWidth = 0;

    constexpr RowsType(std::string_view expected, std::size_t width) : expected_(expected), width_(width) {}

    [[nodiscard]] std::string expected() const override { return std::string(expected_); }
    [[nodiscard]] std::string schema() const override;
    bool read(const Json& json, void* target, Reading& reading) const override;
    [[nodiscard]] std::string write(const void* value) const override;
    std::vector<Index> select(void* value, const PathStep& step, Level& level) const override;
    Part part(void* value, Index number, Place place) const override;

private:
    std::string_view expected_;
    std::size_t width_;
};

} // namespace ferretsim
// NOLINTEND(cppcoreguidelines-virtual-class-destructor)
