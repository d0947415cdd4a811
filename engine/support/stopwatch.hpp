#pragma once

#include <chrono>

namespace ferretsim {

/// Adds up the wall time of the calls that it is handed.
class Stopwatch {
public:
    /// Reading the clock is much of a tiny level's step, so a stopwatch can be left idle.
    explicit Stopwatch(bool running = true) : running_(running) {}

    template <class Task>
    void time(const Task& task) {
        using std::chrono::steady_clock;
        const steady_clock::time_point start = running_ ? steady_clock::now() : steady_clock::time_point();
        task();
        if (running_)
            total_ += steady_clock::now() - start;
    }

    [[nodiscard]] double seconds() const { return std::chrono::duration<double>(total_).count(); }

private:
    bool running_;
    std::chrono::steady_clock::duration total_{};
};

} // namespace ferretsim
