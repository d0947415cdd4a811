#pragma once

#include "common/job.hpp"

namespace peers {

struct State {
    Pose pose;
    Vec3 velocity, angularVelocity;
};

/// One row of the `bodies` table, on standard output.
void writeRow(double time, const std::string& name, const State& s);

/// One line of JSON, on standard error.
void writeStats(const Job& job, int threads, double stepSeconds);

} // namespace peers
