#include "level/types/body_types.hpp"

#include "support/text.hpp"

namespace ferretsim {
namespace {

using RotationForm = RotationSpec::Form;

/// The parts of a rotation: the quaternion's four, then the fields of AxisAndAngle.
constexpr Index axisPart = 4;
constexpr Index degreesPart = 5;

enum class LockedAxis : std::uint8_t { X, Y, Z };
constexpr EnumType<LockedAxis> lockedAxisWord{axisNames};

} // namespace

std::string RotationType::expected() const {
    return R"([x, y, z, w], or {"axis": [x, y, z], "degrees": angle})";
}

std::string RotationType::schema() const {
    return eitherSchema(TupleType::schema(), turn_->schema());
}

bool RotationType::read(const Json& json, void* target, Reading& reading) const {
    if (!json.is(Json::Kind::Object)) {
        as<RotationSpec>(target) = {};
        return TupleType::read(json, target, reading);
    }
    const std::size_t errors = reading.errorCount();
    AxisAndAngle turn;
    turn_->read(json, &turn, reading);
    if (reading.errorCount() > errors)
        return false;
    if (turn.degrees.has_value() == turn.radians.has_value())
        return reading.refuse(json, R"(expected one of "degrees" and "radians")");
    as<RotationSpec>(target) = {turn.axis, turn.degrees.value_or(turn.radians.value_or(0)),
                                turn.degrees ? RotationForm::Degrees : RotationForm::Radians};
    return true;
}

std::string RotationType::write(const void* value) const {
    const auto& rotation = as<RotationSpec>(value);
    if (rotation.form == RotationForm::Quaternion)
        return TupleType::write(value);
    AxisAndAngle turn{rotation.vector, {}, {}};
    (rotation.form == RotationForm::Degrees ? turn.degrees : turn.radians) = rotation.scalar;
    return turn_->write(&turn);
}

std::vector<Index> RotationType::select(void* value, const PathStep& step, Level& level) const {
    auto& rotation = as<RotationSpec>(value);
    const Index key = turn_->find(step.text);
    if (key == noIndex && rotation.form == RotationForm::Quaternion)
        return TupleType::select(value, step, level);
    if (key == noIndex)
        throw PathMismatch("there is no part " + inQuotes(step.text) + "; expected axis, degrees or radians");
    if (rotation == RotationSpec{})
        rotation = {{}, 0, RotationForm::Degrees};
    if (rotation.form == RotationForm::Quaternion)
        throw PathMismatch("this is written as [x, y, z, w]; set one of those, or the whole rotation");
    return {axisPart + key};
}

Part RotationType::part(void* value, Index number, Place place) const {
    auto& rotation = as<RotationSpec>(value);
    if (number < axisPart)
        return TupleType::part(value, number, place);
    if (number == axisPart)
        return {&vectorType, &rotation.vector};
    rotation.form = number == degreesPart ? RotationForm::Degrees : RotationForm::Radians;
    return {&anyNumber, &rotation.scalar};
}

void* RotationType::reachItem(void* tuple, Index item) {
    auto& rotation = as<RotationSpec>(tuple);
    return item < 3 ? &rotation.vector[static_cast<int>(item)] : &rotation.scalar;
}

void* InertiaType::reachItem(void* tuple, Index item) {
    constexpr std::array entries{&Sym3::xx, &Sym3::yy, &Sym3::zz, &Sym3::xy, &Sym3::xz, &Sym3::yz};
    return &(as<Sym3>(tuple).*entries[item]);
}

std::string LocksType::expected() const {
    return R"(true, false, or axes such as ["x", "z"])";
}

std::string LocksType::schema() const {
    return eitherSchema(flagType.schema(), R"({"type": "array", "items": )" + lockedAxisWord.schema() + '}');
}

bool LocksType::read(const Json& json, void* target, Reading& reading) const {
    if (!json.is(Json::Kind::Flag) && !json.is(Json::Kind::List))
        return reading.refuseAsNot(*this, json);
    auto& locks = as<AxisLocks>(target);
    locks.fill(json.flag);
    for (const Json& item : json.items)
        if (LockedAxis axis{}; reading.readPart(item, lockedAxisWord, &axis))
            locks[static_cast<std::size_t>(axis)] = true;
    return true;
}

std::string LocksType::write(const void* value) const {
    const auto& locks = as<AxisLocks>(value);
    if (locks[0] == locks[1] && locks[1] == locks[2])
        return flagType.write(locks.data());
    JsonText list('[');
    for (Index axis = 0; axis < 3; ++axis)
        if (locks[axis])
            list.add(lockedAxisWord.writeWord(axis));
    return list.finish();
}

std::string ShapeRecord::expected() const {
    return word_->expected() + ", or " + RecordType::expected();
}

std::string ShapeRecord::schema() const {
    return eitherSchema(word_->schema(), RecordType::schema());
}

bool ShapeRecord::read(const Json& json, void* target, Reading& reading) const {
    if (json.is(Json::Kind::Text))
        return word_->read(json, &as<ShapeSpec>(target).type.emplace(), reading);
    const std::size_t errors = reading.errorCount();
    RecordType::read(json, target, reading);
    return reading.errorCount() == errors;
}

void refuseStrayDimensions(const RecordType& owner, const Json& json, Reading& reading) {
    const Json* shape = json.member("shape");
    if (shape == nullptr || !shape->is(Json::Kind::Object))
        return;
    for (const Field& field : owner.fields()) {
        if (const Json* stray = field.isShortcut ? json.member(field.key) : nullptr) {
            const Reading::Inside inside(reading, *stray);
            reading.refuse(*stray, R"("shape" is an object here, so its dimensions belong inside it)");
        }
    }
}

} // namespace ferretsim
