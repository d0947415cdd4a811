#pragma once

#include "level/types/list_types.hpp"
#include "level/types/record_type.hpp"

// NOLINTBEGIN(cppcoreguidelines-virtual-class-destructor): see ~ValueType.
namespace ferretsim {

/// The level's `wind`. A lone wind needs no list around it, and no name in a path: wind.velocity.
class WindList : public ListOf<WindSpec> {
public:
    constexpr explicit WindList(const RecordOf<WindSpec>& wind) : ListOf(wind, "winds"), wind_(&wind) {}

    [[nodiscard]] std::string expected() const override { return wind_->expected() + ", or a list of them"; }
    [[nodiscard]] std::string schema() const override;
    bool read(const Json& json, void* target, Reading& reading) const override;
    [[nodiscard]] const RecordType* record() const override { return wind_; }
    std::vector<Index> select(void* value, const PathStep& step, Level& level) const override;
    Part part(void* value, Index number, Place place) const override;

    /// Whether the step after "wind" goes straight to a key, rather than picking winds.
    [[nodiscard]] bool leadsToKey(const Value& winds, const PathStep& step) const;

private:
    const RecordType* wind_;
};

} // namespace ferretsim
// NOLINTEND(cppcoreguidelines-virtual-class-destructor)
