#include "level/resolve/resolution.hpp"

namespace ferretsim {

bool namesMaterialFile(const Assignment& assignment) {
    return equalIgnoringCase(assignment.path, "materialFile");
}

bool precedesResolving(const Path& path) {
    return equalIgnoringCase(path.front().text, "parameters") || equalIgnoringCase(path.front().text, "seed");
}

const std::shared_ptr<const KeyFormula>& Resolution::formula(std::string_view text) {
    if (const auto found = formulas_.find(text); found != formulas_.end())
        return found->second;
    const auto parsed = std::make_shared<const KeyFormula>(text);
    return formulas_.emplace(parsed->text(), parsed).first->second;
}

Index Resolution::inclusionOf(const std::string& file, Place includedAt) {
    const auto [found, isNew] =
        inclusions_[includedAt.inclusion].try_emplace(includedAt, countOf(level.inclusions) + 1);
    const Index inclusion = found->second;
    if (isNew) {
        level.inclusions.push_back({file, includedAt});
        inclusions_.emplace_back();
    }
    return inclusion;
}

void Resolution::refuse(Place place, std::string path, std::string message) const {
    diagnostics.add(diagnosticAt(level, Severity::Error, place, std::move(path), std::move(message)));
}

} // namespace ferretsim
