// The targets that end in a Level.
#include "control/controller.hpp"
#include "fuzz/targets.hpp"
#include "level/spec/soft_bodies.hpp"
#include "level/text/foreign_model.hpp"
#include "level/text/material_file.hpp"
#include "model/compile.hpp"
#include "observe/measure.hpp"
#include "study/run.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>

namespace ferretsim::fuzz {
namespace {

const std::filesystem::path& sourceFolder() {
    static const std::filesystem::path folder = FERRETSIM_SOURCE_DIR;
    return folder;
}

Level example(const char* file) {
    Diagnostics diagnostics;
    Level loaded = loadLevel((sourceFolder() / file).string(), {}, diagnostics);
    loaded.file = nowhere;
    return loaded;
}

/// Between them they have nearly every key.
const std::vector<Level>& storedLevels() {
    static const std::vector levels{
        example("tests/level/data/version1.json"), example("tests/level/data/shapes.json"),
        example("tests/level/data/joints.json"), example("tests/level/data/soft.json"),
        example("levels/passing-bell.json")};
    return levels;
}

/// The small files that the seeds name.
std::vector<NamedFile> filesOfExamples() {
    std::vector<NamedFile> files;
    for (const char* file :
         {"tests/level/data/version1.json", "tests/level/data/shapes.json", "levels/material-file.json",
          "tests/level/data/authoring.json", "levels/wrecking-ball.json", "levels/cart.json"})
        std::ranges::move(filesRead(example(file)), std::back_inserter(files));
    return files;
}

bool holdsAbsolutePath(const Json& value) {
    const std::string_view text = trimmed(value.text);
    return text.starts_with('/') || text.starts_with('\\') ||
           std::ranges::any_of(value.items, holdsAbsolutePath);
}

bool hasSlash(std::string_view text) {
    return text.find_first_of("/\\") != std::string_view::npos;
}

/// In XML, whose own slashes are those of "</" and "/>". A character reference could be one too.
bool mayNameAbsolutePath(std::string_view text) {
    for (std::size_t i = 1; i + 1 < text.size(); ++i) {
        const bool followsName =
            std::isalnum(static_cast<unsigned char>(text[i - 1])) != 0 || text[i - 1] == '<';
        if (text[i] == '\\' || text.substr(i).starts_with("&#") ||
            (text[i] == '/' && !followsName && text[i + 1] != '>'))
            return true;
    }
    return false;
}

bool isQuickToCompile(const Level& level) {
    std::size_t count = rigidBodyCount(level);
    for (const SoftBodySpec& body : level.softBodies)
        count += particleCount(body);
    return count <= 300;
}

/// Over a few steps and a short one.
void useMeasure(const Level& level, std::string_view text) {
    Measure measure(level, text);
    Model model = compile(level);
    model.clock.seconds = 3.5 / model.clock.rate;
    measure.start(model.clock);
    Run(model).toEnd(std::array<Observer*, 1>{&measure});
}

/// Any name that can be typed must be reached by the path that messages show for it.
void checkPathTo(std::string_view name) {
    if (std::ranges::any_of(name, [](unsigned char c) { return c < ' '; }))
        return;
    const std::string shown = pathTo("bodies", name);
    Path path;
    require(accepts([&] { path = parsePath(shown); }) && path.size() == 2 && !path[1].isPattern() &&
                path[1].matches(name),
            "a path reads back to its name", shown);
}

} // namespace

void useLevel(const Level& level) {
    const std::string json = levelJson(level);
    Diagnostics diagnostics;
    try {
        const std::string again = levelJson(parseLevel(json, nowhere, {}, diagnostics, namedFiles(level)));
        require(again == json, "a level reads back to the same JSON", json + again);
    } catch (const InputError& error) {
        require(false, "a level's JSON is accepted", json + error.what());
    }
    if (!isQuickToCompile(level))
        return;
    compile(level);
    checkScript(level, diagnostics);
    checkMeasures(level, diagnostics);
}

void level(std::string_view input) {
    const std::string_view text = takeUntil(input, attachmentMark);
    if (isForeignModel(text) ? mayNameAbsolutePath(text)
                             : hasSlash(text) && holdsAbsolutePath(parseJson(text, nowhere)))
        return;
    static const std::vector<NamedFile> known = filesOfExamples();
    std::vector<NamedFile> files = known;
    for (const char* name : {"a.obj", "a.stl", "a.gltf", "a.glb", "a.dae", "a.mat", "a.csv", "a.json"})
        files.push_back({name, std::string(input)});
    Diagnostics diagnostics;
    useLevel(parseLevel(text, nowhere, {}, diagnostics, files));
}

void paths(std::string_view input) {
    if (input.empty())
        return;
    const Level& stored = storedLevels()[static_cast<unsigned char>(input[0] - '0') % storedLevels().size()];
    std::vector<Assignment> assignments;
    for (input.remove_prefix(1); !input.empty();) {
        const std::string_view line = takeUntil(input, '\n');
        checkPathTo(line);
        accepts([&] { useMeasure(stored, line); });
        if (Assignment made; accepts([&] { made = parseAssignment(line); }) && !hasSlash(made.value))
            assignments.push_back(made);
    }
    if (assignments.empty())
        return;
    Level changed = stored;
    Diagnostics diagnostics;
    changeLevel(changed, assignments, diagnostics, namedFiles(stored));
    diagnostics.throwIfErrors();
    useLevel(changed);
}

void materials(std::string_view input) {
    Diagnostics diagnostics;
    const MaterialFile file = parseMaterialFile(std::string(input), "a.mat", diagnostics);
    diagnostics.throwIfErrors();
    const std::size_t count = file.declared.size();
    require(count > 0 && file.pairs.size() == count * (count + 1) / 2, "every pair is there once");
    useLevel(parseLevel(R"({"materialFile": "a.mat", "materials": {"felt": {"density": 300}},
                            "bodies": [{"shape": "plane", "material": "Steel"},
                                       {"shape": "sphere", "radius": 1, "material": "felt"}]})",
                        nowhere, {}, diagnostics, {{"a.mat", file.text}}));
}

} // namespace ferretsim::fuzz
