#pragma once

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstddef>

namespace ferretsim::cli {

inline bool isTerminal(int descriptor) {
    return isatty(descriptor) != 0;
}

/// In characters; 80 if it does not say.
inline std::size_t terminalWidth(int descriptor) {
    winsize size{};
    return ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

} // namespace ferretsim::cli
