#include "study/diff/levels.hpp"

#include "level/text/json.hpp"
#include "support/text.hpp"
#include "tables/path.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace ferretsim {
namespace {

constexpr std::size_t mostLevelChanges = 50;

void addChange(LevelChanges& changes, LevelChange change) {
    if (changes.listed.size() < mostLevelChanges)
        changes.listed.push_back(std::move(change));
    else
        changes.more = true;
}

/// Unlike textOf, with the rows that are packed.
std::string wholeTextOf(const Json& value) {
    if (value.items.empty())
        return textOf(value);
    std::string text = "(";
    for (const Json& item : value.items)
        text.append(item.key).append(":").append(wholeTextOf(item)).append(",");
    if (value.packedRows)
        for (const double number : *value.packedRows)
            text.append(numberText(number)).append(",");
    return text + ")";
}

std::optional<std::string> shownValue(const Json* value) {
    constexpr std::size_t longestShown = 100;
    if (value == nullptr)
        return std::nullopt;
    const std::string text = textOf(*value);
    const bool fits = text.size() <= longestShown && !value->packedRows;
    return fits ? text : summaryOf(*value);
}

std::string pathOfItem(const std::string& parent, const Json& item) {
    return pathThrough(parent, std::array{&item});
}

/// Whether a change is best told member by member. A vector is told whole, as is an entity that one lacks.
bool opensUp(Both<const Json*> values) {
    return std::ranges::all_of(values, [&](const Json* value) {
        if (value == nullptr)
            return true;
        if (value->is(Json::Kind::List))
            return value->items.empty() || value->items.front().is(Json::Kind::Object);
        const bool inBoth = values[0] != nullptr && values[1] != nullptr;
        return value->is(Json::Kind::Object) && (inBoth || value->position == noIndex);
    });
}

void addChanges(LevelChanges& changes, const std::string& path, Both<const Json*> values) {
    if (!opensUp(values)) {
        if (values[0] == nullptr || values[1] == nullptr ||
            wholeTextOf(*values[0]) != wholeTextOf(*values[1]))
            addChange(changes, {path, {shownValue(values[0]), shownValue(values[1])}});
        return;
    }
    std::map<std::string, Both<const Json*>> members;
    for (const std::size_t side : {0, 1})
        if (values[side] != nullptr)
            for (const Json& item : values[side]->items)
                members[pathOfItem(path, item)][side] = &item;
    for (const auto& [memberPath, pair] : members)
        addChanges(changes, memberPath, pair);
}

/// The paths of the first bodies, joints and the like that differ. A large level would not fit in memory
/// as a tree, so they are found by their hashes.
std::set<std::string> changedEntities(const Both<Provenance>& made, const Both<std::string>& labels) {
    std::map<std::string, Both<std::size_t>> hashes;
    for (const std::size_t side : {0, 1})
        parseJson(made[side].level, labels[side], [&](const Json& list, const Json& item) {
            hashes[pathOfItem(list.key, item)][side] = std::hash<std::string>()(wholeTextOf(item));
            return true;
        });
    std::set<std::string> changed;
    for (const auto& [path, pair] : hashes)
        if (pair[0] != pair[1] && changed.size() <= mostLevelChanges)
            changed.insert(path);
    return changed;
}

/// Those that only one level names show as a change of the key that names them.
void addChangedFiles(LevelChanges& changes, const Both<Provenance>& made) {
    for (const NamedFile& file : made[0].levelFiles) {
        const auto other = std::ranges::find(made[1].levelFiles, file.name, &NamedFile::name);
        if (other == made[1].levelFiles.end() || other->contents == file.contents)
            continue;
        const auto parting = std::ranges::mismatch(file.contents, other->contents).in1;
        const auto start = std::find(std::make_reverse_iterator(parting), file.contents.rend(), '\n').base();
        const auto offset = static_cast<std::size_t>(start - file.contents.begin());
        const auto lineOf = [&](std::string_view text) {
            const std::string_view line = text.substr(offset, text.find('\n', offset) - offset);
            const bool plain = std::ranges::all_of(line, [](unsigned char c) { return c != 0 && c < 0x80; });
            return plain ? inQuotes(trimmed(line)) : fmt::format("{} bytes", text.size());
        };
        addChange(changes,
                  {fmt::format("{}:{}", file.name, 1 + std::count(file.contents.begin(), start, '\n')),
                   {lineOf(file.contents), lineOf(other->contents)}});
    }
}

} // namespace

LevelChanges compareLevels(const Both<Provenance>& made, const Both<std::string>& labels) {
    LevelChanges changes;
    if (made[0].level != made[1].level) {
        const std::set<std::string> changed = changedEntities(made, labels);
        const ItemSink dropUnchanged = [&](const Json& list, const Json& item) {
            return item.is(Json::Kind::Object) && !changed.contains(pathOfItem(list.key, item));
        };
        const Json a = parseJson(made[0].level, labels[0], dropUnchanged);
        const Json b = parseJson(made[1].level, labels[1], dropUnchanged);
        addChanges(changes, "", {&a, &b});
    }
    addChangedFiles(changes, made);
    return changes;
}

} // namespace ferretsim
