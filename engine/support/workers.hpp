#pragma once

#include "support/index.hpp"

#include <functional>
#include <memory>

namespace ferretsim {

/// The threads of one run. They are started by the first loop that is long enough to share, so a small
/// level never pays for them.
class Workers {
public:
    explicit Workers(int threads);
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers();

    /// Calls task(begin, end) for ranges that together cover [0, count). Each thread gets one range of
    /// at least `grain` items, the same from call to call, so that their data stays in its cache.
    template <class Task>
    void forEvenRanges(Index count, Index grain, const Task& task) {
        if (threads_ == 1 || count < 2 * grain)
            task(Index{0}, count);
        else
            share(count, grain, true, &task, &call<Task>);
    }

    /// The same for items of unequal cost: threads take ranges of about `grain` items as they come free.
    template <class Task>
    void forUnevenRanges(Index count, Index grain, const Task& task) {
        if (threads_ == 1 || count < 2 * grain)
            task(Index{0}, count);
        else
            share(count, grain, false, &task, &call<Task>);
    }

    /// Calls `task`, keeping the threads at hand between the many short loops that it runs.
    void standBy(const std::function<void()>& task);

    [[nodiscard]] int threads() const { return threads_; }

    /// Inside a task: a number under threads() that no other running task has.
    [[nodiscard]] int slot() const;

private:
    struct Pool;

    // Tasks are passed as a plain pointer and a function, so that the kernels' files instantiate no
    // std::function code of their own; see dynamics/targets/target.cpp.
    using Caller = void (*)(const void* task, Index begin, Index end);

    template <class Task>
    static void call(const void* task, Index begin, Index end) {
        (*static_cast<const Task*>(task))(begin, end);
    }

    void share(Index count, Index grain, bool even, const void* task, Caller caller);

    int threads_;
    bool shared_ = false; ///< whether tasks are running in the pool
    std::unique_ptr<Pool> pool_;
};

} // namespace ferretsim
