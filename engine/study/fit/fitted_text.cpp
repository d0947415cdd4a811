#include "study/fit/fitted_text.hpp"

#include "level/load.hpp"
#include "level/resolve/resolve.hpp"
#include "support/relocation.hpp"
#include "support/saved_text.hpp"
#include "support/text.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

/// Carries the differences between two levels, as levelJson writes them, over to the text of the first.
class TextEditor {
public:
    explicit TextEditor(std::string_view text) : text_(text) {}

    void carryOver(const Json& before, const Json& after, const Json& written) {
        if (textOf(before) == textOf(after))
            return;
        const auto allAre = [&](Json::Kind kind) {
            return before.is(kind) && after.is(kind) && written.is(kind);
        };
        if (allAre(Json::Kind::Object) && !written.items.empty())
            carryOverMembers(before, after, written);
        else if (allAre(Json::Kind::List) && before.items.size() == after.items.size() &&
                 written.items.size() == after.items.size())
            for (std::size_t i = 0; i < after.items.size(); ++i)
                carryOver(before.items[i], after.items[i], written.items[i]);
        else
            replace(written, textOf(after));
    }

    void replace(const Json& written, std::string text) {
        splices_.push_back({written.begin, written.end, std::move(text)});
    }

    std::string finish() {
        std::ranges::stable_sort(splices_, {}, &Splice::begin);
        std::string result;
        std::size_t copied = 0;
        for (const Splice& splice : splices_) {
            result.append(text_.substr(copied, splice.begin - copied)).append(splice.text);
            copied = splice.end;
        }
        return result.append(text_.substr(copied));
    }

private:
    struct Splice {
        std::size_t begin;
        std::size_t end;
        std::string text;
    };

    void carryOverMembers(const Json& before, const Json& after, const Json& written) {
        const Json absent;
        for (const Json& member : after.items) {
            const Json* earlier = before.member(member.key);
            const Json* target = written.member(member.key);
            if (member.key == "shape" && earlier != nullptr && target != nullptr &&
                target->is(Json::Kind::Text))
                carryOverMembers(*earlier, member, written); // its dimensions stand beside its type
            else if (target != nullptr)
                carryOver(earlier != nullptr ? *earlier : absent, member, *target);
            else if (earlier == nullptr || textOf(*earlier) != textOf(member))
                splices_.push_back({written.items.back().end, written.items.back().end,
                                    ", " + jsonQuoted(member.key) + ": " + textOf(member)});
        }
        for (const Json& member : before.items)
            if (const Json* target = written.member(member.key);
                target != nullptr && after.member(member.key) == nullptr)
                splices_.push_back({target->begin, target->end, "null"}); // which is the default
    }

    std::string_view text_;
    std::vector<Splice> splices_;
};

std::string meaningOf(std::string_view text, const std::string& file) {
    Diagnostics ignored;
    return levelJson(parseLevel(text, file, {}, ignored, {}, {.keepGoing = true}));
}

/// Changes the parameters that were set or fitted, so that what is computed from them can stay an expression.
std::string withParametersOf(const Level& wanted, std::string text, const std::string& file) {
    for (const auto& [place, name, number] : wanted.parameters) {
        if (place.line != 0)
            continue;
        const Json root = parseJson(text, file);
        const std::string value = numberText(number);
        const Json* map = root.member("parameters");
        if (map == nullptr) {
            text.insert(root.begin + 1, R"("parameters": {)" + jsonQuoted(name) + ": " + value + "}, ");
        } else if (const auto own = std::ranges::find(map->items, name, &Json::key);
                   own != map->items.end()) {
            text.replace(own->begin, own->end - own->begin, value);
        } else {
            text.insert(map->begin + 1, jsonQuoted(name) + ": " + value + (map->items.empty() ? "" : ", "));
        }
    }
    return text;
}

} // namespace

Level movedTo(Level level, const std::filesystem::path& file) {
    const Relocation move(level.file, file);
    forEachFileName(level, [&](std::string& name) { name = move(name); });
    if (level.schema.find("://") == std::string::npos)
        level.schema = move(level.schema);
    level.file = file.string();
    return level;
}

std::optional<std::string> editedToMatch(std::string_view text, const std::string& textFile,
                                         const Level& wanted) {
    try {
        const std::string goal = levelJson(wanted);
        const std::string tuned = withParametersOf(wanted, std::string(withoutByteOrderMark(text)), textFile);
        const Json written = parseJson(tuned, textFile);
        TextEditor editor(tuned);
        editor.carryOver(parseJson(meaningOf(tuned, textFile), textFile), parseJson(goal, textFile), written);
        if (const Json* includes = written.member("include"))
            for (const Json& entry : includes->items)
                if (const Json* file = entry.member("file"))
                    editor.replace(*file, jsonQuoted(Relocation(textFile, wanted.file)(file->text)));
        std::string edited = editor.finish();
        if (meaningOf(edited, wanted.file) == goal)
            return edited;
        return std::nullopt;
    } catch (const InputError&) {
        return std::nullopt; // as when the text is a valid level only with a --set
    }
}

} // namespace ferretsim
