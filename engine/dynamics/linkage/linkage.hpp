// A linkage is an island that touches nothing, and whose joints only lock and make no loop: a pendulum, a
// chain, a mobile. No row of it has a bound, so one linear solve is exact, and all that it does can go in
// lanes. This is the part that is the same for every width.
#pragma once

#include "dynamics/constraints/joint_geometry.hpp"
#include "dynamics/islands/leash.hpp"
#include "dynamics/nodes/loads.hpp"
#include "support/peeling.hpp"

#include <compare>

namespace ferretsim {

bool isLinkage(const Island& island);

/// An order of linkages. Two are equal in it if they have the same locks between the same nodes, and so can
/// share lanes.
std::strong_ordering comparePatterns(const Island& a, const Island& b);

/// A joint, as all lanes have it. The node after the island's bodies is the world.
struct Branch {
    Index place = 0; ///< among the island's joints
    Index nodeA = 0;
    Index nodeB = 0;
    bool leafIsA = false;                                         ///< which end is the farther from the root
    std::array<bool, 6> free{true, true, true, true, true, true}; ///< along frame B's axes, and about them

    [[nodiscard]] FERRETSIM_INLINE Index leaf() const { return leafIsA ? nodeA : nodeB; }
    [[nodiscard]] FERRETSIM_INLINE Index stem() const { return leafIsA ? nodeB : nodeA; }
};

/// Puts a linkage's joints in order from the leaves to the root.
class Tree {
public:
    std::span<const Branch> branchesOf(const Island& island);

private:
    std::vector<Branch> branches_;
    std::vector<Peeling::Edge> edges_;
    Peeling peeling_;
};

template <class T>
struct LinkageBody {
    Frame<T> pose;
    Twist<T> velocity;
    T pathLength{}, turned{}; ///< as in Activity
    MassAndDrag<T> response;
    SteadyLoad<T> load;
    T mass{};
    Vector3<T> inertia;
    T turningRadius{};
    Leash<T> leash;
};

template <class T>
struct LinkageJoint {
    Frame<T> frameA, frameB;
    T twist{};         ///< near enough to count whole turns by
    T tension{};       ///< N; as in JointState
    JointLoad<T> held; ///< the impulse that it has passed on in this step, about its anchor
    Wrench<T> forces;  ///< its locks' in the last kick, for another driver to start from
};

LinkageBody<double> loadLinkageBody(const Island& island, Index node);
LinkageJoint<double> loadLinkageJoint(const Island& island, const Branch& branch);

/// These two tell the state's load record of one kick.
void recordLinkageJoint(const Island& island, const Branch& branch, const Wrench<double>& load);
void recordLinkageBody(const Island& island, Index node, const Frame<double>& pose,
                       const Twist<double>& before, const Twist<double>& after, double seconds);

void storeLinkageBody(const Island& island, Index node, const LinkageBody<double>& body);
void storeLinkageJoint(const Island& island, const Branch& branch, const LinkageJoint<double>& joint);

} // namespace ferretsim
