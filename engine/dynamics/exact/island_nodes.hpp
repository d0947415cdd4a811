#pragma once

#include "dynamics/islands.hpp"

namespace ferretsim {

/// An island's nodes in the exact driver: its own bodies, then the kinematic bodies that it touches or is
/// joined to. Static bodies have none.
class IslandNodes {
public:
    IslandNodes();
    IslandNodes(const IslandNodes&) = delete;
    IslandNodes& operator=(const IslandNodes&) = delete;
    ~IslandNodes();

    void build(const Island& island);

    [[nodiscard]] Index count() const { return countOf(island_->bodies) + countOf(kinematicBodies_); }

    [[nodiscard]] Index bodyOf(Index node) const {
        return node < countOf(island_->bodies) ? island_->bodies[node]
                                               : kinematicBodies_[node - island_->bodies.size()];
    }

    /// noIndex for a static body or the world.
    [[nodiscard]] Index nodeOf(Index body) const;

private:
    const Island* island_ = nullptr;
    std::vector<Index> kinematicBodies_;
};

} // namespace ferretsim
