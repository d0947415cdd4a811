#include "study/fit/linear_model.hpp"

#include <algorithm>
#include <numeric>

namespace ferretsim {
namespace {

/// Keeps the equations solvable when two shares do the same thing.
constexpr double leastDamping = 1e-10;

double sumOfProducts(const std::vector<double>& a, const std::vector<double>& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

std::vector<double> slopeBetween(const Candidate& low, const Candidate& high, std::size_t share) {
    std::vector<double> slope(low.residuals.size());
    if (const double width = high.shares[share] - low.shares[share]; width > 0)
        for (std::size_t i = 0; i < slope.size(); ++i)
            slope[i] = (high.residuals[i] - low.residuals[i]) / width;
    return slope;
}

} // namespace

std::vector<Shares> neighboursOf(const Shares& centre, double step) {
    std::vector<Shares> points;
    for (std::size_t i = 0; i < centre.size(); ++i)
        for (const double offset : {-step, step})
            points.emplace_back(centre)[i] = std::clamp(centre[i] + offset, 0.0, 1.0);
    return points;
}

LinearModel::LinearModel(Objective& objective, const Shares& centre, double step) : centre_(centre) {
    std::vector<Shares> points = neighboursOf(centre, step);
    points.push_back(centre);
    const std::vector<Candidate> runs = objective.evaluate(points, Objective::Detail::Residuals);
    const auto orCentre = [&](std::size_t i) -> const Candidate& {
        return runs[i].error < infinity ? runs[i] : runs.back();
    };
    std::vector<std::vector<double>> slopes;
    slopes.reserve(centre.size());
    for (std::size_t i = 0; i < centre.size(); ++i)
        slopes.push_back(slopeBetween(orCentre(2 * i), orCentre(2 * i + 1), i));
    for (const std::vector<double>& slope : slopes) {
        gradient_.push_back(sumOfProducts(slope, runs.back().residuals));
        std::vector<double>& row = normal_.emplace_back();
        for (const std::vector<double>& other : slopes)
            row.push_back(sumOfProducts(slope, other));
    }
}

Shares LinearModel::stepped(double damping) const {
    double steepest = 0;
    for (std::size_t i = 0; i < centre_.size(); ++i)
        steepest = max(steepest, normal_[i][i]);
    std::vector<std::size_t> movable;
    for (std::size_t i = 0; i < centre_.size(); ++i) {
        const bool pressed = gradient_[i] > 0 ? centre_[i] == 0 : centre_[i] == 1;
        if (!pressed && normal_[i][i] > 1e-14 * steepest) // a slope below that is rounding
            movable.push_back(i);
    }
    Shares end = solve(movable, gradient_, max(damping, leastDamping));
    for (std::size_t i = 0; i < end.size(); ++i)
        end[i] = std::isfinite(end[i]) ? std::clamp(centre_[i] - end[i], 0.0, 1.0) : centre_[i];
    return end;
}

std::vector<std::size_t> LinearModel::standInsFor(std::size_t share,
                                                  std::span<const std::size_t> others) const {
    std::vector<std::size_t> standIns;
    for (const std::size_t other : others)
        if (other != share && normal_[other][other] > 0)
            standIns.push_back(other);
    const std::vector<double> amounts = solve(standIns, normal_[share], leastDamping);
    // Both are squares of lengths: what is left is under 1% of the effect, and a part is over 5% of it.
    const double effect = normal_[share][share];
    if (effect - sumOfProducts(amounts, normal_[share]) >= square(0.01) * effect)
        return {};
    std::erase_if(standIns,
                  [&](std::size_t i) { return square(amounts[i]) * normal_[i][i] < square(0.05) * effect; });
    return standIns;
}

// The matrix is positive definite, so Gauss-Jordan elimination needs no pivoting.
std::vector<double> LinearModel::solve(std::span<const std::size_t> chosen, std::vector<double> right,
                                       double damping) const {
    std::vector<std::vector<double>> matrix = normal_;
    for (const std::size_t i : chosen)
        matrix[i][i] *= 1 + damping;
    for (const std::size_t pivot : chosen) {
        for (const std::size_t row : chosen) {
            if (row == pivot)
                continue;
            const double factor = matrix[row][pivot] / matrix[pivot][pivot];
            for (const std::size_t column : chosen)
                matrix[row][column] -= factor * matrix[pivot][column];
            right[row] -= factor * right[pivot];
        }
    }
    std::vector<double> solution(right.size());
    for (const std::size_t i : chosen)
        solution[i] = right[i] / matrix[i][i];
    return solution;
}

} // namespace ferretsim
