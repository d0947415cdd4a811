#include "level/resolve/written_file.hpp"

#include "level/keys/fields.hpp"
#include "level/spec/named_files.hpp"
#include "level/text/census.hpp"
#include "level/text/foreign_model.hpp"
#include "level/types/map_type.hpp"
#include "support/error_in.hpp"
#include "support/relocation.hpp"

#include <algorithm>
#include <filesystem>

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

Json parseLevelFile(std::string_view text, const std::string& file, const ItemSink& sink = {}) {
    refuseOverlongLists(text, file);
    Json root = parseJson(text, file, sink);
    refuseNewerVersion(root, file);
    return root;
}

/// While the text is being parsed, the parameters may be yet to come.
class PostponingScope final : public NameScope {
public:
    std::optional<double> evaluate(std::string_view /*text*/, Trail /*trail*/, Use /*use*/) override {
        wasAsked = true;
        return std::nullopt;
    }
    [[nodiscard]] bool hasNames() const override { return false; }

    bool wasAsked = false;
};

std::string normalName(const std::string& name) {
    return std::filesystem::path(name).lexically_normal().generic_string();
}

/// Mistakes in them are reported when the entry is read.
ImportOptions importOptionsOf(const Json& entry, const std::string& includer, const std::string& file) {
    const auto isSet = [&](const char* key) {
        return entry.member(key) != nullptr && entry.member(key)->flag;
    };
    ImportOptions options{isSet("fixedBase"), isSet("selfCollide")};
    if (const Json* packages = entry.member("packages"))
        for (const Json& package : packages->items)
            if (isEntryOfMap(package))
                options.packages[package.key] =
                    Relocation(includer, std::filesystem::path(includer).parent_path() / file)(package.text);
    return options;
}

std::string identityOf(const std::string& name, const ImportOptions& options) {
    std::string identity =
        jsonQuoted(normalName(name)) + (options.fixedBase ? 'f' : ' ') + (options.selfCollide ? 's' : ' ');
    for (const auto& [package, folder] : options.packages)
        identity += jsonQuoted(package) + jsonQuoted(folder);
    return identity;
}

} // namespace

std::span<const Json> WrittenFile::entries(std::string_view key) const {
    const Json* list = root.member(key);
    return list != nullptr && list->is(Json::Kind::List) ? list->items : std::span<const Json>();
}

WrittenFiles::WrittenFiles(std::string_view text, Level& level, const std::vector<NamedFile>& given,
                           Diagnostics& diagnostics)
    : level_(level), given_(given), diagnostics_(diagnostics), bytes_(text.size()) {
    PostponingScope scope;
    Reading reading(level, diagnostics, scope);
    own_.shownName = level.file;
    own_.root = parse(text, own_, level.importOptions, [&](const Json& list, const Json& item) {
        if (!equalIgnoringCase(list.key, "bodies") || !item.is(Json::Kind::Object) ||
            item.member("repeat") != nullptr)
            return false;
        const Reading::Inside inside(reading, list);
        reading.readPart(item, bodyType(), &level.bodies.emplace_back());
        if (scope.wasAsked)
            level.bodies.pop_back();
        return !std::exchange(scope.wasAsked, false);
    });
    readIncludes(own_);
}

Json WrittenFiles::parse(std::string_view text, const WrittenFile& file, const ImportOptions& options,
                         const ItemSink& sink) {
    if (!isForeignModel(text)) {
        if (options != ImportOptions{})
            throw errorIn(
                file.shownName,
                "a fixed base, self-collision and packages are options for URDF only, and this is a level");
        return parseLevelFile(text, file.shownName, sink);
    }
    const auto fromLevel = [&](const std::string& name) {
        return (std::filesystem::path(file.name).parent_path() / name).generic_string();
    };
    const auto exists = [&](const std::string& name) {
        std::error_code unreachable;
        return std::ranges::count(given_, fromLevel(name), &NamedFile::name) > 0 ||
               std::filesystem::is_regular_file(pathOfNamedFile(level_, fromLevel(name)), unreachable);
    };
    const auto read = [&](const std::string& name) {
        if (const auto known = std::ranges::find(texts_, fromLevel(name), &NamedFile::name);
            known != texts_.end())
            return known->contents;
        texts_.push_back({fromLevel(name), readNamedFile(level_, fromLevel(name), given_)});
        return texts_.back().contents;
    };
    return translateModel({text, file.shownName, options, exists, read}, diagnostics_);
}

// NOLINTBEGIN(misc-no-recursion): deepestIncludes bounds it.
void WrittenFiles::readIncludes(WrittenFile& file) {
    for (const Json& entry : file.entries("include")) {
        const Json* name = entry.member("file");
        const bool isNamed = name != nullptr && !name->text.empty();
        chain_.push_back({&file, entry.place});
        file.includes.push_back(
            isNamed ? &included(file, *name, importOptionsOf(entry, file.shownName, name->text)) : nullptr);
        chain_.pop_back();
        file.depth = std::max(file.depth, isNamed ? file.includes.back()->depth + 1 : 0);
    }
}

const WrittenFile& WrittenFiles::included(const WrittenFile& includer, const Json& name,
                                          const ImportOptions& options) {
    const auto refuseEntry = [&](std::string message) {
        chain_.pop_back();
        refuse({Severity::Error, includer.shownName, name.place, "include", std::move(message)});
    };
    const std::string fromLevel =
        (std::filesystem::path(includer.name).parent_path() / name.text).generic_string();
    const std::string shownName = pathOfNamedFile(level_, fromLevel);
    if (std::ranges::any_of(chain_, [&](const Link& link) {
            return normalName(link.file->shownName) == normalName(shownName);
        }))
        refuseEntry(jsonQuoted(shownName) + " would include itself");
    const auto [found, isNew] = included_.try_emplace(identityOf(fromLevel, options));
    WrittenFile& file = found->second;
    if (chain_.size() + file.depth > deepestIncludes)
        refuseEntry("includes are nested deeper than the limit of " + std::to_string(deepestIncludes));
    if (!isNew)
        return file;
    try {
        texts_.push_back({fromLevel, readNamedFile(level_, fromLevel, given_)});
    } catch (const std::system_error& error) {
        refuseEntry(explainUnreadable(level_, fromLevel, error.code()));
    }
    bytes_ += texts_.back().contents.size();
    if (bytes_ > mostLevelBytes)
        refuseEntry("with this file the level is past the limit of " + std::to_string(mostLevelBytes >> 20) +
                    " MiB");
    file.name = fromLevel;
    file.shownName = shownName;
    try {
        file.root = parse(std::string(texts_.back().contents), file, options);
    } catch (const InputError& error) {
        refuse(error.first());
    }
    readIncludes(file);
    return file;
}
// NOLINTEND(misc-no-recursion)

void WrittenFiles::refuse(Diagnostic diagnostic) const {
    for (std::size_t i = chain_.size(); i-- > 0;)
        diagnostic.includers.push_back(placeText(chain_[i].file->shownName, chain_[i].place));
    throw InputError(diagnostic);
}

} // namespace ferretsim
