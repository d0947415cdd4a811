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

/// A comma within a call's brackets belongs to the item. The text ends with ].
std::size_t endOfItem(std::string_view text) {
    std::size_t end = 0;
    for (int depth = 0; end + 1 < text.size() && (depth > 0 || (text[end] != ',' && text[end] != ']')); ++end)
        depth += text[end] == '(' ? 1 : text[end] == ')' ? -1 : 0;
    return end;
}

Json bareList(std::string_view text) {
    Json list;
    list.kind = Json::Kind::List;
    for (text.remove_prefix(1); !text.empty() && trimmed(text) != "]";) {
        const std::size_t end = endOfItem(text);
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

/// What a value that is set from outside the file can use: the level's parameters.
class LevelScope final : public NameScope {
public:
    LevelScope(Level& level, Place place) : level_(level), place_(place) {}

    void follow(std::span<const Index> route) { route_ = route; }

    std::optional<double> evaluate(std::string_view text, Trail trail, Use /*use*/) override {
        const KeyFormula formula(text);
        std::vector<double> values;
        for (const std::string& name : formula.names()) {
            const Parameter* parameter = parameterNamed(level_, name);
            if (parameter == nullptr) {
                NearMiss known(name);
                for (const Parameter& each : level_.parameters)
                    known.offer(each.name);
                formula.refuseName(values.size(), known);
            }
            values.push_back(parameter->value);
        }
        return formula(values, formula.draws() ? drawKeyOf(drawsAtEnd(), trail) : 0);
    }

    [[nodiscard]] bool hasNames() const override { return !level_.parameters.empty(); }

private:
    /// The same as if the value stood in the file.
    [[nodiscard]] Digest drawsAtEnd() const {
        const double seed = level_.seed.value_or(0);
        Digest draws = drawsOf(seed, "");
        Part part{&levelType(), &level_};
        for (std::size_t depth = 0; depth < route_.size(); ++depth) {
            part = part.type->part(part.value, route_[depth], place_);
            const RecordType* record = depth == 1 && part.field == nullptr ? part.type->record() : nullptr;
            if (const Index name = record != nullptr ? record->find("name") : noIndex; name != noIndex)
                draws = drawsOf(seed, as<std::string>(record->fields()[name].peek(part.value)));
            else if (part.field != nullptr)
                draws.add(lowercase(part.field->key));
            else
                draws.add(route_[depth]);
        }
        return draws;
    }

    Level& level_;
    std::span<const Index> route_;
    Place place_;
};

} // namespace

Json parseValue(std::string_view text, const ValueType& type, const std::string& flag, Place place) {
    requireUtf8(text, "value", flag);
    text = trimmed(text);
    const bool preferText = type.takesBareText();
    const bool isJson = text.starts_with('"') || (text.starts_with('[') && !preferText) ||
                        (text.starts_with('{') && (!preferText || type.record() != nullptr));
    Json value = !isJson            ? bareValue(text, preferText)
                 : isBareList(text) ? bareList(text)
                                    : parseJson(text, flag);
    placeAll(value, place);
    return value;
}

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
    return parseValue(text, *type_, flag_, place_);
}

void Slot::set(Level& level, const Json& value, Diagnostics& diagnostics) const {
    LevelScope scope(level, place_);
    Reading reading(level, diagnostics, scope, path_);
    for (const Route& route : routes_) {
        scope.follow(route);
        if (!setOne(level, route, value, reading))
            return;
    }
}

void Slot::set(Level& level, const Json& value, Reading& reading) const {
    for (const Route& route : routes_)
        if (!setOne(level, route, value, reading))
            return;
}

void Slot::set(Level& level, double value, Diagnostics& diagnostics) const {
    set(level, numberAt(place_, value), diagnostics);
}

bool Slot::setOne(Level& level, const Route& route, const Json& value, Reading& reading) const {
    const std::size_t errors = reading.errorCount();
    Part part = follow(level, route, place_);
    if (part.field != nullptr) {
        part.field->reset(part.owner);
        if (value.is(Json::Kind::Null) && !part.field->isRequired)
            return true;
        part.value = part.field->reach(part.owner);
    }
    if (!part.type->read(value, part.value, reading) && part.field != nullptr)
        part.field->reset(part.owner);
    return reading.errorCount() == errors;
}

} // namespace ferretsim
