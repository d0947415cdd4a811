#pragma once

#include <chrono>

namespace ferretsim {

/// Adds up the wall time of the calls that it is handed.
class Stopwatch {
public:
    template <class Task>
    void time(const Task& task) {
        const auto start = std::chrono::steady_clock::now();
        task();
        total_ += std::chrono::steady_clock::now() - start;
    }

    [[nodiscard]] double seconds() const { return std::chrono::duration<double>(total_).count(); }

private:
    std::chrono::steady_clock::duration total_{};
};

} // namespace ferretsim
