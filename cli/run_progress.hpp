#pragma once

#include "interruption.hpp"
#include "progress_bar.hpp"
#include "study/run.hpp"

namespace ferretsim::cli {

/// False if it was interrupted.
inline bool runWithProgress(Run& run, std::span<Observer* const> observers, bool showProgress) {
    ProgressBar bar;
    return run.toEnd(observers, [&](double done) {
        if (showProgress)
            bar.update(done);
        return !interrupted();
    });
}

} // namespace ferretsim::cli
