// How an island is advanced. It depends on that island alone, so that neither bystanders nor the machine can
// change a result.
#pragma once

#include "dynamics/islands/island.hpp"
#include "dynamics/solve/elimination.hpp"

namespace ferretsim {

enum class Method : std::uint8_t {
    Stay,     ///< it is at rest and in balance, so that the interval would change nothing
    Fly,      ///< it is one body, that has only constant loads
    Exact,    ///< doubles, Newton's method, impacts at their time
    TryExact, ///< the same for a crowd or a net, which becomes a pile if that takes too many iterations
    Linkage,  ///< the same for a tree of locks that touches nothing, several at a time
    Pile,     ///< floats in lanes, sweeps, geometry frozen for the interval
    CalmPile, ///< the same, for one in which few contacts slip or strike
    Halve     ///< its bodies are looked at afresh for each half of the interval
};

/// How many it may take in the interval.
double iterationsToTry(const Island& island);

class Planner {
public:
    Method methodFor(const Island& island);

    /// Whether the exact driver can take a pile whose sweeps have not converged.
    bool affordsExactness(const Island& island);

private:
    /// What the touching pairs and the joints are doing.
    struct Survey {
        double touching = 0; ///< or about to
        double mutual = 0;   ///< those of them that are between two of its own bodies
        double restless = 0;
        double sag = 0;    ///< inner radii; a·t² for the smallest
        double travel = 0; ///< inner radii by which two move against each other
    };

    Method methodForMany(const Island& island);
    Survey survey(const Island& island);
    bool mayLeavePile(const Island& island, double touching);
    bool factorsWithin(const Island& island, double work);

    /// Of `factorsWithin`. A net or a stack asks the same one in every step.
    struct Question {
        std::vector<Coupling> couplings;
        double bodies = 0;
        double work = 0;
        bool answer = false;
    };

    std::vector<Coupling> couplings_;
    Question asked_;
};

} // namespace ferretsim
