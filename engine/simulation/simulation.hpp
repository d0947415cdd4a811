#pragma once

#include "dynamics/vector_target.hpp"
#include "model/model.hpp"
#include "simulation/controller.hpp"
#include "simulation/touches.hpp"

#include <array>
#include <memory>
#include <stdexcept>
#include <string_view>
#include <vector>

namespace ferretsim {

inline constexpr int mostThreads = 1024;

/// How a run uses the machine. None of it changes a result.
struct Execution {
    int threads = 1;
    VectorTarget target = bestVectorTarget();
    bool timesStages = true;
};

/// A body's state stopped being finite, or a control gave a value that its key cannot take. The message names
/// that and the time.
class NonFiniteState : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Wall time spent in one stage of the step, over the whole run.
struct StageTime {
    std::string_view name;
    double seconds = 0;
};

/// One run of a model, which must outlive it. Every state that it shows includes the changes due at its time.
class Simulation {
public:
    /// A model with controls or triggers cannot be stepped without `makeController`; see
    /// control/controller.hpp. Throws what that throws, as restart() does.
    explicit Simulation(const Model& model, const Execution& execution = {},
                        MakeController makeController = nullptr);
    Simulation(Simulation&&) noexcept;
    Simulation& operator=(Simulation&&) noexcept;
    ~Simulation();

    /// Goes back to time 0 of the model, which may have been compiled anew, keeping its storage.
    void restart();

    /// From now on the state's history has the events of the latest step, and at first those of time 0. To be
    /// called before the first step.
    void keepHistory();

    /// Likewise, from now on its `loads` are those of the latest step.
    void keepLoads();

    /// Advances to the end of the next step, or to where the level stops the run, after which it does
    /// nothing. Throws NonFiniteState.
    void step();

    /// Between steps, sets a number as a control would. The setter is from setterFor. Throws InputError if
    /// the key cannot take the value. If that is because limits have crossed, they must be mended before the
    /// next step.
    void set(const Setter& setter, double value);

    /// Leaves out as many as it cheaply can of the steps before step number `wanted`, which changes no bit of
    /// that one. Only a step may follow.
    void skipToward(std::int64_t wanted);

    /// The state at a time before the end of the next step, by a short step on a copy. The run itself is
    /// left as it is. If the level stops it before then, the copy is `stopped` at that earlier time. Throws
    /// NonFiniteState.
    [[nodiscard]] State stateAt(double time);

    [[nodiscard]] const State& state() const;
    [[nodiscard]] std::vector<StageTime> stageTimes() const;

private:
    struct Run;
    std::unique_ptr<Run> run_;
};

} // namespace ferretsim
