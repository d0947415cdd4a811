#pragma once

#include "level/types/basic_types.hpp"
#include "level/types/list_types.hpp"

// NOLINTBEGIN(cppcoreguidelines-virtual-class-destructor): see ~ValueType.
namespace ferretsim {

/// A list of names and patterns, or one text such as "a,b*".
class BodyChoiceType : public ListOf<std::string> {
public:
    constexpr BodyChoiceType() : ListOf(nameType, "names") {}

    [[nodiscard]] std::string expected() const override { return R"("a,b*", or a list of names)"; }
    [[nodiscard]] std::string schema() const override;
    bool read(const Json& json, void* target, Reading& reading) const override;
};

class ToleranceMapType : public ValueType {
public:
    using Value = std::vector<ToleranceSpec>;

    [[nodiscard]] std::string expected() const override {
        return R"(tolerances by name, {"position": 0.001})";
    }
    [[nodiscard]] std::string schema() const override;
    bool read(const Json& json, void* target, Reading& reading) const override;
    [[nodiscard]] std::string write(const void* value) const override;
    std::vector<Index> select(void* value, const PathStep& step, Level& level) const override;
    Part part(void* value, Index number, Place place) const override;
};

} // namespace ferretsim
// NOLINTEND(cppcoreguidelines-virtual-class-destructor)
