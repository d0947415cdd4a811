#include "interruption.hpp"

#include <atomic>
#include <csignal>

namespace ferretsim::cli {
namespace {

std::atomic<int> caughtSignal = 0; // a handler can reach nothing but a global

} // namespace

void deferInterruptions() {
    for (const int number : {SIGINT, SIGTERM})
        std::signal(number, [](int caught) { caughtSignal = caught; });
}

bool interrupted() {
    return caughtSignal != 0;
}

void resumeInterruption() {
    if (const int number = caughtSignal) {
        std::signal(number, SIG_DFL);
        std::raise(number);
    }
}

} // namespace ferretsim::cli
