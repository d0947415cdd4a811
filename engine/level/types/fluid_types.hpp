#pragma once

#include "level/types/basic_types.hpp"
#include "level/types/record_type.hpp"

// NOLINTBEGIN(cppcoreguidelines-virtual-class-destructor): see ~ValueType.
namespace ferretsim {

/// A fluid may be written as the word for its type.
class FluidRecord : public RecordOf<FluidSpec> {
public:
    constexpr FluidRecord(std::span<const Field> fields, Options options, const EnumType<FluidType>& word)
        : RecordOf(fields, options), word_(&word) {}

    [[nodiscard]] std::string expected() const override { return "air, water or " + RecordType::expected(); }
    [[nodiscard]] std::string schema() const override;
    bool read(const Json& json, void* target, Reading& reading) const override;
    [[nodiscard]] bool mayBeWord() const override { return true; }

private:
    const WordType* word_;
};

} // namespace ferretsim
// NOLINTEND(cppcoreguidelines-virtual-class-destructor)
