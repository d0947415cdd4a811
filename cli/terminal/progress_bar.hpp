#pragma once

#include <chrono>
#include <cstddef>

namespace ferretsim::cli {

/// A line on standard error that shows only on a terminal, and only once the work has lasted a second.
/// It is wiped when this goes.
class ProgressBar {
public:
    ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

    /// `done` runs from 0 to 1.
    void update(double done);

private:
    using WallClock = std::chrono::steady_clock;

    bool onTerminal_;
    WallClock::time_point start_;
    WallClock::time_point nextDrawing_;
    std::size_t drawnWidth_ = 0;
};

} // namespace ferretsim::cli
