#include "level/load.hpp"

#include "level/check/check.hpp"
#include "level/keys/fields.hpp"
#include "level/keys/slot.hpp"
#include "level/spec/named_files.hpp"
#include "level/text/census.hpp"
#include "level/text/material_file.hpp"
#include "support/error_in.hpp"
#include "support/read_file.hpp"

#include <algorithm>
#include <set>
#include <system_error>

namespace ferretsim {
namespace {

/// By itself, since the keys of a newer format would otherwise bury the cause in errors.
void refuseNewerVersion(const Json& root, const std::string& file) {
    const Json* version = root.member("version");
    if (version != nullptr && version->number > levelVersion)
        throw InputError(Diagnostic{Severity::Error, file, version->place, "version",
                                    "this level is in version " + numberText(version->number) +
                                        " of the format, and this ferretsim reads up to version " +
                                        std::to_string(levelVersion) + "; use a newer ferretsim"});
}

void readLevel(std::string_view text, Level& level, Diagnostics& diagnostics) {
    refuseOverlongLists(text, level.file);
    Reading reading(level, diagnostics);
    const Json root = parseJson(text, level.file, [&](const Json& list, const Json& item) {
        if (!equalIgnoringCase(list.key, "bodies"))
            return false;
        const Reading::Inside inside(reading, list);
        bodyListType().readItem(item, level.bodies, reading);
        return true;
    });
    refuseNewerVersion(root, level.file);
    levelType().read(root, &level, reading);
}

template <class Named>
void nameTheUnnamed(std::vector<Named>& list, const char* stem) {
    for (std::size_t i = 0; i < list.size(); ++i)
        if (list[i].name.empty())
            list[i].name = stem + std::to_string(i);
}

void giveDefaultNames(Level& level) {
    nameTheUnnamed(level.bodies, "body");
    nameTheUnnamed(level.softBodies, "softBody");
    nameTheUnnamed(level.zones, "zone");
    nameTheUnnamed(level.markers, "marker");
    nameTheUnnamed(level.joints, "joint");
    nameTheUnnamed(level.wind, "wind");
    nameUnnamedFluids(level.fluids);
    if (level.sound) {
        nameTheUnnamed(level.sound->emitters, "emitter");
        nameTheUnnamed(level.sound->listeners, "listener");
    }
}

void assign(Level& level, const Assignment& assignment, Diagnostics& diagnostics) {
    try {
        const Slot slot(level, assignment.path, assignment.flag);
        slot.set(level, slot.parse(assignment.value), diagnostics);
        giveDefaultNames(level);
    } catch (const InputError& error) {
        diagnostics.add(error.first());
    }
}

bool namesMaterialFile(const Assignment& assignment) {
    return equalIgnoringCase(assignment.path, "materialFile");
}

void loadMaterialFile(Level& level, const std::vector<NamedFile>& files, Diagnostics& diagnostics) {
    if (level.materialFile.empty())
        return;
    const std::string path = pathOfNamedFile(level, level.materialFile);
    try {
        std::string text = readNamedFile(level, level.materialFile, files);
        level.materialFileContents = parseMaterialFile(std::move(text), path, diagnostics);
    } catch (const std::system_error& error) {
        level.materialFileContents.unreadable = true;
        diagnostics.add(diagnosticAt(level, Severity::Error, level.source.of("materialFile"), "materialFile",
                                     explainUnreadable(level, level.materialFile, error.code())));
    }
}

Level writtenLevel(std::string_view text, const std::string& file, Diagnostics& diagnostics, bool keepGoing) {
    Level level;
    level.keepGoing = keepGoing;
    level.file = file;
    readLevel(text, level, diagnostics);
    giveDefaultNames(level);
    return level;
}

bool isDynamicByMass(const BodySpec& body) {
    const auto hasMesh = [](const auto& owner) { return owner.shape.type == ShapeType::Mesh; };
    return !body.type && (hasMesh(body) || std::ranges::any_of(body.shapes, hasMesh)) &&
           typeOf(body) == BodyType::Dynamic;
}

void settleTypesByMass(Level& level, BodyType type) {
    for (BodySpec& body : level.bodies)
        if (isDynamicByMass(body))
            body.type = type;
}

} // namespace

Assignment parseAssignment(std::string_view text) {
    const std::string flag = "--set " + std::string(text);
    std::string_view rest = text;
    takePath(rest);
    if (!rest.starts_with('='))
        throw errorIn(flag, "expected PATH=VALUE, such as friction.scale=0.5");
    return {std::string(trimmed(text.substr(0, text.size() - rest.size()))), std::string(rest.substr(1)),
            flag};
}

Level loadLevel(const std::string& file, const std::vector<Assignment>& assignments, Diagnostics& diagnostics,
                bool keepGoing) {
    const std::string shownName = file == "-" ? "<stdin>" : file;
    std::string text;
    try {
        text = file == "-" ? readStream(stdin, mostLevelBytes) : readFile(file, mostLevelBytes);
    } catch (const std::system_error& error) {
        throw errorIn(shownName, "cannot read the level: " + causeOf(error.code()));
    }
    return parseLevel(text, shownName, assignments, diagnostics, {}, keepGoing);
}

Level parseLevel(std::string_view text, const std::string& file, const std::vector<Assignment>& assignments,
                 Diagnostics& diagnostics, const std::vector<NamedFile>& files, bool keepGoing) {
    Level level = writtenLevel(text, file, diagnostics, keepGoing);
    if (std::ranges::none_of(assignments, namesMaterialFile))
        loadMaterialFile(level, files, diagnostics);
    changeLevel(level, assignments, diagnostics, files);
    diagnostics.throwIfErrors();
    return level;
}

void changeLevel(Level& level, const std::vector<Assignment>& assignments, Diagnostics& diagnostics,
                 const std::vector<NamedFile>& files) {
    // Other paths may name the material file's materials, so which file it is must be settled first.
    for (const Assignment& assignment : assignments)
        if (namesMaterialFile(assignment))
            assign(level, assignment, diagnostics);
    if (std::ranges::any_of(assignments, namesMaterialFile)) {
        level.materialFileContents = {};
        loadMaterialFile(level, files, diagnostics);
    }
    for (const Assignment& assignment : assignments)
        if (!namesMaterialFile(assignment))
            assign(level, assignment, diagnostics);
    checkLevel(level, diagnostics, files);
}

std::string levelJson(const Level& level) {
    return levelType().write(&level) + '\n';
}

std::string storedLevelJson(const Level& level) {
    if (std::ranges::none_of(level.bodies, isDynamicByMass))
        return levelJson(level);
    Level typed = level;
    settleTypesByMass(typed, BodyType::Dynamic);
    return levelJson(typed);
}

Level parseStoredLevel(std::string_view text, const std::string& file, Diagnostics& diagnostics,
                       const std::vector<NamedFile>& files) {
    Level level = writtenLevel(text, file, diagnostics, true);
    settleTypesByMass(level, BodyType::Static);
    loadMaterialFile(level, files, diagnostics);
    checkLevel(level, diagnostics, files);
    diagnostics.throwIfErrors();
    return level;
}

std::vector<NamedFile> namedFiles(const Level& level) {
    std::vector<NamedFile> files;
    if (!level.materialFile.empty())
        files.push_back({level.materialFile, level.materialFileContents.text});
    std::set<std::string_view> seen;
    const auto add = [&](const ShapeSpec& shape) {
        if (shape.built && shape.built->file && seen.insert(shape.built->file->name).second)
            files.push_back(*shape.built->file);
    };
    for (const BodySpec& body : level.bodies) {
        add(body.shape);
        for (const PartSpec& part : body.shapes)
            add(part.shape);
    }
    for (const CurveSpec& curve : level.curves)
        if (curve.builtFrom && seen.insert(curve.builtFrom->name).second)
            files.push_back(*curve.builtFrom);
    return files;
}

} // namespace ferretsim
