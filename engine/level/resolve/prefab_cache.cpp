#include "level/resolve/prefab_cache.hpp"

namespace ferretsim {
namespace {

/// Moves places from one inclusion, and those below it, to another.
class Reincluder {
public:
    Reincluder(Resolution& resolution, Index from, Index to) : resolution_(resolution), moved_{{from, to}} {}

    void moveAll(Level& level) {
        move(level.source);
        moveEach(level.materials, level.materialPairs, level.bodies, level.softBodies, level.passThrough,
                 level.markers, level.zones, level.joints, level.wind, level.fluids, level.curves,
                 level.controls, level.timeline, level.measures, level.sound);
    }

private:
    // NOLINTBEGIN(misc-no-recursion): deepestIncludes and deepestNesting bound it.
    Index moved(Index inclusion) {
        if (const auto found = moved_.find(inclusion); found != moved_.end())
            return found->second;
        Inclusion old = resolution_.level.inclusions[inclusion - 1];
        old.includedAt.inclusion = moved(old.includedAt.inclusion);
        return moved_[inclusion] = resolution_.inclusionOf(old.file, old.includedAt);
    }

    void moveEach(auto&... parts) { (move(parts), ...); }

    void move(Source& source) {
        if (source.place.inclusion == 0)
            return;
        const Index from = source.place.inclusion;
        const Index to = source.place.inclusion = moved(from);
        for (Source::Key& key : source.keys) // an include's `set` may have given some
            key.place.inclusion = key.place.inclusion == from ? to : moved(key.place.inclusion);
    }

    template <class Part>
    void move(Part& part) {
        if constexpr (requires { part.capacity(); }) {
            for (auto& item : part)
                move(item);
        } else if constexpr (requires { *part; }) {
            if (part)
                move(*part);
        } else {
            if constexpr (requires { part.source; })
                move(part.source);
            else if (part.place.inclusion != 0)
                part.place.inclusion = moved(part.place.inclusion);
            moveInside(part);
        }
    }

    template <class Part>
    void moveInside(Part& part) {
        if constexpr (requires { part.material; })
            move(part.material.inPlace);
        if constexpr (std::is_same_v<Part, BodySpec>)
            move(part.shapes);
        else if constexpr (std::is_same_v<Part, JointSpec>)
            moveEach(part.regionSelf, part.regionOther, part.follows);
        else if constexpr (std::is_same_v<Part, TimelineEntry>)
            moveEach(part.set, part.impulse, part.setMotor);
        else if constexpr (std::is_same_v<Part, SoundSpec>)
            moveEach(part.emitters, part.listeners);
        else if constexpr (std::is_same_v<Part, Json>)
            move(part.items);
    }
    // NOLINTEND(misc-no-recursion)

    Resolution& resolution_;
    std::unordered_map<Index, Index> moved_;
};

} // namespace

void PrefabCache::offer(const WrittenFile& file, Index inclusion, const Level& prefab) {
    if (const auto [kept, isNew] = kept_.try_emplace(&file); !isNew && resolution_.draws == 0)
        kept->second = {inclusion, prefab};
}

std::optional<Level> PrefabCache::copyOf(const WrittenFile& file, Index inclusion) {
    const auto kept = kept_.find(&file);
    std::optional<Level> copy = kept != kept_.end() ? kept->second.prefab : std::nullopt;
    if (copy && kept->second.inclusion != inclusion)
        Reincluder(resolution_, kept->second.inclusion, inclusion).moveAll(*copy);
    return copy;
}

} // namespace ferretsim
