#include "run_warnings.hpp"

#include "command.hpp"
#include "study/check.hpp"

namespace ferretsim::cli {

void RunWarnings::observe(const Instant& instant) {
    if (reported_)
        return;
    const std::optional<Diagnostic> warning = warningFromRun(levelFile_, instant.model, instant.state);
    if (!warning)
        return;
    reported_ = true;
    report(describe(*warning) + "\n");
    if (strict_)
        throw std::runtime_error("--strict allows no warnings");
}

} // namespace ferretsim::cli
