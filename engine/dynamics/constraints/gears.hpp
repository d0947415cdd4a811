// A joint that follows another. Each of the two has a law in the role of Gear, which only shows the gear's
// force on that joint. The gear's own row is a sum of their Jacobians, on up to four nodes.
#pragma once

#include "dynamics/constraints/joint_link.hpp"

namespace ferretsim {

/// An island's gears while the exact driver advances it.
class GearSet {
public:
    [[nodiscard]] std::size_t size() const { return gears_.size(); }

    /// The links have been placed.
    void load(const Island& island, std::span<const JointLink> links, std::span<JointFreedom> freedoms,
              std::span<JointLaw> laws);
    void store(State& state) const;

    void addRows(Problem& problem, const NodeSet& nodes);

    /// Each starts from its stored force over `seconds`, and closes
    /// its gap at `closingRate`. `give` is its compliance over its mobility.
    void aim(Problem& problem, const NodeSet& nodes, double seconds, double closingRate, double give);

    /// Follows the bends that the joints' freedoms have been allowed.
    void allowForBends(Problem& problem);

    /// After a solve, shows the gears' impulses in the joints' laws.
    void shareImpulses(const Problem& problem) const;

    void keepForces(const Problem& problem, double perSecond);

private:
    struct End {
        const JointLink* link = nullptr;
        JointFreedom* freedom = nullptr;
        JointLaw* law = nullptr;
        double factor = 0;
    };

    struct Mesh {
        Index gear = 0;
        std::array<End, 2> ends; ///< the follower, and the leader
        double offset = 0;
        double force = 0; ///< on the follower
        double allowed = 0;
        Index row = 0;

        [[nodiscard]] bool isBroken() const { return ends[0].link->broken || ends[1].link->broken; }

        template <class ValueOf>
        [[nodiscard]] double sum(const ValueOf& valueOf) const {
            return valueOf(ends[0]) * ends[0].factor + valueOf(ends[1]) * ends[1].factor;
        }
    };

    void shareForces();

    std::vector<Mesh> gears_;
};

} // namespace ferretsim
