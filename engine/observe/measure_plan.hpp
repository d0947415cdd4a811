// From the text of measures to what has to be read during a run.
#pragma once

#include "observe/measure_request.hpp"
#include "observe/watch.hpp"

namespace ferretsim {

/// Each measure is a node that is evaluated when the run ends. What it needs of earlier times is held for it
/// by watches. A named measure is there once, however often it is used.
struct MeasurePlan {
    GaugeGraph graph;
    std::vector<Index> roots;        ///< for each request
    std::vector<Watch> watches;      ///< each comes after those that it uses
    std::vector<std::size_t> owners; ///< for each watch, the first request that needs it

    // What it has taken from the level, by name.
    std::map<std::string, double> parameters;
    std::map<std::string, std::shared_ptr<const Curve>> curves;

    /// Whether this level has the same of those.
    [[nodiscard]] bool suits(const Level& level) const;
};

/// A request's name hides the level's measure of that name. Adds an error for each request that has a
/// mistake, and the plan is then of no use.
MeasurePlan planMeasures(const Level& level, std::span<const MeasureRequest> requests,
                         Diagnostics& diagnostics);

} // namespace ferretsim
