#pragma once

#include "dynamics/islands/island.hpp"

namespace ferretsim {

/// Takes the bodies in State::closedForms through a part of a step: see dynamics/advance/closed_form.hpp.
///
/// Whether a body has a closed form follows from itself and its neighbours. Whether contacts and islands are
/// looked for meanwhile follows from the whole level, and so must change no bit. That is why a body that has
/// had one keeps nothing of what the contact finder remembered of it, and has closedFormBounds meanwhile.
class ClosedFormSteps {
public:
    /// Works out where each would get to. Returns true if nothing else moves and they can meet nothing, so
    /// that the part needs no contacts or islands.
    bool begin(const Model& model, State& state, double endTime);

    /// Ends the closed forms of bodies that have company, and returns the islands that are left for the
    /// drivers.
    std::span<const Island> leaveOut(const Model& model, State& state, std::span<const Island> islands);

    /// Moves the bodies that still have one through the `seconds` up to the state's time, and may put them to
    /// sleep.
    void advance(const Model& model, State& state, double seconds);

    /// Goes to `endTime` at once if all the steps on the way would be in closed form. If not, it changes
    /// nothing.
    bool leap(const Model& model, State& state, double endTime);

private:
    std::vector<BodyState> next_; ///< for each closed form
    std::vector<Island> driven_;
};

/// For an island that a driver has just advanced to that time.
void findClosedForm(const Island& island, double time);

} // namespace ferretsim
