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

/// Any other row of a joint. A limit has one for each of its ends.
struct JointFreedom {
    JointRow row{};
    int side = 0;   ///< of a limit: 1 if it pushes up from `low`, −1 if down from `high`, 0 if they are one
    Index at = 0;   ///< among the problem's rows
    Vec3 direction; ///< see JointGeometry
    double value = 0; ///< its coordinate, at the nodes' poses
    double force = 0; ///< in the last kick

    // Of the latest drift:
    double startRate = 0;
    double meanRate = 0;
    double rotorRate = 0;    ///< an armature's own, before the coming kick
    double firstImpulse = 0; ///< in the half kick before it
    Bend<double> bend;
    BendTrend<double> trend;

    [[nodiscard]] double rate(const Twist<double>& relative) const {
        return dot(direction, row.kind.isAngular() ? relative.angular : relative.linear);
    }
    /// How far a limit's coordinate is inside it.
    [[nodiscard]] double room() const { return side > 0 ? value - row.low : row.high - value; }
};

struct JointLink {
    Index joint = 0;
    Index nodeA = 0;
    Index nodeB = 0;
    Index firstFreedom = 0;
    Index endFreedom = 0;
    Index constraint = noIndex; ///< in the problem, if it has any rows
    Index treeJoint = noIndex;  ///< in the problem's trees. If it is none, its first rows are its locks.
    JointSetup<double> setup;
    Vec3 leversA, leversB; ///< each anchor's distances from its body's principal axes

    JointGeometry<double> trial; ///< at the end of the drift that was last tried
    JointArms<double> arms;
    Mat3 axes; ///< frame B's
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
