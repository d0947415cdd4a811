#include "level/resolve/parameters.hpp"

#include "expression/parser.hpp"
#include "level/types/map_type.hpp"

#include <algorithm>
#include <cmath>

namespace ferretsim {
namespace {

using Progress = Definition::State;

std::string pathOf(const Definition& definition) {
    return definition.name == seedName ? "seed" : pathTo("parameters", definition.name);
}

/// `pending` ends with the definition that needs `again`.
std::string explainCycle(std::span<Definition* const> pending, const Definition& again) {
    constexpr std::ptrdiff_t mostShown = 8;
    const auto start = std::ranges::find(pending, &again);
    std::string way;
    for (auto link = start + 1; link != pending.end() && link - start <= mostShown; ++link)
        way += (way.empty() ? ", through " : ", ") + pathOf(**link);
    return pathOf(again) + " depends on itself" + way;
}

} // namespace

Definition& Parameters::give(std::string_view name, const Json& written, const Parameters& scope,
                             Place place) {
    Definition& definition = own_.emplace_front(Definition{name, &written, &scope, place});
    give(definition);
    return definition;
}

void Parameters::give(Definition& definition) {
    if (byName_.emplace(definition.name, &definition).second)
        visible_.push_back(&definition);
}

void Parameters::declare(const Json& root, Index inclusion) {
    if (const Json* seed = root.member("seed"))
        declareOne(seedName, *seed, inclusion);
    const Json* map = root.member("parameters");
    if (map == nullptr)
        return;
    const auto refuse = [&](const Json& json, std::string message) {
        resolution_.refuse({json.place.line, json.place.column, inclusion}, "parameters", std::move(message));
    };
    if (!map->is(Json::Kind::Object))
        return refuse(*map, R"(expected numbers by name, {"name": 1}, found )" + summaryOf(*map));
    for (const Json& member : map->items) {
        if (!isEntryOfMap(member))
            continue;
        const Definition* first = find(member.key);
        if (isReservedName(member.key))
            refuse(member,
                   inQuotes(member.key) + " has a meaning of its own in expressions; choose another name");
        else if (!isPlainName(member.key))
            refuse(member,
                   inQuotes(member.key) +
                       " cannot stand in an expression; use letters, digits and _, starting with a letter");
        else if (first != nullptr && first->scope == this && first->place.inclusion == inclusion &&
                 first->place.line > 0)
            refuse(member, inQuotes(member.key) + " is given twice; the first is" + onLine(first->place));
        else
            declareOne(member.key, member, inclusion);
    }
}

void Parameters::declareOne(std::string_view name, const Json& member, Index inclusion) {
    Definition* definition = find(name);
    (definition != nullptr ? *definition
                           : give(name, member, *this, {member.place.line, member.place.column, inclusion}))
        .isDeclared = true;
}

void Parameters::adopt(const Parameters& other) {
    for (Definition* definition : other.visible_)
        give(*definition);
}

void Parameters::passOnGiven(const Parameters& includer) {
    for (Definition* definition : includer.visible_)
        if (!definition->isDeclared)
            give(*definition);
}

void Parameters::solve() const {
    if (Definition* seed = find(seedName))
        solve(*seed);
    for (Definition* definition : visible_)
        solve(*definition);
}

// With a stack of its own, since a chain of parameters may be as long as the file.
void Parameters::solve(Definition& first) const {
    if (first.state != Progress::Waiting)
        return;
    for (std::vector pending{&first}; !pending.empty();) {
        Definition& definition = *pending.back();
        definition.state = Progress::Underway;
        try {
            Definition* needed = definition.scope->attempt(definition);
            if (needed == nullptr)
                pending.pop_back();
            else if (needed->state == Progress::Underway)
                throw InputError(explainCycle(pending, *needed));
            else
                pending.push_back(needed);
        } catch (const InputError& error) {
            resolution_.refuse(definition.place, pathOf(definition), error.first().message);
            definition.state = Progress::Failed;
            pending.pop_back();
        }
    }
}

Definition* Parameters::attempt(Definition& definition) const {
    const Json& written = *definition.written;
    if (written.is(Json::Kind::Number)) {
        definition.value = written.number + 0.0;
    } else if (written.is(Json::Kind::Text)) {
        const auto& formula = resolution_.formula(written.text);
        if (Definition* seed = find(seedName);
            formula->draws() && seed != nullptr && seed->state < Progress::Known)
            return seed;
        std::vector<double> values;
        for (const std::string& name : formula->names()) {
            Definition* input = find(name);
            if (input == nullptr) {
                NearMiss known(name);
                offerNames(known);
                formula->refuseName(values.size(), known);
            }
            if (input->state == Progress::Failed)
                definition.state = Progress::Failed;
            if (input->state != Progress::Known)
                return input->state == Progress::Failed ? nullptr : input;
            values.push_back(input->value);
        }
        const std::uint64_t drawKey = drawsOf(resolution_.seed, owner_).add(pathOf(definition)).value();
        definition.value = (*formula)(values, drawKey);
        noteUse(definition, formula, drawKey);
    } else {
        throw InputError("expected a number or an expression, found " + summaryOf(written));
    }
    if (definition.name == seedName) {
        if (!seedType.admits(definition.value))
            throw InputError("expected " + seedType.expected() + ", found " + numberText(definition.value));
        resolution_.seed = definition.value;
    }
    definition.state = Progress::Known;
    return nullptr;
}

void Parameters::noteUse(const Definition& definition, const std::shared_ptr<const KeyFormula>& formula,
                         std::uint64_t drawKey) const {
    resolution_.draws += formula->draws() ? 1 : 0;
    if (isLevelsOwn_ && definition.name != seedName && find(definition.name) == &definition &&
        definition.scope == this)
        resolution_.uses.numbers.push_back(
            {parsePath(pathOf(definition)), definition.place, formula, drawKey});
    else if (owner_.empty())
        resolution_.uses.structural.insert(formula->names().begin(), formula->names().end());
}

void Parameters::requireDeclared(const Definition& given, const std::string& file) const {
    if (given.isDeclared || given.name == seedName)
        return;
    NearMiss nearMiss(given.name);
    offerNames(nearMiss);
    resolution_.refuse(given.place, "parameters",
                       file + " has no parameter " + inQuotes(given.name) + nearMiss.hint());
}

Definition* Parameters::find(std::string_view name) const {
    const auto found = byName_.find(name);
    return found != byName_.end() ? found->second : nullptr;
}

void Parameters::offerNames(NearMiss& nearMiss) const {
    for (const Definition* definition : visible_)
        if (definition->isDeclared && definition->name != seedName && resolution_.diagnostics.keepsErrors())
            nearMiss.offer(definition->name);
}

std::vector<Parameter> Parameters::values() const {
    std::vector<Parameter> all;
    for (const Definition* definition : visible_)
        if (definition->name != seedName)
            all.push_back({definition->place, std::string(definition->name), definition->value});
    std::ranges::sort(all, {}, &Parameter::name);
    return all;
}

} // namespace ferretsim
