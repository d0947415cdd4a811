#include "level/keys/slot.hpp"

#include "level/keys/fields.hpp"
#include "support/saved_text.hpp"

namespace ferretsim {
namespace {

Part follow(Level& level, const std::vector<Index>& route, Place place) {
    Part part{&levelType(), &level};
    for (const Index number : route)
        part = part.type->part(part.value, number, place);
    return part;
}

std::string followedBy(const std::string& path, const PathStep& step) {
    if (step.kind == PathStep::Kind::Number)
        return path + '[' + step.text + ']';
    return step.isPattern() ? path + '.' + step.text : pathTo(path, step.text);
}

void placeAll(Json& json, Place place) {
    std::vector<Json*> pending{&json};
    while (!pending.empty()) {
        Json* value = pending.back();
        pending.pop_back();
        value->place = place;
        for (Json& item : value->items)
            pending.push_back(&item);
    }
}

Json bareValue(std::string_view text, bool preferText) {
    Json value;
    const std::optional<double> number = parseNumber(text);
    if (equalIgnoringCase(text, "null"))
        return value;
    if (!preferText && number) {
        value.kind = Json::Kind::Number;
        value.number = *number;
    } else if (!preferText && (equalIgnoringCase(text, "true") || equalIgnoringCase(text, "false"))) {
        value.kind = Json::Kind::Flag;
        value.flag = equalIgnoringCase(text, "true");
    } else {
        value.kind = Json::Kind::Text;
        value.text = text;
    }
    return value;
}

/// Such as [.5,0,0] or [x,z], which are not JSON.
bool isBareList(std::string_view text) {
    return text.starts_with('[') && text.ends_with(']') && text.find_first_of("[{\"", 1) == std::string::npos;
}

Json bareList(std::string_view text) {
    Json list;
    list.kind = Json::Kind::List;
    for (text.remove_prefix(1); !text.empty() && trimmed(text) != "]";) {
        const std::size_t end = text.find_first_of(",]");
        list.items.push_back(bareValue(trimmed(text.substr(0, end)), false));
        list.items.back().position = countOf(list.items) - 1;
        text.remove_prefix(end + 1);
    }
    return list;
}

/// Otherwise the level would be stored as JSON that cannot be read back.
void requireUtf8(std::string_view text, const std::string& noun, const std::string& flag) {
    if (!isUtf8(text))
        throw InputError(Diagnostic{Severity::Error, flag, {}, "", "the " + noun + " is not UTF-8 text"});
}

} // namespace

Slot::Slot(Level& level, std::string path, std::string flag)
    : path_(std::move(path)), flag_(std::move(flag)), place_{0, countOf(level.overrides) + 1}, routes_(1) {
    requireUtf8(path_, "path", flag_);
    level.overrides.push_back(flag_);
    resolve(level, parsePath(path_));
}

Slot::Slot(Level& level, const Path& steps, std::string shownPath, Place place)
    : path_(std::move(shownPath)), place_(place), routes_(1) {
    resolve(level, steps);
}

void Slot::resolve(Level& level, const Path& steps) {
    std::string reached;
    for (const PathStep& step : steps) {
        std::vector<Route> longer;
        for (const Route& route : routes_) {
            const Part part = follow(level, route, place_);
            try {
                for (const Index number : part.type->select(part.value, step, level))
                    longer.emplace_back(route).push_back(number);
            } catch (const PathMismatch& mismatch) {
                throw InputError(diagnosticAt(level, Severity::Error, place_, flag_.empty() ? path_ : reached,
                                              mismatch.what()));
            }
        }
        routes_ = std::move(longer);
        reached = followedBy(reached, step);
    }
    const Part target = follow(level, routes_.front(), place_);
    type_ = target.type;
    if (target.wasAbsent)
        target.field->reset(target.owner);
}

Json Slot::parse(std::string_view text) const {
    requireUtf8(text, "value", flag_);
    text = trimmed(text);
    const bool preferText = type_->takesBareText();
    const bool isJson = text.starts_with('"') || (text.starts_with('[') && !preferText) ||
                        (text.starts_with('{') && (!preferText || type_->record() != nullptr));
    Json value = !isJson            ? bareValue(text, preferText)
                 : isBareList(text) ? bareList(text)
                                    : parseJson(text, flag_);
    placeAll(value, place_);
    return value;
}

void Slot::set(Level& level, const Json& value, Diagnostics& diagnostics) const {
    Reading reading(level, diagnostics, path_);
    const std::size_t errors = diagnostics.errorCount();
    for (const Route& route : routes_) {
        Part part = follow(level, route, place_);
        if (part.field != nullptr) {
            part.field->reset(part.owner);
            if (value.is(Json::Kind::Null) && !part.field->isRequired)
                continue;
            part.value = part.field->reach(part.owner);
        }
        if (!part.type->read(value, part.value, reading) && part.field != nullptr)
            part.field->reset(part.owner);
        if (diagnostics.errorCount() > errors) // the other routes would only say it again
            return;
    }
}

void Slot::set(Level& level, double value, Diagnostics& diagnostics) const {
    Json number;
    number.kind = Json::Kind::Number;
    number.number = value;
    number.place = place_;
    set(level, number, diagnostics);
}

} // namespace ferretsim
