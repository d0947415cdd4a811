#include "study/fit/fitted_text.hpp"

#include "level/load.hpp"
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
            splices_.push_back({written.begin, written.end, textOf(after)});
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

std::filesystem::path folderHolding(const std::filesystem::path& file) {
    return std::filesystem::weakly_canonical(std::filesystem::absolute(file).parent_path());
}

} // namespace

Level movedTo(Level level, const std::filesystem::path& file) {
    const std::filesystem::path from = folderHolding(level.file);
    const std::filesystem::path to = folderHolding(file);
    const auto move = [&](std::string& name) {
        if (from != to && !name.empty() && std::filesystem::path(name).is_relative())
            name = std::filesystem::proximate(from / name, to).generic_string();
    };
    const auto moveShape = [&](ShapeSpec& shape) {
        if (shape.file)
            move(*shape.file);
    };
    move(level.materialFile);
    if (level.schema.find("://") == std::string::npos)
        move(level.schema);
    for (BodySpec& body : level.bodies) {
        moveShape(body.shape);
        for (PartSpec& part : body.shapes)
            moveShape(part.shape);
    }
    level.file = file.string();
    return level;
}

std::optional<std::string> editedToMatch(std::string_view text, const std::string& textFile,
                                         const Level& wanted) {
    const auto meaningOf = [](std::string_view source, const std::string& file) {
        Diagnostics ignored;
        return levelJson(parseLevel(source, file, {}, ignored, {}, /*keepGoing=*/true));
    };
    try {
        const std::string goal = levelJson(wanted);
        const Json written = parseJson(text, textFile);
        TextEditor editor(withoutByteOrderMark(text));
        editor.carryOver(parseJson(meaningOf(text, textFile), textFile), parseJson(goal, textFile), written);
        std::string edited = editor.finish();
        if (meaningOf(edited, wanted.file) == goal)
            return edited;
        return std::nullopt;
    } catch (const InputError&) {
        return std::nullopt; // as when the text is a valid level only with a --set
    }
}

} // namespace ferretsim
