#pragma once

#include "observe/observer.hpp"

#include <set>
#include <string>
#include <utility>

namespace ferretsim::cli {

/// Reports, once, what only running a level can show. If `strict`, it then throws, to end the run.
class RunWarnings final : public Observer {
public:
    RunWarnings(std::string levelFile, bool strict) : levelFile_(std::move(levelFile)), strict_(strict) {}

    void observe(const Instant& instant) override;

private:
    std::string levelFile_;
    bool strict_;
    std::set<std::string> reportedPaths_;
};

} // namespace ferretsim::cli
