#pragma once

#include "support/index.hpp"

#include <vector>

namespace ferretsim {

struct Level;

/// Which bodies may collide. Each has a filter: its layer, the layers that it ignores, and the groups
/// of `passThrough` that it is in.
class LayerTable {
public:
    /// The filter of a body that ignores nothing and that nothing ignores.
    static constexpr Index open = 0;

    void assign(const Level& level);

    /// For an entry of Level::bodies or, counting on from those, of Level::softBodies.
    [[nodiscard]] Index filterOf(Index entry) const {
        return entryFilters_.empty() ? open : entryFilters_[entry];
    }

    [[nodiscard]] bool collide(Index filterA, Index filterB) const {
        return (filterA == open && filterB == open) || !keepsApart(filterA, filterB);
    }

    /// Whether it collides with nothing, as when it ignores every layer that a body is in.
    [[nodiscard]] bool ignoresAll(Index filter) const {
        return filter != open && filters_[filter].ignoresAll;
    }

private:
    /// Only the layers that some body ignores have a number.
    struct Filter {
        Index layer = noIndex;
        Index firstIgnored = 0;
        Index ignoredCount = 0;
        Index firstGroup = 0;
        Index groupCount = 0;
        bool ignoresAll = false;
    };

    [[nodiscard]] bool ignores(Index filter, Index other) const;
    [[nodiscard]] bool keepsApart(Index filterA, Index filterB) const;
    void markThoseThatIgnoreAll();

    std::vector<Filter> filters_;
    std::vector<Index> ignored_; ///< each filter's run is sorted
    std::vector<Index> groups_;  ///< likewise
    std::vector<Index> entryFilters_;
};

} // namespace ferretsim
