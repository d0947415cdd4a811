#include "level/resolve/resolve.hpp"

#include "level/keys/fields.hpp"
#include "level/resolve/entries.hpp"
#include "level/resolve/joining.hpp"
#include "level/resolve/placement.hpp"
#include "level/resolve/prefab_cache.hpp"
#include "level/resolve/renaming.hpp"
#include "level/resolve/rewriting.hpp"
#include "level/spec/named_files.hpp"
#include "level/text/foreign_model.hpp"
#include "level/types/map_type.hpp"

#include <filesystem>

namespace ferretsim {
namespace {

/// Whether it is a key that nowhere takes a number. Text under any other is an expression.
bool takesWords(std::string_view key) {
    bool isKey = equalIgnoringCase(key, "description");
    for (const RecordType* record : allRecordTypes()) {
        const Index found = record->find(key);
        if (found != noIndex && record->fields()[found].type->takesNumbers())
            return false;
        isKey = isKey || found != noIndex;
    }
    return isKey;
}

bool isFreedom(std::string_view text) {
    return equalIgnoringCase(text, "free") || equalIgnoringCase(text, "locked");
}

/// Turns its expressions into numbers, which the file's parameters may be needed for.
void settle(Json& value, std::string_view key,
            Reading& reading) { // NOLINT(misc-no-recursion): deepestNesting bounds it.
    const Reading::Inside inside(reading, value);
    value.place = reading.placeOf(value);
    if (value.is(Json::Kind::Text) && (takesWords(key) || isFreedom(value.text))) {
        reading.fillIn(value, value.text);
    } else if (value.is(Json::Kind::Text)) {
        anyNumber.read(value, &value.number, reading);
        value.kind = Json::Kind::Number;
        value.text.clear();
    }
    for (Json& item : value.items)
        settle(item, value.is(Json::Kind::List) ? key : item.key, reading);
}

void settleTimeline(Level& level, Instance& instance) {
    Reading& reading = instance.reading();
    const std::span<const Json> written = instance.file().entries("timeline");
    if (written.size() != level.timeline.size()) // one was refused
        return;
    for (std::size_t i = 0; i < written.size(); ++i) {
        const Json* set = written[i].member("set");
        if (set == nullptr || !level.timeline[i].set)
            continue;
        const Reading::Inside inList(reading, *instance.file().root.member("timeline"));
        const Reading::Inside inEntry(reading, written[i]);
        const Reading::Inside inSet(reading, *set);
        for (Json& member : *level.timeline[i].set) {
            reading.fillIn(member, member.key);
            const Path path = pathIn(member.key).value_or(Path(1));
            const auto isKey = [](const PathStep& step) { return step.kind != PathStep::Kind::Number; };
            settle(member, std::find_if(path.rbegin(), path.rend(), isKey)->text, reading);
        }
    }
}

/// The values of the assignments that precede resolving, each under the name that it gives.
std::vector<Json> overridesIn(const std::vector<Assignment>& assignments, Level& level,
                              Diagnostics& diagnostics) {
    std::vector<Json> values;
    for (const Assignment& assignment : assignments) {
        const std::optional<Path> path = pathIn(assignment.path);
        if (!path || !precedesResolving(*path))
            continue;
        level.overrides.push_back(assignment.flag);
        const Place place{0, countOf(level.overrides)};
        const bool isSeed = equalIgnoringCase(path->front().text, "seed");
        if (path->size() != (isSeed ? 1U : 2U)) {
            diagnostics.add(diagnosticAt(level, Severity::Error, place, "",
                                         "expected parameters.NAME or seed, each of which is one number"));
            continue;
        }
        Json value = parseValue(assignment.value, anyNumber, assignment.flag, place);
        value.key = isSeed ? std::string(seedName) : path->back().text;
        std::erase_if(values, [&](const Json& earlier) { return earlier.key == value.key; });
        if (!value.is(Json::Kind::Null))
            values.push_back(std::move(value));
    }
    return values;
}

bool mayDraw(const Assignment& assignment) {
    return assignment.value.find('(') != std::string::npos;
}

// NOLINTBEGIN(misc-no-recursion): deepestIncludes bounds it.
class Assembler {
public:
    Assembler(Resolution& resolution, const std::vector<NamedFile>& files)
        : resolution_(resolution), files_(files) {}

    /// Says whether it made all that was asked for.
    bool assemble(Instance& instance, Level& level, bool readsMaterialFile = true) {
        const Json& root = instance.file().root;
        levelType().read(root, &level, instance.reading());
        level.parameters = instance.parameters().values();
        const bool whole = readEntries(instance, level, resolution_.size);
        settleTimeline(level, instance);
        giveDefaultNames(level);
        findFilesFrom(instance.file(), level);
        if (readsMaterialFile)
            loadMaterialFile(level, resolution_.level, files_, resolution_.diagnostics);
        if (instance.inclusion() != 0 && !level.materialFile.empty())
            materialFiles_.emplace(level.materialFile, level.materialFileContents.text);
        if (root.member("include") == nullptr)
            return whole;
        Joiner joiner(level, root, resolution_);
        const bool allIncluded =
            instance.forEachInclude([&](Instance& included, const IncludeSpec& spec, const Json& entry) {
                return include(included, spec, entry, instance, joiner);
            });
        joiner.joined();
        return allIncluded && whole;
    }

    /// Those of included levels, which the result no longer names.
    [[nodiscard]] const std::map<std::string, std::string>& materialFiles() const { return materialFiles_; }

private:
    bool include(Instance& included, const IncludeSpec& spec, const Json& entry, Instance& includer,
                 Joiner& joiner) {
        const std::size_t errors = resolution_.diagnostics.errorCount();
        const auto isSound = [&] { return resolution_.diagnostics.errorCount() == errors; };
        const bool isPlain = isPlainPrefab(entry);
        std::optional<Level> part =
            isPlain ? prefabs_.copyOf(included.file(), included.inclusion()) : std::nullopt;
        if (!part) {
            const std::size_t bytes = resolution_.size.bytes;
            if (assemble(included, part.emplace()) && isSound())
                applySet(entry, includer, included, *part);
            if (isPlain && isSound() &&
                resolution_.size.bytes == bytes) // a copy would not count towards the limit
                prefabs_.offer(included.file(), included.inclusion(), *part);
        }
        if (isSound())
            fit(*part, spec, joiner);
        if (isSound())
            joiner.add(std::move(*part), spec.name.empty());
        return isSound();
    }

    /// Its files are named from its own folder, and must be found from the level's.
    static void findFilesFrom(const WrittenFile& file, Level& level) {
        if (file.name.find('/') != std::string::npos)
            forEachFileName(level, [&](std::string& name) {
                name = (std::filesystem::path(file.name).parent_path() / name).generic_string();
            });
    }

    void applySet(const Json& entry, Instance& includer, const Instance& included, Level& part) const {
        const Json* set = entry.member("set");
        if (set == nullptr)
            return;
        Reading& reading = includer.reading();
        const Reading::Inside inSet(reading, *set);
        includer.setInnerScope(&included.parameters());
        reading.skipResolvedKeys(false);
        for (const Json& member : set->items) {
            if (member.is(Json::Kind::Text) && !isEntryOfMap(member))
                continue;
            const Reading::Inside inMember(reading, member);
            try {
                if (std::string text = member.key;
                    reading.fillIn(member, text) && !precedesResolving(parsePath(text)))
                    setIn(part, parsePath(text), member, reading, included.file());
            } catch (const InputError& error) {
                reading.refuse(member, error.first().message);
            }
        }
        reading.skipResolvedKeys();
        includer.setInnerScope(nullptr);
        giveDefaultNames(part);
    }

    void setIn(Level& part, const Path& path, Json value, Reading& reading, const WrittenFile& file) const {
        const bool isMaterialFile = equalIgnoringCase(path.front().text, "materialFile");
        if (value.is(Json::Kind::Text) && (isMaterialFile || equalIgnoringCase(path.back().text, "file")))
            value.text = (std::filesystem::path(file.name).parent_path() / value.text).generic_string();
        Slot(part, path, "", reading.placeOf(value)).set(part, value, reading);
        if (isMaterialFile)
            loadMaterialFile(part, resolution_.level, files_, resolution_.diagnostics);
    }

    void fit(Level& part, const IncludeSpec& spec, Joiner& joiner) const {
        if (spec.rotation.vector == Vec3{} &&
            (spec.rotation.form != RotationSpec::Form::Quaternion || spec.rotation.scalar == 0))
            return resolution_.refuse(spec.source.of("rotation"), "include",
                                      "a rotation's axis or quaternion cannot be all zeros");
        absorbMaterialFile(part);
        if (!spec.name.empty())
            leaveOutLevelWide(part);
        placeIncluded(part, FrameChange(spec.position, spec.rotation), resolution_);
        if (spec.name.empty())
            renameBase(part, joiner.joined());
        else
            renamePrefab(part, spec.name + '_');
    }

    Resolution& resolution_;
    const std::vector<NamedFile>& files_;
    PrefabCache prefabs_{resolution_};
    std::map<std::string, std::string> materialFiles_;
};
// NOLINTEND(misc-no-recursion)

} // namespace

void resolveLevel(std::string_view text, Level& level, const std::vector<Assignment>& assignments,
                  const std::vector<NamedFile>& files, Diagnostics& diagnostics) {
    WrittenFiles written(text, level, files, diagnostics);
    const std::size_t errors = diagnostics.errorCount();
    const std::vector<Json> overrides = overridesIn(assignments, level, diagnostics);
    Resolution resolution(level, diagnostics);
    Instance own(resolution, written.own(), overrides);
    resolution.size.bodies = level.bodies.size();
    resolution.size.bytes = text.size();
    if (diagnostics.errorCount() == errors)
        countEntries(own, resolution);
    if (diagnostics.errorCount() > errors)
        throw InputError(diagnostics);

    resolution.size.includes = resolution.size.cellsTried = 0; // which are gone through again
    const bool changesMaterialFile = std::ranges::any_of(assignments, namesMaterialFile);
    Assembler assembler(resolution, files);
    if (!assembler.assemble(own, level, !changesMaterialFile))
        throw InputError(diagnostics);
    if (own.parameters().find(seedName) != nullptr)
        level.seed = resolution.seed;
    if (level.parameters.empty() && resolution.draws == 0 && written.own().depth == 0 &&
        !isForeignModel(text) && std::ranges::none_of(assignments, mayDraw))
        return;
    Recipe recipe{std::string(text), written.takeTexts(), assignments, std::move(resolution.uses)};
    for (const auto& [name, contents] : assembler.materialFiles())
        recipe.includedFiles.push_back({name, contents});
    level.recipe = std::make_shared<const Recipe>(std::move(recipe));
}

void loadMaterialFile(Level& level, const Level& owner, const std::vector<NamedFile>& files,
                      Diagnostics& diagnostics) {
    level.materialFileContents = {};
    if (level.materialFile.empty())
        return;
    try {
        std::string text = readNamedFile(owner, level.materialFile, files);
        level.materialFileContents =
            parseMaterialFile(std::move(text), pathOfNamedFile(owner, level.materialFile), diagnostics);
    } catch (const std::system_error& error) {
        level.materialFileContents.unreadable = true;
        diagnostics.add(diagnosticAt(owner, Severity::Error, level.source.of("materialFile"), "materialFile",
                                     explainUnreadable(owner, level.materialFile, error.code())));
    }
}

void forEachFileName(Level& level, const std::function<void(std::string&)>& visit) {
    if (!level.materialFile.empty())
        visit(level.materialFile);
    for (CurveSpec& curve : level.curves)
        if (!curve.file.empty())
            visit(curve.file);
    for (BodySpec& body : level.bodies) {
        if (body.shape.file)
            visit(*body.shape.file);
        for (PartSpec& part : body.shapes)
            if (part.shape.file)
                visit(*part.shape.file);
    }
}

} // namespace ferretsim
