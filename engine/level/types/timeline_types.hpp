#pragma once

#include "level/types/value_type.hpp"

// NOLINTBEGIN(cppcoreguidelines-virtual-class-destructor): see ~ValueType.
namespace ferretsim {

/// A timeline entry's `set`. It keeps the values as they were written; resolveTimeline reads them.
class PathValuesType : public ValueType {
public:
    using Value = PathValues;

    [[nodiscard]] std::string expected() const override { return R"(values by path, {"path": value})"; }
    [[nodiscard]] std::string schema() const override { return R"({"type": "object"})"; }
    bool read(const Json& json, void* target, Reading& reading) const override;
    [[nodiscard]] std::string write(const void* value) const override;
    std::vector<Index> select(void* value, const PathStep& step, Level& level) const override;
    Part part(void* value, Index number, Place place) const override;
};

} // namespace ferretsim
// NOLINTEND(cppcoreguidelines-virtual-class-destructor)
