#pragma once

#include <stdexcept>
#include <string>
#include <system_error>
#include <thread>

namespace ferretsim {

/// One of `wanted` threads. Throws std::runtime_error if the system has no room for it.
template <class Task>
std::jthread startThread(std::size_t wanted, const Task& task) {
    try {
        return std::jthread(task);
    } catch (const std::system_error& error) {
        throw std::runtime_error("cannot start " + std::to_string(wanted) + " threads (" +
                                 error.code().message() +
                                 "); use fewer, or raise the limit on memory or processes");
    }
}

} // namespace ferretsim
