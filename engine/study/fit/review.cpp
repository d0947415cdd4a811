#include "study/fit/review.hpp"

#include "study/fit/linear_model.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace ferretsim {
namespace {

/// Of the range: how far a value is moved to see if it matters, and how near to a bound is on it.
constexpr double probeStep = 0.1;
constexpr double boundMargin = 1e-4;

/// In metres or tolerances. Differences below this are rounding.
constexpr double negligibleError = 1e-9;

double differenceBetween(const Candidate& a, const Candidate& b) {
    if (a.error == infinity || b.error == infinity)
        return infinity;
    double sum = 0;
    for (std::size_t i = 0; i < a.residuals.size(); ++i)
        sum += square(a.residuals[i] - b.residuals[i]);
    return sqrt(sum);
}

/// For each share, whether it can move some way, up or down, without a change that stands out.
std::vector<bool> flatShares(Objective& objective, const Shares& centre) {
    std::vector<Shares> points = neighboursOf(centre, probeStep);
    points.push_back(centre);
    const std::vector<Candidate> runs = objective.evaluate(points, Objective::Detail::Residuals);
    // If what is left is noise, a change of one residual's size is one standard error. With few residuals
    // it is more likely a target out of reach.
    const Candidate& best = runs.back();
    const double noise = best.error * min(1 / sqrt(static_cast<double>(best.residuals.size())), 0.02);
    std::vector<bool> flat(centre.size());
    for (std::size_t i = 0; i < 2 * centre.size(); ++i) {
        const double moved = abs(runs[i].shares[i / 2] - centre[i / 2]) / probeStep;
        if (moved > 0.5 && differenceBetween(runs[i], best) <= moved * max(noise, negligibleError))
            flat[i / 2] = true;
    }
    return flat;
}

} // namespace

Candidate reviewFit(Objective& objective, std::span<const FreeValue> free, Candidate best,
                    Diagnostics& diagnostics) {
    const auto warn = [&](const FreeValue& value, const std::string& message) {
        diagnostics.add({Severity::Warning, {}, {}, {}, value.path + " " + message});
    };
    const std::vector<bool> flat = flatShares(objective, best.shares);
    std::vector<std::size_t> telling;
    for (std::size_t i = 0; i < free.size(); ++i) {
        if (!flat[i]) {
            telling.push_back(i);
            continue;
        }
        warn(free[i], "is not determined by the data: a tenth of its range makes next to no difference");
        if (const std::optional<double> guess = free[i].guess) {
            Shares shares = best.shares;
            shares[i] = free[i].shareOf(*guess);
            Candidate restored = objective.evaluate({shares}, Objective::Detail::Error).front();
            if (restored.error <= best.error + negligibleError)
                best = std::move(restored);
        }
    }

    const LinearModel model(objective, best.shares, 1e-3);
    for (const std::size_t i : telling) {
        std::string partners;
        for (const std::size_t other : model.standInsFor(i, telling))
            partners += (partners.empty() ? "" : " and ") + free[other].path;
        if (!partners.empty())
            warn(free[i], "is not determined by the data: it trades off against " + partners);
        if (const bool low = best.shares[i] < boundMargin; low || best.shares[i] > 1 - boundMargin)
            warn(free[i], fmt::format("ended on its {} bound, {}; the best value may lie beyond",
                                      low ? "lower" : "upper", low ? free[i].low : free[i].high));
    }
    return best;
}

} // namespace ferretsim
