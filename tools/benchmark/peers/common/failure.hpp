#pragma once

#include <iostream>
#include <string>

namespace peers {

struct Failure {
    int exitCode;
    std::string message;
};

[[noreturn]] inline void invalid(const std::string& what) {
    throw Failure{2, "error: " + what};
}

[[noreturn]] inline void runFailed(const std::string& what) {
    throw Failure{3, "error: " + what};
}

[[noreturn]] inline void unsupported(const std::string& what) {
    throw Failure{4, "unsupported: " + what};
}

/// Runs `action` and turns its failures into a message and an exit code.
template <class Action>
int guarded(Action action) {
    try {
        action();
        return 0;
    } catch (const Failure& failure) {
        std::cerr << failure.message << '\n';
        return failure.exitCode;
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
        return 2;
    }
}

} // namespace peers
