#pragma once

#include "support/index.hpp"

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <memory>

namespace ferretsim {

/// The threads of one run. They are started by the first loop that is long enough to share, so a small
/// level never pays for them.
///
/// A step of a large pile is some hundred loops of a few microseconds, each on the data of the last, so
/// the threads spin between loops and keep their shares. General task libraries were slower at that, and
/// loading one took longer than all of a short run.
class Workers {
public:
    explicit Workers(int threads);
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers();

    [[nodiscard]] Index threads() const { return threads_; }

    /// Calls task(0), …, task(shares - 1) side by side, for at most threads() shares.
    template <class Task>
    void forShares(Index shares, const Task& task) {
        if (shares <= 1)
            task(Index{0});
        else
            run(shares, &task,
                [](const void* erased, Index share) { (*static_cast<const Task*>(erased))(share); });
    }

    /// How many threads have at least `grain` items to work on.
    [[nodiscard]] Index sharesFor(Index count, Index grain) const {
        return std::clamp<Index>(count / grain, 1, threads_);
    }

    /// Where a share of the items begins. The next share's beginning is its end.
    static Index startOfShare(Index count, Index share, Index shares) {
        return static_cast<Index>(std::uint64_t{count} * share / shares);
    }

    /// Calls task(begin, end) for one range of [0, count) on each thread.
    template <class Task>
    void forEvenRanges(Index count, Index grain, const Task& task) {
        const Index shares = sharesFor(count, grain);
        forShares(shares, [&](Index share) {
            task(startOfShare(count, share, shares), startOfShare(count, share + 1, shares));
        });
    }

    /// For items of unequal cost: calls task(share, begin, end) for ranges of `grain` items, which the
    /// threads take as they come free. No two calls at a time have the same share.
    template <class Task>
    void forUnevenRanges(Index count, Index grain, const Task& task) {
        const Index shares = sharesFor(count, grain);
        if (shares == 1)
            return task(Index{0}, Index{0}, count);
        std::atomic<Index> next = 0;
        forShares(shares, [&](Index share) {
            for (Index begin = next.fetch_add(grain); begin < count; begin = next.fetch_add(grain))
                task(share, begin, std::min(begin + grain, count));
        });
    }

private:
    class Pool;
    using Caller = void (*)(const void* task, Index share);

    void run(Index shares, const void* task, Caller caller);

    Index threads_;
    std::unique_ptr<Pool> pool_;
};

} // namespace ferretsim
