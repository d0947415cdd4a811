#include "level/resolve/joining.hpp"

#include "level/keys/fields.hpp"
#include "level/resolve/rewriting.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

constexpr std::array levelWideKeys{"gravity", "time",     "sleep", "restitutionThreshold",
                                   "combine", "friction", "golden"};

template <class Item>
void moveInto(std::vector<Item>& list, std::vector<Item>& more, std::ptrdiff_t beforeLast = 0) {
    if (list.capacity() == 0)
        list = std::move(more);
    else
        list.insert(list.end() - beforeLast, std::make_move_iterator(more.begin()),
                    std::make_move_iterator(more.end()));
}

std::pair<std::string, std::string> namesOfPair(const PairSpec& pair) {
    return std::minmax(pair.between[0], pair.between[1]);
}

bool agree(const MaterialSpec& a, const MaterialSpec& b) {
    return resolveMaterial(a) == resolveMaterial(b);
}

bool agree(const PairSpec& a, const PairSpec& b) {
    return materialPairType().write(&a) == materialPairType().write(&b);
}

/// Of two of the same name, the one that is there stays.
template <class Named>
void addMissing(std::vector<Named>& list, std::vector<Named>& more) {
    std::erase_if(more,
                  [&](const Named& item) { return std::ranges::count(list, item.name, &Named::name) > 0; });
    moveInto(list, more);
}

} // namespace

// A fluid that has no zone fills the level.
void leaveOutLevelWide(Level& prefab) {
    const auto isLevelWide = [&](const std::string& text) {
        const std::optional<Path> path = pathIn(text);
        const auto starts = [&](const char* key) {
            return path && equalIgnoringCase(path->front().text, key);
        };
        const auto isMeant = [&](const FluidSpec& fluid) {
            return fluid.zone.empty() && (prefab.fluids.size() == 1 || (*path)[1].matches(fluid.name));
        };
        return starts("gravity") || starts("friction") ||
               (starts("fluids") && path->size() > 1 && std::ranges::any_of(prefab.fluids, isMeant));
    };
    std::erase_if(prefab.controls, [&](const NamedExpression& control) { return isLevelWide(control.name); });
    for (TimelineEntry& entry : prefab.timeline)
        if (entry.set)
            std::erase_if(*entry.set, [&](const Json& member) { return isLevelWide(member.key); });
    std::erase_if(prefab.fluids, [](const FluidSpec& fluid) { return fluid.zone.empty(); });
    prefab.expect.clear();
}

void absorbMaterialFile(Level& included) {
    const MaterialFile& file = included.materialFileContents;
    const Source source{included.source.of("materialFile"), {}};
    for (const std::string& name : file.declared) {
        if (std::ranges::count(included.materials, name, &MaterialSpec::name) > 0)
            continue;
        included.materials.emplace_back().name = name;
        included.materials.back().source = source;
    }
    std::map<std::pair<std::string, std::string>, std::size_t> listed;
    for (std::size_t i = 0; i < included.materialPairs.size(); ++i)
        listed.emplace(namesOfPair(included.materialPairs[i]), i);
    for (const PairSpec& line : file.pairs) {
        const auto [place, isNew] = listed.emplace(namesOfPair(line), included.materialPairs.size());
        if (isNew) {
            included.materialPairs.emplace_back().between = line.between;
            included.materialPairs.back().source = source;
        }
        PairSpec& pair = included.materialPairs[place->second];
        pair.kineticFriction = kineticFrictionOf(pair) ? kineticFrictionOf(pair) : line.kineticFriction;
        pair.friction = pair.friction ? pair.friction : line.friction;
        pair.restitution = pair.restitution ? pair.restitution : line.restitution;
        pair.softness = pair.softness.value_or(min(line.softness.value_or(1), 1));
    }
}

Joiner::Joiner(Level& level, const Json& root, const Resolution& resolution)
    : level_(level), root_(root), resolution_(resolution), ownFluids_(std::ssize(level.fluids)),
      ownEntries_(std::ssize(level.timeline)) {
    for (const MaterialSpec& material : level.materials)
        materials_.emplace(material.name, noIndex);
    for (const auto* pairs : {&level.materialPairs, &level.materialFileContents.pairs})
        for (const PairSpec& pair : *pairs)
            pairs_.emplace(namesOfPair(pair), noIndex);
}

void Joiner::add(Level&& included,
                 bool isBase) { // NOLINT(*-rvalue-reference-param-not-moved): its lists are.
    if (isBase)
        takeSettings(included);
    takeMaterials(included);
    takeScript(included, isBase);
    bodies_.push_back(std::move(included.bodies));
    moveInto(level_.softBodies, included.softBodies);
    moveInto(level_.passThrough, included.passThrough);
    moveInto(level_.markers, included.markers);
    moveInto(level_.zones, included.zones);
    moveInto(level_.joints, included.joints);
    moveInto(level_.wind, included.wind);
    moveInto(level_.fluids, included.fluids, ownFluids_);
    if (!included.sound)
        return;
    SoundSpec& sound = level_.sound ? *level_.sound : level_.sound.emplace();
    if (const Json* own = root_.member("sound");
        isBase && (own == nullptr || own->member("frequency") == nullptr))
        sound.frequency = included.sound->frequency;
    moveInto(sound.emitters, included.sound->emitters);
    moveInto(sound.listeners, included.sound->listeners);
}

const Level& Joiner::joined() {
    std::size_t count = level_.bodies.size();
    for (const std::vector<BodySpec>& bodies : bodies_)
        count += bodies.size();
    if (bodies_.size() > 1)
        level_.bodies.reserve(count);
    for (std::vector<BodySpec>& bodies : bodies_) {
        moveInto(level_.bodies, bodies);
        bodies = std::vector<BodySpec>();
    }
    bodies_.clear();
    return level_;
}

// Within an object such as `time`, key by key.
void Joiner::takeSettings(const Level& base) {
    for (const char* key : levelWideKeys) {
        const Place* place = base.source.find(key);
        const Json* own = root_.member(key);
        const Index number = levelType().find(key);
        const Field& field = levelType().fields()[number];
        const RecordType* record = field.type->record();
        if (place == nullptr || (own != nullptr && (record == nullptr || !own->is(Json::Kind::Object))))
            continue;
        void* target =
            own != nullptr ? field.reach(&level_) : levelType().part(&level_, number, *place).value;
        if (record == nullptr) {
            field.copy(&base, &level_);
            continue;
        }
        for (const Field& inner : record->fields())
            if (!inner.isDefault(field.peek(&base)) &&
                (own == nullptr ||
                 (own->member(inner.key) == nullptr && own->member(inner.alias) == nullptr)))
                inner.copy(field.peek(&base), target);
    }
}

void Joiner::takeMaterials(Level& included) {
    const auto share = [&](auto& known, auto& list, auto& item, const auto& name, const auto& path) {
        const auto [found, isNew] = known.emplace(name, countOf(list));
        if (isNew)
            list.push_back(std::move(item));
        else if (found->second != noIndex && !agree(list[found->second], item))
            refuseDisagreement(path(), list[found->second].source, item.source);
    };
    for (MaterialSpec& material : included.materials)
        share(materials_, level_.materials, material, material.name,
              [&] { return pathTo("materials", material.name); });
    for (PairSpec& pair : included.materialPairs) {
        std::ranges::sort(pair.between);
        share(pairs_, level_.materialPairs, pair, namesOfPair(pair), [] { return "materialPairs"; });
    }
}

void Joiner::refuseDisagreement(const std::string& path, const Source& first, const Source& second) const {
    const Diagnostic other = diagnosticAt(resolution_.level, Severity::Error, first.place, "", "");
    resolution_.refuse(second.place, path,
                       "this differs from the one at " + placeText(other.file, other.place) +
                           includersText(other) + "; give one in the including level, or write it in place");
}

// Where a base has a curve, a control or a measure of the same name, the level's own wins. So do its
// expectations.
void Joiner::takeScript(Level& included, bool isBase) {
    moveInto(level_.timeline, included.timeline, ownEntries_);
    if (root_.member("expect") == nullptr)
        moveInto(level_.expect, included.expect);
    if (isBase) {
        addMissing(level_.curves, included.curves);
        addMissing(level_.controls, included.controls);
        addMissing(level_.measures, included.measures);
    } else {
        moveInto(level_.curves, included.curves);
        moveInto(level_.controls, included.controls);
        moveInto(level_.measures, included.measures);
    }
}

} // namespace ferretsim
