#pragma once

#include "dynamics/vector_target.hpp"
#include "model/model.hpp"
#include "state/state.hpp"

#include <array>
#include <memory>
#include <stdexcept>
#include <string_view>
#include <vector>

namespace ferretsim {

/// How a run uses the machine. None of it changes a result.
struct Execution {
    int threads = 1;
    VectorTarget target = bestVectorTarget();
};

/// A body's state stopped being finite. The message names the body and the time.
class NonFiniteState : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Wall time spent in one stage of the step, over the whole run.
struct StageTime {
    std::string_view name;
    double seconds = 0;
};

/// Two colliders that touch or overlap.
struct Touch {
    Index colliderA = 0;
    Index colliderB = 0;
    Vec3 point;               ///< the centre of the touching points
    Vec3 normal;              ///< from b to a
    double depth = 0;         ///< m
    double normalForce = 0;   ///< N; forces are 0 before the first step
    double frictionForce = 0; ///< N
    double friction = 0;      ///< the coefficient in force
    bool sliding = false;
};

/// One run of a model, which must outlive it.
class Simulation {
public:
    explicit Simulation(const Model& model, const Execution& execution = {});
    Simulation(Simulation&&) noexcept;
    Simulation& operator=(Simulation&&) noexcept;
    ~Simulation();

    /// Advances to the end of the next step. Throws NonFiniteState.
    void step();

    /// The state at a time before the end of the next step, by a short step on a copy. The run itself is
    /// left as it is. Throws NonFiniteState.
    [[nodiscard]] State stateAt(double time);

    [[nodiscard]] const State& state() const;
    [[nodiscard]] std::vector<StageTime> stageTimes() const;

private:
    struct Run;
    std::unique_ptr<Run> run_;
};

/// Every touching pair in a state, in canonical order.
std::vector<Touch> touchesIn(const Model& model, const State& state);

} // namespace ferretsim
