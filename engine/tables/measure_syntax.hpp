// The syntax of measures, such as max(bodies.ball.y) or when(bodies.puck.vx < 1).
#pragma once

#include "tables/path.hpp"

#include <optional>

namespace ferretsim {

/// First is never written: it is what None means for events.
enum class Reduction : std::uint8_t { None, First, Max, Min, Mean, When };

struct Condition {
    bool above = true; ///< > or >=, rather than < or <=
    bool orEqual = false;
    double threshold = 0;

    [[nodiscard]] bool holds(double value) const {
        return value == threshold ? orEqual : above ? value > threshold : value < threshold;
    }
};

struct MeasureSyntax {
    Reduction reduction = Reduction::None;
    Path path;
    std::optional<double> time; ///< s; never with When
    Condition condition;        ///< only with When
};

/// Throws InputError, whose message does not repeat the text.
MeasureSyntax parseMeasure(std::string_view text);

} // namespace ferretsim
