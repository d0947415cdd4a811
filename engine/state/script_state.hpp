// What a level's controls and triggers remember from step to step.
#pragma once

#include "math/vector.hpp"
#include "support/index.hpp"

#include <vector>

namespace ferretsim {

struct ControlState {
    double value = 0;    ///< its latest: at the state's time, or the one that it has had through this step
    double previous = 0; ///< the one that was held through the step before
};

/// Of an integral(x).
struct IntegralState {
    double sum = 0;       ///< up to the start of the step
    double integrand = 0; ///< x then
};

/// Of the events that one path stands for.
struct EventTally {
    double count = 0;  ///< so far
    double noted = 0;  ///< how many of those in the state's history have been counted
    double recent = 0; ///< in the latest step
    double later = 0;  ///< after the triggers had looked, so that they belong to the next
};

struct TriggerState {
    Index firings = 0;
    bool holds = false; ///< at the end of the latest step
};

/// A trigger that has fired, and has yet to act.
struct DueTrigger {
    double time = 0;   ///< s
    Index trigger = 0; ///< in Script::triggers
};

struct ScriptState {
    std::vector<double> parameters; ///< the present value of each of Level::parameters
    std::vector<ControlState> controls;
    std::vector<IntegralState> integrals;
    std::vector<EventTally> events;
    std::vector<TriggerState> triggers;
    std::vector<DueTrigger> due; ///< by time, and then as they fired
};

/// Of a kinematic body that a control drives, in world axes: m/s² at its centre of mass, and rad/s².
struct DrivenAcceleration {
    Vec3 linear;
    Vec3 angular;

    bool operator==(const DrivenAcceleration&) const = default;
};

} // namespace ferretsim
