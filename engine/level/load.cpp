#include "level/load.hpp"

#include "level/check/check.hpp"
#include "level/keys/fields.hpp"
#include "level/resolve/renaming.hpp"
#include "level/resolve/resolve.hpp"
#include "level/resolve/rewriting.hpp"
#include "level/resolve/written_file.hpp"
#include "level/spec/named_files.hpp"
#include "level/text/foreign_model.hpp"
#include "support/error_in.hpp"
#include "support/read_file.hpp"
#include "support/relocation.hpp"

#include <algorithm>
#include <filesystem>
#include <set>
#include <system_error>

namespace ferretsim {
namespace {

constexpr const char* standardInputName = "<stdin>";

void assign(Level& level, const Assignment& assignment, Diagnostics& diagnostics) {
    try {
        const Slot slot(level, assignment.path, assignment.flag);
        slot.set(level, slot.parse(assignment.value), diagnostics);
        giveDefaultNames(level);
    } catch (const InputError& error) {
        diagnostics.add(error.first());
    }
}

bool changesResolving(const Assignment& assignment) {
    const std::optional<Path> path = pathIn(assignment.path);
    return path && precedesResolving(*path);
}

/// Makes those that act on a resolved level.
void assignAll(Level& level, const std::vector<Assignment>& assignments, Diagnostics& diagnostics,
               const std::vector<NamedFile>& files) {
    // Other paths may name the material file's materials, so which file it is must be settled first.
    for (const Assignment& assignment : assignments)
        if (namesMaterialFile(assignment))
            assign(level, assignment, diagnostics);
    if (std::ranges::any_of(assignments, namesMaterialFile))
        loadMaterialFile(level, level, files, diagnostics);
    for (const Assignment& assignment : assignments)
        if (!namesMaterialFile(assignment) && !(changesResolving(assignment) && level.recipe))
            assign(level, assignment, diagnostics);
}

Level uncheckedLevel(std::string_view text, const std::string& file,
                     const std::vector<Assignment>& assignments, Diagnostics& diagnostics,
                     const std::vector<NamedFile>& files, const LoadOptions& options) {
    Level level;
    level.keepGoing = options.keepGoing;
    level.importOptions = options.import;
    level.file = file;
    resolveLevel(text, level, assignments, files, diagnostics);
    assignAll(level, assignments, diagnostics, files);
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
                const LoadOptions& options) {
    const std::string shownName = file == "-" ? standardInputName : file;
    std::string text;
    try {
        text = file == "-" ? readStream(stdin, mostLevelBytes) : readFile(file, mostLevelBytes);
    } catch (const std::system_error& error) {
        throw errorIn(shownName, "cannot read the level: " + causeOf(error.code()));
    }
    return parseLevel(text, shownName, assignments, diagnostics, {}, options);
}

Level parseLevel(std::string_view text, const std::string& file, const std::vector<Assignment>& assignments,
                 Diagnostics& diagnostics, const std::vector<NamedFile>& files, const LoadOptions& options) {
    Level level = uncheckedLevel(text, file, assignments, diagnostics, files, options);
    checkLevel(level, diagnostics, files);
    diagnostics.throwIfErrors();
    return level;
}

Level resolvedAnew(const Level& level, const std::vector<Assignment>& assignments, Diagnostics& diagnostics,
                   const std::vector<NamedFile>& files) {
    std::vector<Assignment> all = level.recipe->assignments;
    all.insert(all.end(), assignments.begin(), assignments.end());
    return uncheckedLevel(level.recipe->text, level.file, all, diagnostics, files,
                          {level.keepGoing, level.importOptions});
}

void changeLevel(Level& level, const std::vector<Assignment>& assignments, Diagnostics& diagnostics,
                 const std::vector<NamedFile>& files) {
    if (level.recipe && std::ranges::any_of(assignments, changesResolving))
        level = resolvedAnew(level, assignments, diagnostics, files);
    else
        assignAll(level, assignments, diagnostics, files);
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
    Level level = uncheckedLevel(text, file, {}, diagnostics, files, {.keepGoing = true});
    settleTypesByMass(level, BodyType::Static);
    checkLevel(level, diagnostics, files);
    diagnostics.throwIfErrors();
    return level;
}

std::string expandedJson(Level level) {
    std::set<std::string> used;
    const Rewriting noteNames{[](const Path& /*column*/) { return std::nullopt; },
                              [&](const std::string& name, NameRole /*role*/) {
                                  used.insert(name);
                                  return std::nullopt;
                              }};
    forEachRule(level, [&](std::string& text) { rewrite(text, noteNames); });
    forEachReport(level, [&](std::string& text) { rewrite(text, noteNames); });
    std::erase_if(level.parameters,
                  [&](const Parameter& parameter) { return !used.contains(parameter.name); });
    level.seed.reset();
    return levelJson(level);
}

std::string importedJson(const Level& level, const std::string& file) {
    if (!level.recipe || !isForeignModel(level.recipe->text))
        throw errorIn(level.file, "this is a level already; ferretsim expand writes it out in full");
    Level scratch;
    scratch.file = level.file;
    scratch.importOptions = level.importOptions;
    Diagnostics reported;
    Json root = WrittenFiles(level.recipe->text, scratch, level.recipe->includedFiles, reported).own().root;
    const Relocation relocation(level.file, file);
    for (std::vector pending{&root}; !pending.empty();) {
        Json& value = *pending.back();
        pending.pop_back();
        if (value.key == "file")
            value.text = relocation(value.text);
        for (Json& item : value.items)
            pending.push_back(&item);
    }
    return outlinedText(root);
}

std::vector<NamedFile> filesRead(const Level& level) {
    std::vector<NamedFile> files = namedFiles(level);
    if (level.recipe) {
        const auto isNew = [&](const NamedFile& file) {
            return std::ranges::count(files, file.name, &NamedFile::name) == 0;
        };
        for (const NamedFile& file : level.recipe->includedFiles)
            if (isNew(file))
                files.push_back(file);
        files.push_back({ownNameOf(level.file), level.recipe->text});
    }
    return files;
}

std::string ownNameOf(const std::string& file) {
    return file == "-" ? standardInputName : std::filesystem::path(file).filename().string();
}

std::vector<NamedFile> namedFiles(const Level& level) {
    std::vector<NamedFile> files;
    if (!level.materialFile.empty())
        files.push_back({level.materialFile, level.materialFileContents.text});
    std::set<std::string_view> seen;
    const auto add = [&](const ShapeSpec& shape) {
        if (!shape.built)
            return;
        for (const std::shared_ptr<const NamedFile>& file : shape.built->files)
            if (seen.insert(file->name).second)
                files.push_back(*file);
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
