#pragma once

#include "level/resolve/resolution.hpp"

namespace ferretsim {

/// A prefab that is given no values and draws none is the same each time, and copying it is quicker than
/// reading it.
class PrefabCache {
public:
    explicit PrefabCache(Resolution& resolution) : resolution_(resolution) {}

    /// It is kept the second time that it is read, so that one which is used once costs nothing.
    void offer(const WrittenFile& file, Index inclusion, const Level& prefab);

    /// With its places as they would be if it had been read for this inclusion.
    std::optional<Level> copyOf(const WrittenFile& file, Index inclusion);

private:
    struct Kept {
        Index inclusion = 0;
        std::optional<Level> prefab;
    };

    Resolution& resolution_;
    std::unordered_map<const WrittenFile*, Kept> kept_;
};

} // namespace ferretsim
