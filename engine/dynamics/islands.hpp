#pragma once

#include "dynamics/vector_target.hpp"
#include "state/state.hpp"

#include <span>
#include <vector>

namespace ferretsim {

/// Dynamic bodies that can affect each other during one step, and no others. It says which run it is
/// from, so that islands of different runs can share a batch.
struct Island {
    const Model* model = nullptr;
    State* state = nullptr;
    double seconds = 0;                 ///< the step's length
    std::span<const Index> bodies;      ///< in canonical order
    std::span<const Index> pairs;       ///< those with a contact, in State::pairs and in its order
    std::span<const Index> joints;      ///< those that are built, in canonical order
    std::span<const Index> places;      ///< for each dynamic body of the run, its place in its own island
    std::span<const Index> softPairs{}; ///< those in which a soft body may touch a rigid one
    bool hasSoftBodies = false;

    VectorTarget vectorTarget = VectorTarget::Scalar; ///< for the kernels of its soft bodies
    bool looksSteady = false;                         ///< see steadiness.hpp
};

double massOf(const Island& island);

class IslandFinder {
public:
    /// Soft bodies in the islands will run that target's kernels.
    explicit IslandFinder(VectorTarget target) : target_(target) {}

    /// The islands that have a body awake; any others in them are woken. They last until the next call.
    std::span<const Island> find(const Model& model, State& state, double seconds);

private:
    /// A pair that has a contact.
    struct Touch {
        Index pair = 0, bodyA = 0, bodyB = 0;
    };

    void listTouches(const State& state);
    Index rootOf(Index body);
    void joinBodies(const Model& model, State& state);
    void join(const Model& model, State& state, Index dynamicBody, Index other);
    Index numberIslands(const Model& model, const State& state);

    VectorTarget target_;
    std::vector<Touch> touches_;
    std::vector<Index> parents_;
    std::vector<Index> islandOf_;
    std::vector<Index> places_;
    std::vector<Index> bodyEnds_;
    std::vector<Index> pairEnds_;
    std::vector<Index> jointEnds_;
    std::vector<Index> joints_;
    std::vector<Index> bodies_;
    std::vector<Index> pairs_;
    std::vector<Index> softPairs_;
    std::vector<Index> softPairEnds_;
    std::vector<Island> islands_;
};

} // namespace ferretsim
