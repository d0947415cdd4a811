// The numbers that a program can set between steps. A knob is a path to one, looked up once.
#pragma once

#include "api/compiled_level.hpp"
#include "simulation/joint_placing.hpp"

#include <variant>

namespace ferretsim {

class Stepper;

struct Knob {
    struct OfParameter {
        Index place = 0; ///< in Level::parameters
    };

    struct OfJoints {
        std::vector<Index> joints;
        JointQuantity quantity = JointQuantity::Position;
    };

    struct OfFlag {
        std::vector<Change> off, on;
    };

    std::string path;
    std::variant<OfParameter, Setter, OfJoints, OfFlag> target;
};

/// Throws InputError.
Knob knobFor(const CompiledLevel& compiled, const std::string& path);

/// For a path to a list of numbers, one for each. Empty if they cannot be set one by one.
std::vector<Knob> knobsForList(const CompiledLevel& compiled, const std::string& path);

/// There is a value for each knob. Throws InputError unless the state can take them all.
void checkValues(std::span<const Knob* const> knobs, std::span<const double> values, const Model& model,
                 const State& state);

/// For values that have passed that check. Throws NonFiniteState.
void turnKnobs(std::span<const Knob* const> knobs, std::span<const double> values, const Model& model,
               State& state, Stepper& stepper);

/// As changesFor, but it also throws InputError if a control has the number, or the state cannot take it.
std::vector<Change> checkedChangesFor(const CompiledLevel& compiled, const State& state,
                                      const std::string& path, std::string_view json,
                                      std::vector<WindScope>& windScopes);

} // namespace ferretsim
