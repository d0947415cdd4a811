// Pieces to build jointed levels from, and measures to judge them by.
#pragma once

#include "observe/measure.hpp"
#include "study/run.hpp"
#include "support/run.hpp"
#include "support/shapes.hpp"

namespace ferretsim::testing {

inline constexpr Vec3 alongZ{0, 0, 1};

/// It takes the name of `entity`. Without `other`, it is tied to the world.
inline Json joint(const char* kind, const std::string& entity, const std::string& other = "") {
    const Json keys = object({{"name", entity}, {"jointType", kind}, {"entityId", entity}});
    return other.empty() ? keys : keys.with("connectedEntityId", other);
}

inline Json motor(const Json& joint, double targetVelocity) {
    return joint.with("motorMode", "Velocity").with("targetVelocity", targetVelocity);
}

inline Json between(double low, double high) {
    return Json::list({low, high});
}

inline Json jointed(const Json& level, const std::vector<Json>& joints) {
    return level.with("joints", Json::list(joints));
}

inline Json withTimeline(const Json& level, const std::vector<Json>& entries) {
    return level.with("timeline", Json::list(entries));
}

inline Json setAt(double time, const std::string& path, const Json& value) {
    return object({{"time", time}, {"set", Json().with(path, value)}});
}

/// 10 kg, with an inertia of 1 kg·m² about every axis.
inline Json flywheel(const Vec3& position = zero) {
    return ball("wheel", 0.5, position).with("mass", 10);
}

struct Mechanism {
    std::vector<Json> bodies;
    std::vector<Json> joints;
};

/// Adds 1 kg links, STEM0 and on, that run from `start` by `step` along a world axis and are joined by Ball
/// joints. The first is free.
inline void addChain(Mechanism& mechanism, const std::string& stem, int count, const Vec3& start,
                     const Vec3& step) {
    const Vec3 size = abs(step) + (Vec3{1, 1, 1} - abs(normalized(step))) * 0.05;
    for (int i = 0; i < count; ++i) {
        mechanism.bodies.push_back(box(numbered(stem, i), size, start + step * (i + 0.5)).with("mass", 1));
        if (i > 0)
            mechanism.joints.push_back(
                joint("Ball", numbered(stem, i), numbered(stem, i - 1)).with("anchorSelf", step * -0.5));
    }
}

/// What --measure gives for each text, with infinity for no value.
inline std::vector<double> measuresOf(const Level& level, const std::vector<std::string>& texts) {
    const Model model = compile(level);
    std::vector<Measure> measures;
    measures.reserve(texts.size());
    std::vector<Observer*> observers;
    for (const std::string& text : texts) {
        measures.emplace_back(level, text).start(model.clock);
        observers.push_back(&measures.back());
    }
    ferretsim::Run(model).toEnd(observers);
    std::vector<double> values(texts.size());
    std::ranges::transform(measures, values.begin(),
                           [](const Measure& measure) { return measure.value().value_or(infinity); });
    return values;
}

inline std::vector<double> measuresOf(const Json& json, double seconds,
                                      const std::vector<std::string>& texts) {
    Diagnostics warnings;
    Level level = parseLevel(json.text(), "level.json", {}, warnings);
    level.time.seconds = seconds;
    return measuresOf(level, texts);
}

/// The farthest apart that the anchors of any built joint are, in metres.
inline double widestGap(const Model& model, const State& state) {
    const auto anchor = [&](Index body, const Pose& frame) {
        return body == noIndex ? frame.position : poseOf(state.bodies[body]) * frame.position;
    };
    double widest = 0;
    for (Index i = 0; i < countOf(model.joints); ++i)
        if (const JointState& held = state.joints[i]; held.built)
            widest = max(widest, length(anchor(model.joints[i].bodyA, held.frameA) -
                                        anchor(model.joints[i].bodyB, held.frameB)));
    return widest;
}

/// The position after `seconds` under x″ = acceleration(x, x′), by fine Runge–Kutta steps.
template <class Acceleration>
double integrated(const Acceleration& acceleration, double position, double velocity, double seconds) {
    constexpr int steps = 20'000;
    const double h = seconds / steps;
    const auto slopeAt = [&](const Vec3& s) { return Vec3{s.y, acceleration(s.x, s.y), 0}; };
    Vec3 s{position, velocity, 0};
    for (int step = 0; step < steps; ++step) {
        const Vec3 a = slopeAt(s);
        const Vec3 b = slopeAt(s + a * (h / 2));
        const Vec3 c = slopeAt(s + b * (h / 2));
        s += (a + (b + c) * 2.0 + slopeAt(s + c * h)) * (h / 6);
    }
    return s.x;
}

} // namespace ferretsim::testing
