#include "study/fit/search.hpp"

#include "study/fit/linear_model.hpp"
#include "support/digest.hpp"

#include <algorithm>
#include <numeric>

namespace ferretsim {
namespace {

constexpr std::size_t localStarts = 3;
constexpr int mostDescents = 40;
constexpr int compassRounds = 12;

/// The standard library's distributions differ from one implementation to the next.
class Dice {
public:
    /// From 0 up to 1.
    double share() { return static_cast<double>(scrambled(thrown_++) >> 11) * 0x1p-53; }
    std::size_t below(std::size_t count) { return scrambled(thrown_++) % count; }

private:
    std::uint64_t thrown_ = 0;
};

double separation(const Shares& a, const Shares& b) {
    double most = 0;
    for (std::size_t i = 0; i < a.size(); ++i)
        most = max(most, abs(a[i] - b[i]));
    return most;
}

class Search {
public:
    Search(Objective& objective, const SearchPlan& plan) : objective_(objective), plan_(plan) {}

    Candidate run() {
        const std::vector<Candidate> scatter = ranked(scatteredPoints());
        if (scatter.front().error == infinity)
            return scatter.front();
        const auto fittest = std::span(scatter).first(plan_.population());
        std::vector<Candidate> population(fittest.begin(), fittest.end());
        for (std::size_t generation = 0; generation < plan_.generations(); ++generation)
            evolve(population);

        // The population may all have gone into one valley, so the best points elsewhere get a turn too.
        std::vector<Candidate> starts{population.front()};
        for (const Candidate& candidate : fittest) {
            const auto isFar = [&](const Candidate& start) {
                return separation(start.shares, candidate.shares) > 0.05;
            };
            if (starts.size() < localStarts && candidate.error < infinity &&
                std::ranges::all_of(starts, isFar))
                starts.push_back(candidate);
        }
        for (Candidate& start : starts)
            start = descend(start);
        rank(starts);
        return feelAround(starts.front());
    }

private:
    static void rank(std::vector<Candidate>& candidates) {
        std::ranges::stable_sort(candidates, {}, &Candidate::error);
    }

    std::vector<Candidate> ranked(const std::vector<Shares>& points) {
        std::vector<Candidate> candidates = objective_.evaluate(points, Objective::Detail::Error);
        rank(candidates);
        return candidates;
    }

    /// The guess, and then a Latin hypercube.
    std::vector<Shares> scatteredPoints() {
        const std::size_t count = plan_.scattered();
        std::vector<Shares> points(count + 1);
        std::vector<double> strata(count);
        std::iota(strata.begin(), strata.end(), 0.0);
        for (const std::optional<double>& guess : plan_.guess) {
            points.front().push_back(guess.value_or(0.5));
            for (std::size_t left = count; left > 0; --left) {
                std::swap(strata[dice_.below(left)], strata[left - 1]);
                points[left].push_back((strata[left - 1] + dice_.share()) / static_cast<double>(count));
            }
        }
        return points;
    }

    /// One generation of a ranked population.
    void evolve(std::vector<Candidate>& population) {
        std::vector<Shares> points(population.size());
        for (std::size_t i = 0; i < points.size(); ++i)
            points[i] = offspring(population[i].shares, population);
        std::vector<Candidate> children = objective_.evaluate(points, Objective::Detail::Error);
        for (std::size_t i = 0; i < children.size(); ++i)
            if (children[i].error < population[i].error)
                population[i] = std::move(children[i]);
        rank(population);
    }

    /// Moves towards one of the best quarter, and by the difference between two others.
    Shares offspring(const Shares& parent, const std::vector<Candidate>& population) {
        const std::size_t count = population.size();
        const Shares& leader = population[dice_.below(count / 4)].shares;
        const std::size_t first = dice_.below(count);
        const Shares& a = population[first].shares;
        const Shares& b = population[(first + 1 + dice_.below(count - 1)) % count].shares;
        const double stride = 0.4 + 0.5 * dice_.share();
        const std::size_t certain = dice_.below(parent.size());
        Shares child = parent;
        for (std::size_t i = 0; i < child.size(); ++i) {
            if (i != certain && dice_.share() < 0.1)
                continue;
            const double moved = parent[i] + stride * ((leader[i] - parent[i]) + (a[i] - b[i]));
            const double bounded = std::clamp(moved, 0.0, 1.0);
            child[i] = moved == bounded ? moved : (parent[i] + bounded) / 2;
        }
        return child;
    }

    /// Slopes are taken over about the length of the last move, and over less after a step that gains little.
    Candidate descend(Candidate best) {
        double width = 0.02;
        for (int round = 0, stalls = 0; round < mostDescents && stalls < 3; ++round) {
            const LinearModel model(objective_, best.shares, width);
            const Candidate next =
                ranked({model.stepped(0), model.stepped(1e-3), model.stepped(0.1), model.stepped(3)}).front();
            const bool gained = next.error < 0.999 * best.error;
            stalls = gained ? 0 : stalls + 1;
            width = std::clamp(gained ? separation(next.shares, best.shares) / 2 : width / 8, 1e-8, 0.02);
            if (next.error < best.error)
                best = next;
        }
        return best;
    }

    /// Needs no slopes, so it gains where jumps in the error have misled them.
    Candidate feelAround(Candidate best) {
        double step = 0.01;
        for (int round = 0; round < compassRounds; ++round) {
            const Candidate next = ranked(neighboursOf(best.shares, step)).front();
            if (next.error < best.error)
                best = next;
            else
                step /= 3;
        }
        return best;
    }

    Objective& objective_;
    const SearchPlan& plan_;
    Dice dice_;
};

} // namespace

std::size_t SearchPlan::expectedPoints() const {
    constexpr std::size_t usualDescents = 6;
    const std::size_t neighbours = 2 * guess.size();
    return scattered() + population() * generations() + localStarts * usualDescents * (neighbours + 5) +
           compassRounds * neighbours;
}

Candidate searchForLeast(Objective& objective, const SearchPlan& plan) {
    return Search(objective, plan).run();
}

} // namespace ferretsim
