#include "cli/output/run_warnings.hpp"

#include "cli/command.hpp"
#include "simulation/run_warnings.hpp"

namespace ferretsim::cli {

void RunWarnings::observe(const Instant& instant) {
    for (const Diagnostic& warning : runWarningsOf(levelFile_, instant.model, instant.state)) {
        if (!reportedPaths_.insert(warning.path).second)
            continue;
        report(describe(warning) + "\n");
        if (strict_)
            throw std::runtime_error("--strict allows no warnings");
    }
}

} // namespace ferretsim::cli
