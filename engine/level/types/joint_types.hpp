#pragma once

#include "level/types/basic_types.hpp"

// NOLINTBEGIN(cppcoreguidelines-virtual-class-destructor): see ~ValueType.
namespace ferretsim {

inline constexpr std::array<std::string_view, 2> limitNames{"low", "high"};

/// One axis of a Generic joint: "free", "locked" or [low, high].
class FreedomType : public ArrayType<Limits> {
public:
    constexpr FreedomType() : ArrayType(anyNumber, limitNames) {}

    [[nodiscard]] std::string expected() const override;
    [[nodiscard]] std::string schema() const override;
    bool read(const Json& json, void* target, Reading& reading) const override;
    [[nodiscard]] std::string write(const void* value) const override;
    std::vector<Index> select(void* value, const PathStep& step, Level& level) const override;
};

} // namespace ferretsim
// NOLINTEND(cppcoreguidelines-virtual-class-destructor)
