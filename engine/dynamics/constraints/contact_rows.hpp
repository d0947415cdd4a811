// A contact as rows: one for each point, a cone for sliding and twisting, and one each for rolling and
// pivoting.
#pragma once

#include "dynamics/constraints/contact_laws.hpp"
#include "dynamics/constraints/curvature.hpp"
#include "dynamics/nodes/node_set.hpp"
#include "dynamics/rows/problem.hpp"

#include <algorithm>

namespace ferretsim {

/// The least normal velocity of a point that is left out of a solve.
inline constexpr double unconstrained = -infinity;

struct ContactRows {
    Contact* contact = nullptr;
    Index nodeA = 0;
    Index nodeB = 0;
    Index track = 0;            ///< its pair's place among the island's
    Index constraint = noIndex; ///< in the problem, once it has rows there
    Index pad = noIndex;        ///< among the island's, if it gives: see advance/compliance.hpp
    double padRoot = 0;         ///< its points' Jacobian on that
    ContactGeometry<double> geometry;
    ContactGoal<double> goal; ///< of the latest solve

    // As the driver last looked at them:
    ContactVector<double> velocity;
    ContactVector<double> acceleration; ///< under the loads and the stored forces
    ContactCurvature curvature;
    double clearSeconds = 0; ///< it cannot touch sooner than this
    double oldDepth = 0;     ///< m; of the overlap that it came to the driver with
    PerPoint<bool> flying{}; ///< the point is on its way to an impact
    int blows = 0;           ///< how often it has been struck at this instant

    [[nodiscard]] bool hasRows() const { return constraint != noIndex; }
    [[nodiscard]] bool gives() const { return pad != noIndex; }
    [[nodiscard]] int pointCount() const { return geometry.pointCount; }
    [[nodiscard]] double gap(int point) const { return contact->load.gaps[point]; }
    [[nodiscard]] double size() const { return contact->patch.size; }
    [[nodiscard]] bool isClosed(int point) const;
    [[nodiscard]] bool isLoaded(int point) const { return contact->load.normalForces[point] > 0; }
    [[nodiscard]] double speed(int point, const ContactVector<double>& motion) const {
        return geometry.points[point].speed(motion.normal);
    }
    [[nodiscard]] ContactVector<double> relative(const NodeSet& nodes, Twist<double> Node::*motion) const {
        return geometry.frame.relative(nodes[nodeA].*motion, nodes[nodeB].*motion);
    }

    /// Whether a push in that direction would mostly load it or unload it, and not slide it.
    [[nodiscard]] bool faces(const Vec3& push) const {
        return square(dot(push, geometry.frame.n)) * 16 >= lengthSquared(push);
    }

    /// Whether a solve could have anything to do with it, once its points have their goals.
    [[nodiscard]] bool asksAnything() const {
        return hasRows() || normalForceOf(*contact) > 0 ||
               std::any_of(goal.least.begin(), goal.least.begin() + pointCount(),
                           [](double least) { return least != unconstrained; });
    }

    /// m/s by which its worst point falls short of the goal, at the nodes' velocities. Negative if none does.
    [[nodiscard]] double shortfall(const NodeSet& nodes) const;

    /// Works out the geometry, with friction where the stored forces press.
    void place();
    void addTo(Problem& problem, const NodeSet& nodes);

    /// Adds what the stored forces do to the nodes' reactions.
    void react(NodeSet& nodes) const;

    /// Asks the rows for `goal`. Their impulses start as the stored forces' over `seconds`, which the nodes'
    /// velocities must include already. `give` is the points' compliance, over mobility and mass ratio.
    void aim(Problem& problem, const NodeSet& nodes, double seconds, double give) const;

    /// Tells the solver to expect that a point without a stored force will take a load.
    void expectLoad(Problem& problem, int point) const;

    [[nodiscard]] ContactImpulse<double> impulseIn(Problem& problem) const;

private:
    /// A plain contact is rigid and in no fluid. Most are, and need not ask for each row.
    template <bool IsPlain>
    void addRowsTo(Problem& problem, const NodeSet& nodes);

    [[nodiscard]] int frictionRows() const;
};

} // namespace ferretsim
