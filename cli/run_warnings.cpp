#include "run_warnings.hpp"

#include "command.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

namespace ferretsim::cli {

void RunWarnings::observe(const Instant& instant) {
    const std::optional<CappedWind>& capped = instant.state.cappedWind;
    if (!capped || std::exchange(reported_, true))
        return;
    const std::string message =
        fmt::format("at {:.6g} s the air passes {} faster than the default maxSpeed of {} m/s, which caps "
                    "its force; give the wind a maxSpeed",
                    capped->time, inQuotes(instant.model.bodyNames[capped->body]), WindSettings{}.maxSpeed);
    report(describe({Severity::Warning, levelFile_, {}, "wind", message}) + "\n");
    if (strict_)
        throw std::runtime_error("--strict allows no warnings");
}

} // namespace ferretsim::cli
