#pragma once

#include "control/controller.hpp"
#include "simulation/simulation.hpp"
#include "support/model.hpp"
#include "support/near.hpp"

#include <algorithm>

namespace ferretsim::testing {

/// A body at one time: the pose of the level's frame of it, and the velocities of its centre of mass.
struct Sample {
    double time = 0;
    Vec3 position;
    Quat rotation;
    Vec3 velocity;
    Vec3 spin;
};

/// A level run to its end, with every step remembered.
class Run {
public:
    Run(const Json& level, double seconds, const Execution& execution = {})
        : Run(modelOf(level), seconds, execution) {}

    Run(Model model, double seconds, const Execution& execution = {}) : model_(std::move(model)) {
        Simulation simulation(model_, execution, makeController);
        remember(simulation.state());
        const double steps = seconds * model_.clock.rate;
        for (int step = 1; step <= steps + 1e-6 && !simulation.state().stopped; ++step) {
            simulation.step();
            remember(simulation.state());
        }
        if (!simulation.state().stopped && steps - static_cast<double>(simulation.state().steps) > 1e-6)
            remember(simulation.stateAt(seconds));
    }

    [[nodiscard]] const Model& model() const { return model_; }

    /// From time 0 to the end.
    [[nodiscard]] std::vector<Sample> of(const std::string& name) const {
        const Index body = bodyNamed(model_, name);
        std::vector<Sample> samples(frames_.size());
        std::ranges::transform(frames_, samples.begin(),
                               [&](const Frame& frame) { return sample(frame, body); });
        return samples;
    }

    /// At the end of the step nearest to `time`.
    [[nodiscard]] Sample at(const std::string& name, double time) const {
        return sample(frameAt(time), bodyNamed(model_, name));
    }

    [[nodiscard]] Sample last(const std::string& name) const {
        return sample(frames_.back(), bodyNamed(model_, name));
    }

    /// The largest value that `measure` takes over a body's samples.
    template <class Measure>
    [[nodiscard]] double most(const std::string& name, const Measure& measure) const {
        double found = -infinity;
        for (const Sample& each : of(name))
            found = max(found, measure(each));
        return found;
    }

    /// Sums over the dynamic bodies.
    struct Totals {
        double energy = 0; ///< kinetic and potential
        Vec3 momentum;
        Vec3 angularMomentum; ///< about the origin
    };

    [[nodiscard]] Totals totalsAt(double time) const {
        Totals totals;
        for (Index i = 0; i < model_.dynamicCount; ++i) {
            const Body& body = model_.bodies[i];
            const BodyState& state = frameAt(time).bodies[i];
            const Vec3 momentum = state.velocity * body.mass;
            const Vec3 own = fromPrincipal(axesOf(state.rotation), body.inertia) * state.angularVelocity;
            totals.energy +=
                (dot(momentum, state.velocity) + dot(own, state.angularVelocity)) / 2 -
                body.mass * body.gravityScale * dot(model_.initialSettings.gravity, state.position);
            totals.momentum += momentum;
            totals.angularMomentum += own + cross(state.position, momentum);
        }
        return totals;
    }

private:
    struct Frame {
        double time = 0;
        std::vector<BodyState> bodies;
    };

    void remember(const State& state) { frames_.push_back({state.time, state.bodies}); }

    [[nodiscard]] const Frame& frameAt(double time) const {
        return frames_.at(static_cast<std::size_t>(std::lround(time * model_.clock.rate)));
    }

    [[nodiscard]] Sample sample(const Frame& frame, Index body) const {
        const BodyState& state = frame.bodies[body];
        const Pose pose = poseOf(state) * model_.bodies[body].frame;
        return {frame.time, pose.position, pose.rotation, state.velocity, state.angularVelocity};
    }

    Model model_;
    std::vector<Frame> frames_;
};

/// A position as it is seen from above.
inline Vec3 onGround(const Vec3& position) {
    return {position.x, 0, position.z};
}

} // namespace ferretsim::testing
