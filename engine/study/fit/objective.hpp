// What the search sees of a fit: points in the unit cube, and how far each is from the target.
#pragma once

#include "math/scalar.hpp"

#include <vector>

namespace ferretsim {

/// For each free value, a share of its range.
using Shares = std::vector<double>;

struct Candidate {
    Shares shares;
    double error = infinity;            ///< the residuals' length; infinite if it could not be run
    std::vector<double> residuals = {}; ///< only if they were asked for
};

class Objective {
public:
    enum class Detail : bool { Error, Residuals };

    virtual ~Objective() = default;

    /// In the same order. Many at once are much quicker than one by one.
    virtual std::vector<Candidate> evaluate(const std::vector<Shares>& points, Detail detail) = 0;
};

} // namespace ferretsim
