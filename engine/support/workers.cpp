#include "support/workers.hpp"

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>

namespace ferretsim {

struct Workers::Pool {
    tbb::task_arena arena;

    explicit Pool(int threads) : arena(std::min(threads, tbb::info::default_concurrency())) {}
};

Workers::Workers(int threads) : threads_(threads) {}

Workers::~Workers() = default;

void Workers::standBy(const std::function<void()>& task) {
    if (threads_ == 1 || shared_)
        return task();
    if (!pool_)
        pool_ = std::make_unique<Pool>(threads_);
    shared_ = true;
    const std::unique_ptr<bool, void (*)(bool*)> reset(&shared_, [](bool* flag) { *flag = false; });
    pool_->arena.execute(task);
}

int Workers::slot() const {
    return shared_ ? tbb::this_task_arena::current_thread_index() : 0;
}

void Workers::share(Index count, Index grain, bool even, const void* task, Caller caller) {
    const tbb::blocked_range<Index> whole(0, count, grain);
    const auto body = [&](const tbb::blocked_range<Index>& range) {
        caller(task, range.begin(), range.end());
    };
    const auto loop = [&] {
        if (even)
            tbb::parallel_for(whole, body, tbb::static_partitioner());
        else
            tbb::parallel_for(whole, body, tbb::simple_partitioner());
    };
    standBy(std::cref(loop));
}

} // namespace ferretsim
