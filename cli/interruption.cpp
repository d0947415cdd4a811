#include "cli/interruption.hpp"

#include <atomic>
#include <csignal>

namespace ferretsim::cli {
namespace {

std::atomic<int> caughtSignal = 0; // a handler can reach nothing but a global

} // namespace

// Under nohup, a hang-up stays ignored.
DeferredInterruption::DeferredInterruption() {
    for (const int number : {SIGHUP, SIGINT, SIGTERM})
        if (std::signal(number, [](int caught) { caughtSignal = caught; }) == SIG_IGN && number == SIGHUP)
            std::signal(number, SIG_IGN);
        else
            deferred_.push_back(number);
}

DeferredInterruption::~DeferredInterruption() {
    for (const int number : deferred_)
        std::signal(number, SIG_DFL);
    if (interrupted())
        std::raise(caughtSignal);
}

bool interrupted() {
    return caughtSignal != 0;
}

} // namespace ferretsim::cli
