#include "interruption.hpp"

#include <atomic>
#include <csignal>

namespace ferretsim::cli {
namespace {

std::atomic<int> caughtSignal = 0; // a handler can reach nothing but a global

} // namespace

DeferredInterruption::DeferredInterruption() {
    for (const int number : {SIGINT, SIGTERM})
        std::signal(number, [](int caught) { caughtSignal = caught; });
}

DeferredInterruption::~DeferredInterruption() {
    for (const int number : {SIGINT, SIGTERM})
        std::signal(number, SIG_DFL);
    if (interrupted())
        std::raise(caughtSignal);
}

bool interrupted() {
    return caughtSignal != 0;
}

} // namespace ferretsim::cli
