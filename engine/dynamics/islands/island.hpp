#pragma once

#include "collision/reach.hpp"
#include "dynamics/vector_target.hpp"
#include "state/state.hpp"

#include <span>

namespace ferretsim {

/// Dynamic bodies that can affect each other during one interval, and no others. The interval is a step, or
/// for an island that needs finer ones, some part of it.
struct Island {
    const Model* model = nullptr;
    State* state = nullptr;
    double seconds = 0;                 ///< the interval's length
    std::span<const Index> bodies;      ///< in canonical order
    std::span<const Index> pairs;       ///< those that may touch, in State::pairs and in its order
    std::span<const Index> joints;      ///< those that are built, in canonical order
    std::span<const Index> places;      ///< for each dynamic body of the run, its place in its own island
    std::span<const Index> softPairs{}; ///< those in which a soft body may touch another body
    bool hasSoftBodies = false;
    VectorTarget vectorTarget = VectorTarget::Scalar; ///< for the kernels of its soft bodies

    double start = 0;               ///< s from the state's time to the interval
    int halvings = 0;               ///< how often the step was halved to give it
    std::span<const Reach> reach{}; ///< for each body of the run, where its contacts were looked for
    bool isResumed = false;         ///< it has stopped early in this step
    bool mayStop = true;            ///< early, if a body would go beyond that
};

/// From the start of the step to that of the interval. The timeline may have split the step in between.
FERRETSIM_INLINE double secondsIntoStep(const Island& island) {
    return island.state->time - island.state->stepStart + island.start;
}

/// What came of advancing an island.
struct Outcome {
    double seconds = 0; ///< how far it got. If that is short of the interval, the rest needs new contacts.
    Accuracy accuracy;
};

/// An island's parts lie far apart in memory, so it pays to ask for all of a small one before any is read.
void prefetchIsland(const Island& island);

PairCoefficients materialsOf(const Model& model, const Pair& pair);

inline bool areBothSoft(const Model& model, const Pair& pair) {
    return model.bodies[pair.bodyA].soft != noIndex && model.bodies[pair.bodyB].soft != noIndex;
}

bool hasContactThatGives(const Island& island);
bool hasGears(const Island& island);

/// kg
double massOf(const Island& island);

/// m; the least inner radius of a body's shapes, or infinity if it has none.
double sizeOf(const Model& model, Index body);

} // namespace ferretsim
