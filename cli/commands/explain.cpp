// ferretsim explain LEVEL A [B] [--at POINT]
#include "study/explain/explain.hpp"

#include "cli/options/level_options.hpp"
#include "model/compile.hpp"
#include "support/text.hpp"

#include <algorithm>

namespace ferretsim::cli {
namespace {

/// [x,y,z], with or without the brackets.
Vec3 parsePoint(const std::string& typed) {
    std::string_view rest = trimmed(typed);
    if (rest.starts_with('[') && rest.ends_with(']'))
        rest = rest.substr(1, rest.size() - 2);
    Vec3 point;
    for (int axis = 0; axis < 3; ++axis) {
        const std::size_t end = axis < 2 ? rest.find(',') : rest.size();
        const std::optional<double> number = parseNumber(trimmed(rest.substr(0, end)));
        if (!number || end == std::string_view::npos)
            throw errorIn("--at " + typed, "expected a point [x,y,z], such as [6,0,0]");
        point[axis] = *number;
        rest.remove_prefix(std::min(end + 1, rest.size()));
    }
    return point;
}

} // namespace

int explainCommand(Words words) {
    Arguments arguments(
        "ferretsim explain",
        "Shows a body's mass, inertia and material or, for two bodies, each coefficient of their\n"
        "contact and where it comes from. Runs nothing.",
        "Examples:\n"
        "  ferretsim explain level.json puck\n"
        "  ferretsim explain level.json puck ground --at 6,0,0");
    std::string file;
    std::vector<std::string> names;
    std::optional<std::string> at;
    LevelOptions options;
    arguments.positional("LEVEL", file, "A level file, or - for standard input");
    arguments.positional("BODY", names, "One body or two; BODY.PART for a part of a compound");
    arguments.option("--at", "POINT", at, "Where in the world the two touch, which decides the zone");
    options.addTo(arguments);
    arguments.parse(words);
    if (names.size() > 2)
        throw InputError("expected one body or two, found " + std::to_string(names.size()) + " names");
    if (at && names.size() == 1)
        throw errorIn("--at " + *at, "this is where two bodies touch; name the second");
    const std::optional<Vec3> point = at ? std::optional(parsePoint(*at)) : std::nullopt;

    Diagnostics diagnostics;
    const Level level = options.load(file, diagnostics);
    const Model model = compile(level);
    options.reportWarnings(level.file, diagnostics);
    const auto find = [&](const std::string& name) {
        return blaming(level.file, [&] { return findSubject(level, model, name); });
    };
    const Subject first = find(names[0]);
    print(names.size() == 1 ? explainBody(level, model, first)
                            : explainPair(level, model, first, find(names[1]), point));
    return exitDone;
}

} // namespace ferretsim::cli
