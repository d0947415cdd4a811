#include "simulation/run_warnings.hpp"

#include "support/text.hpp"

#include <fmt/format.h>

namespace ferretsim {

std::vector<Diagnostic> runWarningsOf(const std::string& levelFile, const Model& model, const State& state) {
    std::vector<Diagnostic> warnings;
    if (const std::optional<CappedWind>& capped = state.cappedWind) {
        const std::string message = fmt::format(
            "at {:.6g} s the air passes {} faster than the default maxSpeed of {} m/s, which caps "
            "its force; give the wind a maxSpeed",
            capped->time, inQuotes(model.bodyNames[capped->body]), WindSettings{}.maxSpeed);
        warnings.push_back({Severity::Warning, levelFile, {}, "wind", message});
    }
    if (const std::optional<Shortfall>& shortfall = state.accuracy.shortfall)
        warnings.push_back({Severity::Warning, levelFile, {}, "bodies", explainShortfall(model, *shortfall)});
    return warnings;
}

std::string explainShortfall(const Model& model, const Shortfall& shortfall) {
    const auto nameOf = [&](Index body) {
        const Index soft = model.bodies[body].soft;
        return inQuotes(model.bodyNames[soft == noIndex ? body : model.softBodies[soft].body]);
    };
    const std::string bodies =
        nameOf(shortfall.body) + (shortfall.other == noIndex ? "" : " and " + nameOf(shortfall.other));
    return fmt::format(
        "at {:.6g} s the contacts and joints of {} could not all be met, by {:.2g} m/s, so the motion "
        "from then on may be wrong; see whether something is crushed or jammed there, or else try a "
        "higher --rate",
        shortfall.time, bodies, shortfall.residual);
}

} // namespace ferretsim
