// The residuals near a point, taken as linear in the shares.
#pragma once

#include "study/fit/objective.hpp"

#include <span>

namespace ferretsim {

/// Two points for each share, a step below and a step above, cut to the unit cube.
std::vector<Shares> neighboursOf(const Shares& centre, double step);

class LinearModel {
public:
    /// By central differences. A wide step sees the trend of a rough error. The centre must have run.
    LinearModel(Objective& objective, const Shares& centre, double step);

    /// Where a Levenberg-Marquardt step ends. A share that presses on its bound stays there.
    [[nodiscard]] Shares stepped(double damping) const;

    /// Those of the other shares that can undo nearly all that this one does, or none if they cannot.
    [[nodiscard]] std::vector<std::size_t> standInsFor(std::size_t share,
                                                       std::span<const std::size_t> others) const;

private:
    /// Solves the damped normal equations of the chosen shares. The rest of the result is zero.
    [[nodiscard]] std::vector<double> solve(std::span<const std::size_t> chosen, std::vector<double> right,
                                            double damping) const;

    Shares centre_;
    std::vector<std::vector<double>> normal_; ///< JᵀJ
    std::vector<double> gradient_;            ///< Jᵀr
};

} // namespace ferretsim
