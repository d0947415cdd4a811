// A joint while the exact driver advances it.
#pragma once

#include "dynamics/constraints/bend.hpp"
#include "dynamics/constraints/joint_setup.hpp"
#include "dynamics/nodes/node_set.hpp"

namespace ferretsim {

/// The coordinates that a joint holds at zero, as six numbers: along frame B's axes, and about them. Each is
/// zero where the joint is free.
struct FrameLocks {
    Spatial mask{}; ///< 1 for each
    int count = 0;
    Spatial gaps{};
    Spatial force{};   ///< on a, in the last kick
    Spatial impulse{}; ///< in the present one
    Spatial error{};   ///< of their rates, that the solver has yet to be told of
    Bend<Spatial> bend;
    BendTrend<Spatial> trend;
};

/// What acts along a freedom: one of the joint's other rows, or one end of a limit. Laws that are linear in
/// the rate add up to one row of the problem, or in a tree to an inertia. A limit that is out of reach has no
/// row.
struct JointLaw {
    Role role = Role::Lock;
    int side = 0;       ///< of a limit: 1 if it pushes up, −1 if down, 0 if its ends are one
    Index at = noIndex; ///< among the problem's rows
    bool isLinear = false;
    double place = 0;        ///< of the coordinate, where it locks, stops or rests
    double force = 0;        ///< in the last kick
    double firstImpulse = 0; ///< in the half kick before the latest drift
    double fixed = 0;        ///< its impulse is this,
    double share = 0;        ///< and this much of its row's
    double inertia = 0;      ///< `fixed` falls by this for each unit that the rate gains

    [[nodiscard]] FERRETSIM_INLINE double impulseIn(const Problem& problem) const {
        return at == noIndex ? fixed : fixed + share * problem.rows[at].impulse;
    }
    /// How far that value of the coordinate is inside a limit.
    [[nodiscard]] double room(double value) const { return side * (value - place); }
};

/// A coordinate of a joint that is not among its FrameLocks, and on which something acts.
struct JointFreedom {
    JointRow row{}; ///< the first on it, which is its limit if it has one
    Index firstLaw = 0;
    Index endLaw = 0;
    Index firstRow = 0; ///< in the problem. They all have one Jacobian.
    Index endRow = 0;
    bool isOnlyLimited = false;
    bool hasLinearLaws = false;
    bool hasRotor = false;
    bool isGeared = false;
    Vec3 direction;      ///< see JointGeometry
    double value = 0;    ///< at the nodes' poses
    double mobility = 0; ///< of its rows
    Travel leeway;       ///< how far it may go each way before a limit that has no row
    double force = 0;    ///< of all its laws, in the last kick

    // In a tree:
    Spatial jacobian{}; ///< on the joint's own node
    double inertia = 0; ///< of its linear laws
    double lack = 0;    ///< the impulse that those ask for, and that the solver has yet to be told of

    // Of the latest drift:
    double startRate = 0;
    double meanRate = 0;
    double rotorRate = 0; ///< an armature's own, before the coming kick
    Bend<double> bend;
    BendTrend<double> trend;

    [[nodiscard]] double rate(const Twist<double>& relative) const {
        return dot(direction, row.kind.isAngular() ? relative.angular : relative.linear);
    }
    /// The coordinate at that pose. `twist` is near enough to count whole turns by.
    [[nodiscard]] FERRETSIM_INLINE double valueAt(const JointGeometry<double>& geometry, double twist) const {
        return geometry.value(row.kind, row.expectedTwist(twist));
    }
    [[nodiscard]] std::span<const Row> rowsIn(const Problem& problem) const {
        return {problem.rows.data() + firstRow, endRow - firstRow};
    }
};

struct JointLink {
    Index joint = 0;
    Index nodeA = 0;
    Index nodeB = 0;
    Index firstFreedom = 0;
    Index endFreedom = 0;
    Index driven = noIndex;     ///< the freedom that has its motor
    Index constraint = noIndex; ///< in the problem, if it has any rows
    Index treeJoint = noIndex;  ///< in the problem's trees. If it is none, its first rows are its locks.
    JointSetup<double> setup;
    Vec3 leversA, leversB; ///< each anchor's distances from its body's principal axes

    JointGeometry<double> trial; ///< at the end of the drift that was last tried
    JointArms<double> arms;
    Mat3 axes;                           ///< frame B's
    std::pair<double, double> halfTwist; ///< see JointGeometry
    FrameLocks locks;

    double twist = 0;       ///< near enough to count whole turns by
    double lastForce = 0;   ///< N, in the last kick
    double tension = 0;     ///< the smaller of the last two, which leaves out the peak of a jerk
    JointLoad<double> held; ///< the impulse that it has passed on in this step
    bool rotorLags = false; ///< behind a blow from the timeline
    bool closesLoop = false;
    bool broken = false;

    [[nodiscard]] bool isInTree() const { return treeJoint != noIndex; }
    [[nodiscard]] bool mayBreak() const { return min(setup.breakImpulse, setup.breakMoment) < infinity; }

    [[nodiscard]] FERRETSIM_INLINE Twist<double> relative(const NodeSet& nodes,
                                                          Twist<double> Node::*motion) const {
        return arms.relative(nodes[nodeA].*motion, nodes[nodeB].*motion);
    }
    [[nodiscard]] FERRETSIM_INLINE JointGeometry<double> geometry(const NodeSet& nodes,
                                                                  Pose Node::*pose) const {
        return {asFrame(nodes[nodeA].*pose), asFrame(nodes[nodeB].*pose), setup.frameA, setup.frameB};
    }

    /// What a unit impulse in that direction is on a and on b, about their centres of mass.
    [[nodiscard]] FERRETSIM_INLINE std::array<Wrench<double>, 2> unitWrenches(const Vec3& d,
                                                                              bool turns) const {
        if (turns)
            return {{{{}, d}, {{}, -d}}};
        return {{{d, cross(arms.a, d)}, {-d, cross(d, arms.b)}}};
    }

    /// The parts of a motion or a wrench that the locks have to do with.
    [[nodiscard]] FERRETSIM_INLINE Spatial alongLocks(const Twist<double>& world) const {
        return scaled(locks.mask,
                      Spatial::of(transposeTimes(axes, world.linear), transposeTimes(axes, world.angular)));
    }
    [[nodiscard]] FERRETSIM_INLINE Twist<double> inWorld(const Spatial& own) const {
        return {axes * own.linear(), axes * own.angular()};
    }
    [[nodiscard]] FERRETSIM_INLINE Spatial gapsAt(const JointGeometry<double>& geometry) const {
        return scaled(locks.mask,
                      Spatial::of(transposeTimes(geometry.axes(), geometry.offset()), geometry.slightTurn()));
    }
};

} // namespace ferretsim
