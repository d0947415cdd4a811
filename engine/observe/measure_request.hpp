// Which measures are wanted, and what they are called.
#pragma once

#include "support/diagnostics.hpp"

#include <span>

namespace ferretsim {

struct Level;

struct MeasureRequest {
    std::string text;
    std::string name{};  ///< if it has one, by which the other requests can use it
    Diagnostic origin{}; ///< the place that messages blame

    /// Of its column or dataset.
    [[nodiscard]] const std::string& heading() const { return name.empty() ? text : name; }

    [[nodiscard]] InputError error(const std::string& message) const;
};

/// From the values of --measure, each EXPRESSION or NAME=EXPRESSION.
std::vector<MeasureRequest> measuresFromFlags(std::span<const std::string> flags);

std::vector<MeasureRequest> measuresOfLevel(const Level& level);

} // namespace ferretsim
