#include "level/types/list_types.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

template <class Named>
[[noreturn]] void refuseName(const std::vector<Named>& list, const PathStep& step, const std::string& noun) {
    NearMiss nearMiss(step.text);
    for (const Named& item : list)
        nearMiss.offer(item.name);
    throw PathMismatch("no " + noun + (step.isPattern() ? " matches " : " is named ") + inQuotes(step.text) +
                       nearMiss.hint());
}

template <class Named>
std::vector<Index> itemsNamed(const std::vector<Named>& list, const PathStep& step, const char* noun) {
    std::vector<Index> matches;
    for (Index i = 0; i < countOf(list); ++i)
        if (step.matches(list[i].name))
            matches.push_back(i);
    const bool isOwnName = !matches.empty();
    for (Index i = 0; !isOwnName && i < countOf(list); ++i)
        if (const std::string_view stem = stemOfCopy(list[i].name); !stem.empty() && step.matches(stem))
            matches.push_back(i);
    if (matches.empty())
        refuseName(list, step, noun);
    return matches;
}

bool namesWholeEntry(const BodySpec& body, const PathStep& step) {
    return step.matches(body.name) || (body.copyOf && step.matches(*body.copyOf));
}

Index namedCopies(const BodySpec& body, const PathStep& step) {
    const Index copies = copyCount(body);
    if (namesWholeEntry(body, step))
        return copies;
    Index named = 0;
    for (Index copy = 0; body.repeat && copy < copies; ++copy)
        named += step.matches(copyName(body, copy)) ? 1 : 0;
    return named;
}

} // namespace

Index positionIn(std::size_t length, const PathStep& step) {
    if (length == 0)
        throw PathMismatch("this list is empty");
    if (step.kind != PathStep::Kind::Number || step.number >= length)
        throw PathMismatch("expected a position from [0] to [" + std::to_string(length - 1) + "], found " +
                           inQuotes(step.text));
    return static_cast<Index>(step.number);
}

std::vector<Index> selectByName(const std::vector<SoftBodySpec>& bodies, const PathStep& step) {
    return itemsNamed(bodies, step, "soft body");
}

std::vector<Index> selectByName(const std::vector<PartSpec>& parts, const PathStep& step) {
    return itemsNamed(parts, step, "part");
}

std::vector<Index> selectByName(const std::vector<ZoneSpec>& zones, const PathStep& step) {
    return itemsNamed(zones, step, "zone");
}

std::vector<Index> selectByName(const std::vector<MarkerSpec>& markers, const PathStep& step) {
    return itemsNamed(markers, step, "marker");
}

std::vector<Index> selectByName(const std::vector<JointSpec>& joints, const PathStep& step) {
    return itemsNamed(joints, step, "joint");
}

std::vector<Index> selectByName(const std::vector<WindSpec>& winds, const PathStep& step) {
    return itemsNamed(winds, step, "wind");
}

std::vector<Index> selectByName(const std::vector<FluidSpec>& fluids, const PathStep& step) {
    return itemsNamed(fluids, step, "fluid");
}

std::vector<Index> selectByName(const std::vector<SoundPointSpec>& points, const PathStep& step) {
    return itemsNamed(points, step, "emitter or listener");
}

std::vector<Index> selectByName(std::vector<BodySpec>& bodies, const PathStep& step) {
    // Past the limit, which the checks will report, there are too many copies to go through.
    std::size_t total = 0;
    for (const BodySpec& body : bodies)
        total += copyCount(body);
    const bool withCopies = total <= mostBodies;

    if (withCopies)
        splitRepeats(bodies, [&](const BodySpec& body) {
            const Index named = namedCopies(body, step);
            return named > 0 && named < copyCount(body);
        });
    std::vector<Index> matches;
    for (Index i = 0; i < countOf(bodies); ++i)
        if (withCopies ? namedCopies(bodies[i], step) > 0 : namesWholeEntry(bodies[i], step))
            matches.push_back(i);
    if (matches.empty())
        refuseName(bodies, step, "body");
    return matches;
}

} // namespace ferretsim
