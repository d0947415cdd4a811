#include "level/check/check.hpp"
#include "level/spec/wind.hpp"
#include "level/spec/wind_scope.hpp"
#include "support/text.hpp"

namespace ferretsim {

void checkWinds(const Level& level, const BodyNames& bodies, Diagnostics& diagnostics) {
    if (level.wind.empty())
        return;
    const double reach = largestReach(level);
    const WindScopeCheck scopes(level, bodies, diagnostics);

    NameClashes names("wind");
    for (const WindSpec& wind : level.wind) {
        const bool needsName = level.wind.size() > 1 || wind.source.find("name") != nullptr;
        const ObjectCheck check(level, diagnostics, wind.source, "wind",
                                needsName ? std::string_view(wind.name) : "");
        names.note(wind.name, wind.source, check);
        for (const std::string_view key : WindScopeCheck::keys)
            scopes.check(wind, key, [&](std::string cause) { check.error(key, std::move(cause)); });
        if (wind.from && wind.until && *wind.from > *wind.until)
            check.error("from", numberText(*wind.from) + " is after the " + numberText(*wind.until) +
                                    R"( of "until")");
        if (std::string cause = explainOverflow(settingsOf(wind), reach); !cause.empty())
            check.error("velocity", std::move(cause));
    }
}

} // namespace ferretsim
