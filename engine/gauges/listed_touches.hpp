#pragma once

#include "simulation/simulation.hpp"

namespace ferretsim {

/// A touch with the ranks (places in Model::listedBodies) of its two bodies.
struct ListedTouch {
    Touch touch;
    Index rankA = 0;
    Index rankB = 0;
    const ContactRecord* record = nullptr; ///< if they have pushed in the latest step, and the run keeps that

    /// The same touch, seen from b.
    [[nodiscard]] ListedTouch swapped() const;
};

/// Every pair that touches or has such a record, in the level's order of a and then b. a is dynamic; of two
/// dynamic bodies it is the one listed first.
std::vector<ListedTouch> listedTouches(const Model& model, const State& state);

} // namespace ferretsim
