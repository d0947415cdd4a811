// From the names at a joint's ends to bodies and frames.
#pragma once

#include "level/check/markers.hpp"

namespace ferretsim {

struct JointEnd {
    Index body = noIndex; ///< in the level's order; noIndex for the world
    Pose entity;          ///< the named entity's frame, in the level's frame of that body
    bool isMarker = false;
    std::string problem;               ///< why a joint cannot hold it
    std::optional<HeldParticles> held; ///< if it is a region of a soft body, and not the Whole
};

struct ResolvedJoint {
    Index bodyA = noIndex; ///< in the level's order; both are noIndex if there is a problem
    Index bodyB = noIndex;
    JointFrames frames;                   ///< in the level's frames of those
    std::string problem;                  ///< why it cannot be built
    const char* problemKey = "";          ///< the end to blame
    std::optional<HeldParticles> heldA{}; ///< as JointEnd::held
    std::optional<HeldParticles> heldB{};
};

/// Its arguments must outlive it.
class JointEnds {
public:
    JointEnds(const Level& level, const BodyNames& bodies, const std::vector<MarkerMount>& mounts);

    /// The joint's axis must not be zero.
    [[nodiscard]] ResolvedJoint resolve(const JointSpec& joint) const;

    /// "; did you mean ...?" for a name that is no entity's, or else nothing. It goes through all names.
    [[nodiscard]] std::string hintFor(const std::string& name) const;

    /// An empty name is the world.
    [[nodiscard]] JointEnd find(const std::string& name) const;

private:
    /// Narrows an end on a soft body to its region. False if that is empty.
    bool narrow(JointEnd& end, const Boxed<RegionSpec>& region) const;

    const Level& level_;
    const BodyNames& bodies_;
    const std::vector<MarkerMount>& mounts_;
    std::unordered_map<std::string_view, Index> markers_;
};

void checkJoints(const Level& level, const BodyNames& bodies, const std::vector<MarkerMount>& mounts,
                 Diagnostics& diagnostics);

} // namespace ferretsim
