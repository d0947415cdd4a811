#include "study/run.hpp"

#include <algorithm>

namespace ferretsim {

bool Run::toEnd(std::span<Observer* const> observers, const Proceed& proceed) {
    observers_ = observers;
    end_ = momentAt(model_.clock.seconds, model_.clock.rate);
    if (std::ranges::any_of(observers, &Observer::needsHistory))
        simulation_.keepHistory();
    if (std::ranges::any_of(observers, &Observer::needsLoads))
        simulation_.keepLoads();
    while (show()) {
        if (proceed && !proceed(static_cast<double>(steps()) / static_cast<double>(end_.allSteps())))
            return false;
        stepTime_.time([&] {
            skipUnwatched();
            if (steps() < end_.steps)
                simulation_.step();
            else
                shortStep_ = simulation_.stateAt(end_.time);
        });
    }
    return true;
}

std::int64_t Run::steps() const {
    const State& now = simulation_.state();
    const bool stoppedInStep = now.stopped && now.time > static_cast<double>(now.steps) / model_.clock.rate;
    return now.steps + (shortStep_ || stoppedInStep ? 1 : 0);
}

void Run::restart() {
    simulation_.restart();
    shortStep_.reset();
}

bool Run::show() {
    const Instant instant{{model_, state()}, simulation_, state().stopped || steps() == end_.allSteps()};
    for (Observer* observer : observers_)
        observer->observe(instant);
    return !instant.last;
}

void Run::skipUnwatched() {
    const State& now = simulation_.state();
    if (!now.atRest && now.closedForms.empty())
        return;
    std::int64_t wanted = end_.steps;
    for (const Observer* observer : observers_)
        wanted = std::min(wanted, observer->nextWanted(now.steps));
    simulation_.skipToward(wanted);
}

} // namespace ferretsim
