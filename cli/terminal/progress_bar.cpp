#include "cli/terminal/progress_bar.hpp"

#include "cli/command.hpp"
#include "cli/terminal/terminal.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace ferretsim::cli {
namespace {

using namespace std::chrono_literals;

std::string roughDuration(double seconds) {
    if (seconds < 100)
        return fmt::format("{:.0f} s", seconds);
    return seconds < 6000 ? fmt::format("{:.0f} min", seconds / 60) : fmt::format("{:.1f} h", seconds / 3600);
}

} // namespace

ProgressBar::ProgressBar()
    : onTerminal_(isTerminal(STDERR_FILENO)), start_(WallClock::now()), nextDrawing_(start_ + 1s) {}

ProgressBar::~ProgressBar() {
    if (drawnWidth_ > 0)
        std::fprintf(stderr, "\r%*s\r", static_cast<int>(drawnWidth_), "");
}

void ProgressBar::update(double done) {
    if (!onTerminal_ || done <= 0)
        return;
    const WallClock::time_point now = WallClock::now();
    if (now < nextDrawing_)
        return;
    nextDrawing_ = now + 200ms;

    constexpr int cells = 30;
    const double left = std::chrono::duration<double>(now - start_).count() * (1 - done) / done;
    std::string line =
        fmt::format("[{:{}}] {:3}%  {} left", std::string(static_cast<std::size_t>(done * cells), '#'), cells,
                    static_cast<int>(done * 100), roughDuration(left));
    // A line that wrapped could not be drawn over.
    drawnWidth_ = std::min(std::max(drawnWidth_, line.size()), terminalWidth(STDERR_FILENO) - 1);
    line.resize(drawnWidth_, ' ');
    report("\r" + line);
}

} // namespace ferretsim::cli
