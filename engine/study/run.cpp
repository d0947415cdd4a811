#include "study/run.hpp"

#include "simulation/moment.hpp"

#include <algorithm>
#include <chrono>

namespace ferretsim {

bool Run::toEnd(std::span<Observer* const> observers, const Proceed& proceed) {
    const Moment end = momentAt(model_.clock.seconds, model_.clock.rate);
    const std::int64_t allSteps = end.steps + (end.betweenSteps ? 1 : 0);
    if (std::ranges::any_of(observers, &Observer::needsHistory))
        simulation_.keepHistory();
    while (true) {
        const Instant instant{model_, state(), simulation_, steps() == allSteps};
        for (Observer* observer : observers)
            observer->observe(instant);
        if (instant.last)
            return true;
        if (proceed && !proceed(static_cast<double>(steps()) / static_cast<double>(allSteps)))
            return false;

        const auto start = std::chrono::steady_clock::now();
        if (steps() < end.steps)
            simulation_.step();
        else
            shortStep_ = simulation_.stateAt(end.time);
        stepSeconds_ += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }
}

} // namespace ferretsim
