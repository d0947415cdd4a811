#include "level/types/soft_types.hpp"

#include "level/spec/soft_bodies.hpp"
#include "support/text.hpp"

namespace ferretsim {

Index spannedAxis(std::size_t axes, const PathStep& step) {
    if (axes == 0)
        throw PathMismatch("this is not given, so it has no parts; set it as a whole");
    std::vector<std::string_view> names(axisNames.begin(), axisNames.begin() + axes);
    if (axes == 2)
        names.back() = "z";
    for (Index i = 0; i < countOf(names); ++i)
        if (step.kind == PathStep::Kind::Number ? step.number == i : equalIgnoringCase(step.text, names[i]))
            return i;
    throw PathMismatch("there is no part " + inQuotes(step.text) + "; expected " + alternatives(names));
}

Part SoftBodyRecord::part(void* value, Index number, Place place) const {
    auto& body = as<SoftBodySpec>(value);
    const Part found = RecordType::part(value, number, place);
    if (body.type && body.resolution && body.resolution->empty())
        body.resolution = defaultResolution(*body.type);
    return found;
}

} // namespace ferretsim
