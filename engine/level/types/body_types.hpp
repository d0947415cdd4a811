// The values of a body or zone that can be written in more than one way.
#pragma once

#include "level/types/basic_types.hpp"
#include "level/types/record_type.hpp"

// NOLINTBEGIN(cppcoreguidelines-virtual-class-destructor): see ~ValueType.
namespace ferretsim {

/// The object form of a rotation.
struct AxisAndAngle {
    Vec3 axis;
    std::optional<double> degrees;
    std::optional<double> radians;
};

class RotationType : public TupleType {
public:
    using Value = RotationSpec;

    constexpr explicit RotationType(const RecordOf<AxisAndAngle>& turn)
        : TupleType(anyNumber, names, reachItem, names.size()), turn_(&turn) {}

    [[nodiscard]] std::string expected() const override;
    [[nodiscard]] std::string schema() const override;
    bool read(const Json& json, void* target, Reading& reading) const override;
    [[nodiscard]] std::string write(const void* value) const override;
    std::vector<Index> select(void* value, const PathStep& step, Level& level) const override;
    Part part(void* value, Index number, Place place) const override;

private:
    static constexpr std::array<std::string_view, 4> names{"x", "y", "z", "w"};
    static void* reachItem(void* tuple, Index item);

    const RecordType* turn_;
};

class InertiaType : public TupleType {
public:
    using Value = Sym3;

    constexpr InertiaType() : TupleType(anyNumber, names, reachItem, 3) {}

private:
    static constexpr std::array<std::string_view, 6> names{"xx", "yy", "zz", "xy", "xz", "yz"};
    static void* reachItem(void* tuple, Index item);
};

/// A vector that points up unless it is given.
class NormalType : public ArrayType<Vec3> {
public:
    constexpr NormalType() : ArrayType(anyNumber, axisNames) {}

    void initialise(void* value) const override { as<Vec3>(value) = {0, 1, 0}; }
};

class LocksType : public ArrayType<AxisLocks> {
public:
    constexpr LocksType() : ArrayType(flagType, axisNames) {}

    [[nodiscard]] std::string expected() const override;
    [[nodiscard]] std::string schema() const override;
    bool read(const Json& json, void* target, Reading& reading) const override;
    [[nodiscard]] std::string write(const void* value) const override;
};

/// An object, or just its type.
class ShapeRecord : public RecordOf<ShapeSpec> {
public:
    constexpr ShapeRecord(std::span<const Field> fields, Options options, const EnumType<ShapeType>& word)
        : RecordOf(fields, options), word_(&word) {}

    [[nodiscard]] std::string expected() const override;
    [[nodiscard]] std::string schema() const override;
    bool read(const Json& json, void* target, Reading& reading) const override;

private:
    const WordType* word_;
};

/// Refuses dimensions that stand beside a shape which is an object.
void refuseStrayDimensions(const RecordType& owner, const Json& json, Reading& reading);

/// A body or a zone.
template <class T>
class ShapedRecord : public RecordOf<T> {
public:
    using RecordOf<T>::RecordOf;

    bool read(const Json& json, void* target, Reading& reading) const override {
        refuseStrayDimensions(*this, json, reading);
        return RecordType::read(json, target, reading);
    }
};

} // namespace ferretsim
// NOLINTEND(cppcoreguidelines-virtual-class-destructor)
