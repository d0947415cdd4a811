// What moves as one: a body that has joints, with all that hangs from it without any.
#pragma once

#include "exchange/mjcf/masses.hpp"

namespace ferretsim::mjcf {

enum class Mobility : std::uint8_t { Static, Mocap, Dynamic };

/// Static bodies cost nothing in a run, so each stays a link of its own.
struct Link {
    Index body = 0; ///< its first, whose frame it has
    Index parent = 0;
    Mobility mobility = Mobility::Static;
    bool carriesOthers = false;
    MassProperties mass{};
    MassProperties carried{}; ///< with all the links under it, as they start
    double gravityScale = 1;

    [[nodiscard]] bool isDynamic() const { return mobility == Mobility::Dynamic; }
};

struct Links {
    Links(const Tree& tree, Meshes& meshes);

    [[nodiscard]] const Link& holding(Index body) const { return all[ofBody[body]]; }

    /// What a joint moves while all others are held: its entry on the diagonal of the mass matrix. For a ball
    /// or a free joint it is the mean over its turns.
    [[nodiscard]] double inertiaAt(const TreeJoint& joint) const;

    std::vector<Link> all; ///< the world is first
    std::vector<Index> ofBody;
};

} // namespace ferretsim::mjcf
