#pragma once

#include "gauges/listed_touches.hpp"

#include <optional>

namespace ferretsim {

/// A state to read tables from. It keeps what is costly to work out, so that many readers pay for that once.
class Snapshot {
public:
    Snapshot(const Model& ofModel, const State& inState) : model(ofModel), state(inState) {}

    [[nodiscard]] const std::vector<ListedTouch>& touches() const {
        if (!touches_)
            touches_ = listedTouches(model, state);
        return *touches_;
    }

    /// 1/s; what turns an impulse of the latest step into a mean force. It is 0 before the first step.
    [[nodiscard]] double perStep() const { return inverseOrZero(state.time - state.stepStart); }

    const Model& model;
    const State& state;

private:
    mutable std::optional<std::vector<ListedTouch>> touches_;
};

} // namespace ferretsim
