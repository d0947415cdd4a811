#include "level/resolve/instance.hpp"

#include "level/keys/fields.hpp"
#include "level/types/map_type.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

/// The name of the parameter that a member of an include's `set` gives, if it gives one.
std::optional<std::string_view> parameterSetBy(const Json& member) {
    const std::size_t dot = member.key.find('.');
    if (dot == std::string::npos ||
        !equalIgnoringCase(trimmed(std::string_view(member.key).substr(0, dot)), "parameters"))
        return std::nullopt;
    return trimmed(std::string_view(member.key).substr(dot + 1));
}

/// Whether setting a number below this key again is all that a new value needs.
bool keepsItsPath(const Json* value) {
    constexpr std::array keys{"include", "timeline", "fluids", "resolution", "repeat"};
    return std::ranges::none_of(keys, [&](const char* key) { return equalIgnoringCase(value->key, key); });
}

} // namespace

bool isPlainPrefab(const Json& entry) {
    return entry.member("name") != nullptr && entry.member("parameters") == nullptr &&
           entry.member("set") == nullptr;
}

Copy Copies::operator[](std::size_t position) const {
    Copy copy{kept ? (*kept)[position] : static_cast<Index>(position), {}};
    if (repeat)
        copy.cell = cellOf(*repeat, copy.number);
    return copy;
}

std::string Copies::nameOf(const std::string& entry, const Copy& copy) const {
    return repeat ? entry + '_' + std::to_string(copy.number) : entry;
}

Instance::Entry::Entry(Instance& instance, const Json& list, const Json& item, std::string name,
                       std::optional<Copy> copy)
    : instance_(instance), outer_(std::exchange(instance.entry_, this)), list_(instance.reading_, list),
      item_(instance.reading_, item), name_(std::move(name)), copy_(copy),
      isRepeated_(item.member("repeat") != nullptr) {}

Instance::Instance(Resolution& resolution, const WrittenFile& file, std::span<const Json> overrides)
    : resolution_(resolution), file_(file), parameters_(resolution, "", true),
      reading_(resolution.level, resolution.diagnostics, *this) {
    reading_.skipResolvedKeys();
    for (const Json& value : overrides)
        given_.push_back(&parameters_.give(value.key, value, parameters_, value.place));
    gatherParameters();
    solveParameters();
}

// NOLINTBEGIN(misc-no-recursion): deepestIncludes bounds it.
Instance::Instance(Instance& includer, const Json& entry, const std::string& prefabName)
    : resolution_(includer.resolution_), file_(*includer.file_.includes[entry.position]),
      inclusion_(resolution_.inclusionOf(file_.shownName, includer.reading_.placeOf(entry))),
      parameters_(resolution_, includer.parameters_.owner() + (prefabName.empty() ? "" : prefabName + '_'),
                  false),
      reading_(resolution_.level, resolution_.diagnostics, *this) {
    if (++resolution_.size.includes > mostIncludes)
        includer.refuseSize(entry, std::to_string(mostIncludes) + " includes");
    reading_.skipResolvedKeys();
    if (prefabName.empty())
        parameters_.passOnGiven(includer.parameters_);
    for (const Json* map : {entry.member("set"), entry.member("parameters")})
        if (map != nullptr)
            includer.giveParameters(entry, *map, *this);
    if (prefabName.empty()) {
        parameters_.adopt(includer.parameters_);
    } else {
        // A prefab's own seed is a level-wide setting, and so is left out.
        Definition& seed = parameters_.give(seedName, entry, parameters_, {});
        seed.state = Definition::State::Known;
    }
    gatherParameters();
}

void Instance::gatherParameters() {
    parameters_.declare(file_.root, inclusion_);
    const std::span<const Json> includes = file_.entries("include");
    bases_.resize(includes.size());
    for (std::size_t i = 0; i < includes.size(); ++i)
        if (file_.includes[i] != nullptr && includes[i].member("name") == nullptr)
            bases_[i].reset(new Instance(*this, includes[i],
                                         "")); // NOLINT(*-owning-memory, *-make-unique): it is private.
    for (std::size_t i = includes.size(); i-- > 0;)
        if (bases_[i])
            parameters_.adopt(bases_[i]->parameters_);
}

void Instance::solveParameters() const {
    parameters_.solve();
    for (const Definition* given : given_)
        parameters_.requireDeclared(*given, inclusion_ == 0 ? "the level" : file_.shownName);
    for (const auto& base : bases_)
        if (base)
            base->solveParameters();
}
// NOLINTEND(misc-no-recursion)

// A prefab's values are worked out at once, for the copy in hand. A base's may need those that it supplies.
void Instance::giveParameters(const Json& entry, const Json& map, Instance& included) {
    const Reading::Inside inMap(reading_, map);
    if (!map.is(Json::Kind::Object)) {
        reading_.refuse(map, "expected values by name, {...}, found " + summaryOf(map));
        return;
    }
    for (const Json& member : map.items) {
        const std::optional<std::string_view> name =
            equalIgnoringCase(map.key, "set") ? parameterSetBy(member) : member.key;
        if (!name || !isEntryOfMap(member))
            continue;
        Definition& definition =
            included.parameters_.give(*name, member, parameters_, reading_.placeOf(member));
        if (included.parameters_.find(*name) == &definition)
            included.given_.push_back(&definition);
        if (entry.member("name") != nullptr)
            definition.state = reading_.readPart(member, anyNumber, &definition.value)
                                   ? Definition::State::Known
                                   : Definition::State::Failed;
    }
}

bool Instance::forEachInclude(const IncludeVisitor& visit) {
    const Json* list = file_.root.member("include");
    if (list == nullptr)
        return true;
    if (!list->is(Json::Kind::List)) {
        const Reading::Inside inside(reading_, *list);
        return reading_.refuse(*list, "expected a list of includes, found " + summaryOf(*list) +
                                          R"(; write it as [{"file": "car.json"}])");
    }
    bool good = true;
    for (const Json& entry : list->items)
        good = visitCopies(*list, entry, visit) && good;
    return good;
}

bool Instance::visitCopies(const Json& list, const Json& entry, const IncludeVisitor& visit) {
    const std::size_t errors = reading_.errorCount();
    const Copies copies = copiesOf(list, entry);
    const Json* name = entry.member("name");
    for (std::size_t i = 0; i < copies.size() && reading_.errorCount() == errors; ++i) {
        const Copy copy = copies[i];
        const std::string copyName = name != nullptr ? copies.nameOf(name->text, copy) : "";
        const Entry inEntry(*this, list, entry, copyName, copies.repeat ? std::optional(copy) : std::nullopt);
        IncludeSpec spec;
        includeType().read(entry, &spec, reading_);
        if (copies.repeat && name == nullptr)
            reading_.refuse(entry, R"(a repeated include needs a "name", to tell its copies apart)");
        if (reading_.errorCount() > errors)
            return false;
        spec.name = copyName;
        spec.position = spec.position + copies.offsetOf(copy);
        if (name == nullptr)
            return visit(*bases_[entry.position], spec, entry);
        Instance prefab(*this, entry, copyName);
        prefab.solveParameters();
        if (reading_.errorCount() > errors || !visit(prefab, spec, entry))
            return false;
    }
    return reading_.errorCount() == errors;
}

Copies Instance::copiesOf(const Json& list, const Json& item) {
    const Json* written = item.member("repeat");
    if (written == nullptr)
        return {};
    const Json* name = item.member("name");
    Entry entry(*this, list, item, name != nullptr ? name->text : "");
    const std::size_t errors = reading_.errorCount();
    Copies copies{Repeat{}, {}, 0};
    reading_.readPart(*written, repeatType(), &*copies.repeat);
    if (reading_.errorCount() > errors)
        return copies;
    const auto [x, y, z] = copies.repeat->count.along;
    copies.cells = static_cast<std::size_t>(x) * y * z;
    const Json* where = written->member("where");
    if (where == nullptr)
        return copies;
    const Reading::Inside inside(reading_, *written);
    resolution_.size.cellsTried += copies.cells;
    if (resolution_.size.cellsTried > mostCellsTried)
        refuseSize(*where, std::to_string(mostCellsTried) + " copies that a \"where\" is asked about");
    std::vector<Index> kept;
    const std::string stem = entry.name_;
    for (std::size_t i = 0; i < copies.cells; ++i) {
        entry.copy_ = copies[i];
        entry.name_ = copies.nameOf(stem, *entry.copy_);
        double holds = 0;
        if (!reading_.readPart(*where, anyNumber, &holds))
            return {copies.repeat, {}, 0};
        if (holds != 0)
            kept.push_back(entry.copy_->number);
    }
    copies.kept = std::move(kept);
    return copies;
}

void Instance::refuseSize(const Json& value, const std::string& limit) {
    reading_.refuse(value, "this takes the level past the limit of " + limit);
    throw InputError(resolution_.diagnostics);
}

std::optional<double> Instance::evaluate(std::string_view text, Trail trail, Use use) {
    const auto& formula = resolution_.formula(text);
    inputs_.clear();
    for (std::size_t name = 0; name < formula->names().size(); ++name) {
        const std::optional<double> value = valueOf(*formula, name, trail);
        if (!value)
            return std::nullopt;
        inputs_.push_back(*value);
    }
    std::uint64_t drawKey = 0;
    if (formula->draws()) {
        ++resolution_.draws;
        const bool isNamed = entry_ != nullptr && !entry_->name_.empty();
        drawKey = drawKeyOf(drawsOf(resolution_.seed, parameters_.owner() + (isNamed ? entry_->name_ : "")),
                            trail.subspan(isNamed ? 2 : 0));
        if (entry_ != nullptr)
            entry_->variesByCopy_ = true;
    }
    noteUse(formula, trail, use, drawKey);
    return (*formula)(inputs_, drawKey);
}

std::optional<double> Instance::valueOf(const KeyFormula& formula, std::size_t name, Trail trail) {
    const std::string& typed = formula.names()[name];
    const Definition* definition = inner_ != nullptr ? inner_->find(typed) : nullptr;
    definition = definition != nullptr ? definition : parameters_.find(typed);
    const std::size_t axis =
        typed.size() == 1 ? std::string_view("ijkn").find(typed[0]) : std::string_view::npos;
    if (entry_ != nullptr && entry_->copy_ && axis != std::string_view::npos) {
        entry_->variesByCopy_ = true;
        if (definition != nullptr && entry_->copy_->number == 0)
            reading_.warn(*trail.back(), "in a repeated entry " + typed +
                                             " counts the copies, and hides the parameter of that name");
        return axis < 3 ? entry_->copy_->cell[static_cast<int>(axis)] : entry_->copy_->number;
    }
    if (definition == nullptr) {
        NearMiss known(typed);
        parameters_.offerNames(known);
        formula.refuseName(name, known);
    }
    return definition->state == Definition::State::Known ? std::optional(definition->value) : std::nullopt;
}

void Instance::noteUse(const std::shared_ptr<const KeyFormula>& formula, Trail trail, Use use,
                       std::uint64_t drawKey) {
    if (formula->names().empty() || !parameters_.owner().empty())
        return;
    if (inclusion_ != 0 || use != Use::Value || (entry_ != nullptr && entry_->isRepeated_) ||
        !std::ranges::all_of(trail, keepsItsPath)) {
        resolution_.uses.structural.insert(formula->names().begin(), formula->names().end());
        return;
    }
    Path path;
    for (const Json* value : trail) {
        if (value->position == noIndex)
            path.push_back({PathStep::Kind::Quoted, value->key});
        else if (entry_ != nullptr && path.size() == 1)
            path.push_back({PathStep::Kind::Quoted, entry_->name_});
        else
            path.push_back({PathStep::Kind::Number, std::to_string(value->position), value->position});
    }
    if (equalIgnoringCase(path.front().text, "wind") && path[1].kind != PathStep::Kind::Number)
        path.insert(path.begin() + 1, {PathStep::Kind::Number, "0", 0}); // a lone one
    resolution_.uses.numbers.push_back({std::move(path), trail.back()->place, formula, drawKey});
}

} // namespace ferretsim
