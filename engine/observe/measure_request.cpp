#include "observe/measure_request.hpp"

#include "level/spec/level.hpp"
#include "support/text.hpp"
#include "tables/path.hpp"

namespace ferretsim {

InputError MeasureRequest::error(const std::string& message) const {
    Diagnostic diagnostic = origin;
    diagnostic.message = message;
    return InputError(diagnostic);
}

std::vector<MeasureRequest> measuresFromFlags(std::span<const std::string> flags) {
    std::vector<MeasureRequest> requests;
    for (const std::string_view flag : flags) {
        // After any of the others, an equals sign is part of a comparison or of a quoted name.
        const std::size_t sign = flag.find_first_of("=<>!.[(@\"'");
        const bool isNamed = sign != std::string_view::npos && flag[sign] == '=' &&
                             !flag.substr(sign).starts_with("==") && !trimmed(flag.substr(0, sign)).empty();
        MeasureRequest& request = requests.emplace_back();
        request.text = trimmed(flag.substr(isNamed ? sign + 1 : 0));
        request.name = trimmed(flag.substr(0, isNamed ? sign : 0));
        request.origin.file = "--measure " + std::string(flag);
    }
    return requests;
}

std::vector<MeasureRequest> measuresOfLevel(const Level& level) {
    std::vector<MeasureRequest> requests;
    requests.reserve(level.measures.size());
    for (const NamedExpression& measure : level.measures)
        requests.push_back(
            {measure.text, measure.name,
             diagnosticAt(level, Severity::Error, measure.place, pathTo("measures", measure.name), "")});
    return requests;
}

} // namespace ferretsim
