#include "support/workers.hpp"

#include "support/start_thread.hpp"

#include <cstdint>
#include <exception>
#include <thread>
#include <utility>
#include <vector>

namespace ferretsim {
namespace {

/// Waits busily for about a millisecond at most, and says whether the condition came true.
template <class Condition>
bool spinUntil(const Condition& condition) {
    constexpr int spins = 4000;
    constexpr int yields = 1000;
    for (int i = 0; i < spins + yields; ++i) {
        if (condition())
            return true;
        if (i >= spins)
            std::this_thread::yield();
    }
    return false;
}

} // namespace

/// Each share is offered to a thread of its own. The caller takes share 0, and then any share that its
/// thread has not begun, so a thread that is asleep or has lost its core holds nobody up.
class Workers::Pool {
public:
    explicit Pool(Index threads) : desks_(threads) {
        threads_.reserve(threads);
        try {
            for (Index share = 1; share < threads; ++share)
                threads_.push_back(startThread(threads, [this, share] { serve(share); }));
        } catch (...) {
            close(); // or joining those that did start would never end
            throw;
        }
    }

    Pool(const Pool&) = delete;
    Pool& operator=(const Pool&) = delete;

    ~Pool() { close(); }

    void run(Index shares, const void* task, Caller caller) {
        for (Index share = 0; share < shares; ++share) {
            desks_[share].task = task;
            desks_[share].caller = caller;
            if (share > 0)
                desks_[share].post(Status::Offered);
        }
        work(0);
        for (Index share = 1; share < shares; ++share) {
            tryToWork(share);
            while (!spinUntil(
                [&] { return desks_[share].status.load(std::memory_order_acquire) == Status::Idle; })) {
            }
        }
        std::exception_ptr failure;
        for (Index share = 0; share < shares; ++share)
            if (desks_[share].failure)
                failure = std::exchange(desks_[share].failure, nullptr);
        if (failure)
            std::rethrow_exception(failure);
    }

private:
    enum class Status : std::uint8_t { Idle, Offered, Taken, Closed };

    struct alignas(128) Desk {
        std::atomic<Status> status = Status::Idle;
        const void* task = nullptr;
        Caller caller = nullptr;
        std::exception_ptr failure;

        void post(Status next) {
            status = next;
            status.notify_one();
        }
    };

    void close() {
        for (Desk& desk : desks_)
            desk.post(Status::Closed);
    }

    void work(Index share) {
        Desk& desk = desks_[share];
        try {
            desk.caller(desk.task, share);
        } catch (...) {
            desk.failure = std::current_exception();
        }
    }

    void tryToWork(Index share) {
        std::atomic<Status>& status = desks_[share].status;
        Status offered = Status::Offered;
        if (status.load(std::memory_order_relaxed) != offered ||
            !status.compare_exchange_strong(offered, Status::Taken))
            return;
        work(share);
        status.store(Status::Idle, std::memory_order_release);
    }

    void serve(Index share) {
        std::atomic<Status>& status = desks_[share].status;
        Status seen = Status::Idle;
        const auto called = [&] {
            seen = status.load(std::memory_order_relaxed);
            return seen == Status::Offered || seen == Status::Closed;
        };
        while (seen != Status::Closed)
            if (spinUntil(called))
                tryToWork(share);
            else
                status.wait(seen);
    }

    std::vector<Desk> desks_;
    std::vector<std::jthread> threads_; // last, so that they are joined first
};

Workers::Workers(int threads) : threads_(std::max(threads, 1)) {}

Workers::~Workers() = default;

void Workers::run(Index shares, const void* task, Caller caller) {
    if (!pool_)
        pool_ = std::make_unique<Pool>(threads_);
    pool_->run(shares, task, caller);
}

} // namespace ferretsim
