// Working without the interpreter's lock, while Ctrl-C still works and no two threads are in one object.
#pragma once

#include <pybind11/pybind11.h>

#include <chrono>
#include <optional>
#include <thread>
#include <utility>

namespace ferretsim::python {

/// Releases the lock for as long as it lives.
class Unlocked {
public:
    Unlocked() : thread_(PyEval_SaveThread()) {}
    Unlocked(const Unlocked&) = delete;
    Unlocked& operator=(const Unlocked&) = delete;
    ~Unlocked() { lock(); }

    /// Now and then it runs the handlers of signals. False once one of those has raised an exception.
    bool mayProceed() {
        const auto now = std::chrono::steady_clock::now();
        lastLook_ = lastLook_.value_or(now);
        if (interrupted_ || now - *lastLook_ < std::chrono::milliseconds(50))
            return !interrupted_;
        lastLook_ = now;
        lock();
        interrupted_ = PyErr_CheckSignals() != 0;
        thread_ = PyEval_SaveThread();
        return !interrupted_;
    }

private:
    // An interpreter that is shutting down ends a daemon thread here by unwinding its stack, which would
    // abort the process. The thread waits for the exit instead.
    void lock() {
        try {
            PyEval_RestoreThread(thread_);
        } catch (...) {
            for (;;)
                std::this_thread::sleep_for(std::chrono::hours(1));
        }
    }

    PyThreadState* thread_;
    std::optional<std::chrono::steady_clock::time_point> lastLook_;
    bool interrupted_ = false;
};

/// Calls work(proceed) without the lock, and then raises what a signal's handler raised meanwhile.
void interruptibly(const auto& work) {
    {
        Unlocked unlocked;
        work([&](auto... /*progress*/) { return unlocked.mayProceed(); });
    }
    if (PyErr_Occurred() != nullptr)
        throw pybind11::error_already_set();
}

/// An object that is in one call at a time. The interpreter's lock guards the flag. A second caller is
/// refused and not kept waiting, since it may be a signal's handler on the first one's thread.
template <class T>
class Exclusive {
public:
    explicit Exclusive(T object) : object_(std::move(object)) {}

    class Use {
    public:
        explicit Use(Exclusive& owner) : owner_(owner) {
            if (std::exchange(owner.isBusy_, true))
                throw std::runtime_error("this world or batch is in use; give each thread one of its own");
        }
        Use(const Use&) = delete;
        Use& operator=(const Use&) = delete;
        ~Use() { owner_.isBusy_ = false; }

        T* operator->() const { return &owner_.object_; }

    private:
        Exclusive& owner_;
    };

    Use use() { return Use(*this); }

private:
    T object_;
    bool isBusy_ = false;
};

} // namespace ferretsim::python
