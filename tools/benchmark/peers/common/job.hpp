#pragma once

#include "common/level.hpp"

namespace peers {

/// A level and what the command line asks of it.
struct Job {
    Level level;
    int threads = 0, repeat = 0;
    int explicitSubsteps = 1; // --substeps, for engines that otherwise take one step at a time
    long steps = 0, stride = 1;
    bool finalOnly = false, stats = false;
    std::vector<int> recorded;

    double timeAt(long step) const { return step == steps ? level.seconds : double(step) / level.rate; }
    double stepLength(long step) const {
        return step == steps ? level.seconds - timeAt(step - 1) : 1 / level.rate;
    }
    bool sampled(long step) const { return step == steps || (!finalOnly && step % stride == 0); }
};

Job readJob(int argc, char** argv);

} // namespace peers
