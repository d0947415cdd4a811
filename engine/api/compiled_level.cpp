#include "api/compiled_level.hpp"

#include "control/controller.hpp"
#include "control/parameters.hpp"
#include "level/load.hpp"
#include "model/compile.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>

#if defined(__FAST_MATH__)
#error "ferretsim's results depend on IEEE 754 arithmetic, so it cannot be built with -ffast-math"
#endif

namespace ferretsim {

// NOLINTBEGIN(misc-use-anonymous-namespace): argument-dependent lookup would not find them there.
static void transfer(Archive& archive, NamedFile& file) {
    auto& [name, contents] = file;
    archive(name, contents);
}

static void transfer(Archive& archive, WindScope& scope) {
    auto& [zone, bodies, parts] = scope;
    archive(zone, bodies, parts);
}
// NOLINTEND(misc-use-anonymous-namespace)

CompiledLevel::CompiledLevel(Level loaded)
    : model(compile(loaded)), settableParameters(settableParametersOf(loaded)) {
    level = model.scripted ? model.scripted : std::make_shared<const Level>(std::move(loaded));
    for (const Index body : model.listedBodies) {
        places.emplace(model.bodyNames[body], bodyNames.size());
        bodyNames.push_back(model.bodyNames[body]);
    }
}

std::size_t CompiledLevel::placeOf(std::string_view body) const {
    if (const auto found = places.find(std::string(body)); found != places.end())
        return found->second;
    NearMiss nearMiss(body);
    for (const std::string& known : bodyNames)
        nearMiss.offer(known);
    throw InputError("there is no body " + inQuotes(body) + nearMiss.hint());
}

// A stored level has lost how it was resolved, and the model may have gained scopes from World::setJson.
void writeLevel(Archive& archive, const CompiledLevel& compiled) {
    std::string file = compiled.level->file;
    std::string text = storedLevelJson(*compiled.level);
    std::vector<NamedFile> files = namedFiles(*compiled.level);
    std::vector<bool> settable = compiled.settableParameters;
    std::vector<WindScope> scopes = compiled.model.windScopes;
    archive(file, text, files, settable, scopes);
}

std::shared_ptr<const CompiledLevel> readLevel(Archive& archive) {
    std::string file;
    std::string text;
    std::vector<NamedFile> files;
    archive(file, text, files);
    Diagnostics reported; // when it was first read
    auto compiled = std::make_shared<CompiledLevel>(parseStoredLevel(text, file, reported, files));
    archive(compiled->settableParameters, compiled->model.windScopes);
    return compiled;
}

Level loadWith(const LevelOrigin& origin, const WorldOptions& options, Diagnostics& diagnostics,
               std::span<const Assignment> more) {
    std::vector<Assignment> assignments(options.set.size());
    std::ranges::transform(options.set, assignments.begin(), parseAssignment);
    assignments.insert(assignments.end(), more.begin(), more.end());
    LoadOptions loading{options.keepGoing, {options.fixedBase, options.selfCollide}};
    for (const auto& [name, folder] : options.packages)
        loading.import.packages[name] = (std::filesystem::current_path() / folder).string();
    Level level = origin.text ? parseLevel(*origin.text, origin.file, assignments, diagnostics, {}, loading)
                              : loadLevel(origin.file, assignments, diagnostics, loading);
    checkScript(level, diagnostics);
    diagnostics.throwIfErrors();
    return level;
}

Execution executionOf(const WorldOptions& options) {
    if (options.threads < 1 || options.threads > mostThreads)
        throw InputError(fmt::format("threads must be from 1 to {}, not {}", mostThreads, options.threads));
    return {.threads = options.threads, .target = vectorTargetNamed(options.simd), .timesStages = false};
}

void WarningLog::add(const Diagnostics& diagnostics) {
    for (const Diagnostic& warning : diagnostics.kept())
        if (std::string line = describe(warning);
            lines.size() < Diagnostics::mostKept && std::ranges::count(lines, line) == 0)
            lines.push_back(std::move(line));
}

void WarningLog::add(const Diagnostic& fromRun) {
    if (std::ranges::count(kinds, fromRun.path) > 0)
        return;
    kinds.push_back(fromRun.path);
    lines.push_back(describe(fromRun));
}

} // namespace ferretsim
