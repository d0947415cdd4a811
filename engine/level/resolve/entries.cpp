#include "level/resolve/entries.hpp"

#include "level/keys/fields.hpp"
#include "level/resolve/renaming.hpp"

namespace ferretsim {
namespace {

constexpr std::array repeatableLists{"bodies", "softBodies", "markers", "zones", "joints"};

std::size_t bytesOf(const Json& value) {
    return value.end - value.begin;
}

void addBytes(Instance& instance, const Json& value, std::size_t bytes, LevelSize& size) {
    size.bytes += bytes;
    if (size.bytes > mostLevelBytes)
        instance.refuseSize(value, std::to_string(mostLevelBytes >> 20) + " MiB, if it were written out");
}

void shift(auto& entity, const Vec3& offset) {
    entity.position = entity.position + offset;
}

void shift(ZoneSpec& zone, const Vec3& offset) {
    if (zone.min && zone.max) {
        *zone.min = *zone.min + offset;
        *zone.max = *zone.max + offset;
    } else {
        zone.position = zone.position + offset;
    }
}

/// Only an anchor in the world is anywhere by itself.
void shift(JointSpec& joint, const Vec3& offset) {
    if (joint.connectedEntityId.empty() && joint.anchorOther)
        *joint.anchorOther = *joint.anchorOther + offset;
}

template <class Item>
class ListReader {
public:
    ListReader(Instance& instance, const char* key, const RecordType& type, std::vector<Item>& items,
               LevelSize& size)
        : instance_(instance), key_(key), type_(type), items_(items), size_(size) {}

    bool read() {
        const Json* list = instance_.file().root.member(key_);
        if (list == nullptr)
            return true;
        if (!list->is(Json::Kind::List)) {
            instance_.reading().readPart(*list, *levelType().fields()[levelType().find(key_)].type, &items_);
            return true;
        }
        // Those that were read while the text was parsed fill the gaps between the positions of the others.
        std::vector<Item> early = std::exchange(items_, {});
        auto nextEarly = early.begin();
        Index position = 0;
        const auto takeEarly = [&](Index until) {
            for (; position < until && nextEarly != early.end(); ++position, ++nextEarly) {
                if (nextEarly->name.empty())
                    nextEarly->name = defaultName(key_, position);
                if (!list->items.empty())
                    items_.push_back(std::move(*nextEarly));
            }
        };
        bool whole = true;
        items_.reserve(list->items.empty() ? 0 : early.size() + list->items.size());
        for (const Json& item : list->items) {
            takeEarly(item.position);
            whole = readCopies(*list, item) && whole;
            ++position;
        }
        takeEarly(noIndex);
        if (list->items.empty())
            items_ = std::move(early);
        return whole;
    }

private:
    bool readCopies(const Json& list, const Json& item) {
        Reading& reading = instance_.reading();
        const Copies copies = instance_.copiesOf(list, item);
        const Json* written = item.member("name");
        const std::string name =
            written != nullptr && !written->text.empty() ? written->text : defaultName(key_, item.position);
        for (std::size_t i = 0; i < copies.size(); ++i) {
            const Copy copy = copies[i];
            const std::size_t errors = reading.errorCount();
            const Instance::Entry entry(instance_, list, item, copies.nameOf(name, copy),
                                        copies.repeat ? std::optional(copy) : std::nullopt);
            if (!type_.read(item, &items_.emplace_back(), reading)) {
                items_.pop_back();
                return true;
            }
            Item& made = items_.back();
            made.name = name;
            if (!copies.repeat || (i == 0 && staysOneEntry(made, copies, entry)))
                return true;
            if (reading.errorCount() > errors)
                return false;
            if (i == 0)
                addBytes(instance_, item, (copies.size() - 1) * bytesOf(item), size_);
            makeCopy(made, item, copies, copy);
        }
        return true;
    }

    /// A grid of bodies that are all alike is kept as its first, so a million cost no more than one.
    static bool staysOneEntry(Item& made, const Copies& copies, const Instance::Entry& entry) {
        if constexpr (std::is_same_v<Item, BodySpec>) {
            if (copies.repeat && !copies.kept && !entry.variesByCopy())
                made.repeat = *copies.repeat;
            return static_cast<bool>(made.repeat);
        }
        return false;
    }

    void makeCopy(Item& made, const Json& item, const Copies& copies, const Copy& copy) {
        const Vec3 offset = copies.offsetOf(copy);
        if constexpr (std::is_same_v<Item, BodySpec>) {
            if (made.copyOf)
                instance_.reading().refuse(item, "a copy cannot have a repeat of its own");
            made.copyOf = made.name;
        } else if constexpr (std::is_same_v<Item, JointSpec>) {
            if (offset != Vec3{} && !(made.connectedEntityId.empty() && made.anchorOther))
                instance_.reading().refuse(
                    item,
                    R"(a "step" moves only an "anchorOther" in the world; put i in the other anchors instead)");
        }
        made.name = copies.nameOf(made.name, copy);
        shift(made, offset);
    }

    Instance& instance_;
    const char* key_;
    const RecordType& type_;
    std::vector<Item>& items_;
    LevelSize& size_;
};

void countOwnEntries(Instance& instance, LevelSize& size) {
    for (const std::string_view key : repeatableLists) {
        const bool areBodies = key == "bodies";
        std::size_t& count = areBodies ? size.bodies : size.otherEntries;
        const Json* list = instance.file().root.member(key);
        for (const Json& item : instance.file().entries(key)) {
            const Json* repeat = item.member("repeat");
            if (areBodies || repeat != nullptr || instance.inclusion() != 0)
                count += instance.copiesOf(*list, item).size();
            if (count <= (areBodies ? mostBodies : mostMadeEntries))
                continue;
            const Instance::Entry entry(instance, *list, item, "");
            std::optional<Reading::Inside> inside;
            if (repeat != nullptr)
                inside.emplace(instance.reading(), *repeat);
            instance.refuseSize(
                repeat != nullptr ? *repeat : item,
                areBodies ? std::to_string(mostBodies) + " bodies"
                          : std::to_string(mostMadeEntries) +
                                " joints, markers, zones and soft bodies from repeats and includes");
        }
    }
}

class EntryCounter {
public:
    explicit EntryCounter(Resolution& resolution) : resolution_(resolution), size_(resolution.size) {}

    // NOLINTBEGIN(misc-no-recursion): deepestIncludes bounds it.
    void count(Instance& instance) {
        countOwnEntries(instance, size_);
        instance.forEachInclude([&](Instance& included, const IncludeSpec& /*spec*/, const Json& entry) {
            addBytes(instance, entry, bytesOf(included.file().root), size_);
            const std::size_t errors = instance.reading().errorCount();
            if (isPlainPrefab(entry))
                countPlainPrefab(included);
            else
                count(included);
            return instance.reading().errorCount() == errors;
        });
    }

private:
    /// Unless it draws, it is as large each time. It is gone through again only to find where a limit is
    /// passed.
    void countPlainPrefab(Instance& prefab) {
        constexpr std::array<std::pair<std::size_t LevelSize::*, std::size_t>, 5> limits{
            {{&LevelSize::bodies, mostBodies},
             {&LevelSize::otherEntries, mostMadeEntries},
             {&LevelSize::bytes, mostLevelBytes},
             {&LevelSize::includes, mostIncludes},
             {&LevelSize::cellsTried, mostCellsTried}}};
        const auto known = sizes_.find(&prefab.file());
        const auto fits = [&](const auto& limit) {
            return size_.*limit.first + known->second.*limit.first <= limit.second;
        };
        if (known != sizes_.end() && std::ranges::all_of(limits, fits)) {
            for (const auto& limit : limits)
                size_.*limit.first += known->second.*limit.first;
            return;
        }
        LevelSize added = size_;
        count(prefab);
        for (const auto& limit : limits)
            added.*limit.first = size_.*limit.first - added.*limit.first;
        if (resolution_.draws == 0)
            sizes_.emplace(&prefab.file(), added);
    }
    // NOLINTEND(misc-no-recursion)

    Resolution& resolution_;
    LevelSize& size_;
    std::unordered_map<const WrittenFile*, LevelSize> sizes_;
};

} // namespace

void countEntries(Instance& instance, Resolution& resolution) {
    EntryCounter(resolution).count(instance);
}

bool readEntries(Instance& instance, Level& level, LevelSize& size) {
    const std::array whole{ListReader(instance, "bodies", bodyType(), level.bodies, size).read(),
                           ListReader(instance, "softBodies", softBodyType(), level.softBodies, size).read(),
                           ListReader(instance, "markers", markerType(), level.markers, size).read(),
                           ListReader(instance, "zones", zoneType(), level.zones, size).read(),
                           ListReader(instance, "joints", jointType(), level.joints, size).read()};
    return std::ranges::count(whole, false) == 0;
}

} // namespace ferretsim
