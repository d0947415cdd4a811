#include "level/check.hpp"

#include "support/text.hpp"
#include "tables/path.hpp"

namespace ferretsim {

void checkLevel(const Level& level, Diagnostics& diagnostics) {
    const ObjectCheck check(level, diagnostics, level.source, "", "");
    if (level.time.seconds * level.time.rate > mostSteps)
        check.error("time", numberText(level.time.seconds) + " seconds at " + numberText(level.time.rate) +
                                " steps a second is past the limit of " + numberText(mostSteps) + " steps");
    checkScope(level.friction, check);

    const NamedMaterials named(level);
    checkMaterials(level, named, diagnostics);
    checkZones(level, diagnostics);
    checkBodies(level, named, diagnostics);
}

void checkScope(const FrictionScope& scope, const ObjectCheck& owner) {
    if (scope.anisotropy && scope.anisotropy->axis == Vec3{})
        owner.error("friction.anisotropy.axis", "expected a direction, found [0, 0, 0]");
}

void ObjectCheck::error(std::string_view key, std::string message) const {
    report(Severity::Error, key, std::move(message));
}

void ObjectCheck::warning(std::string_view key, std::string message) const {
    report(Severity::Warning, key, std::move(message));
}

Index ObjectCheck::material(std::string_view key, const NamedMaterials& named,
                            const std::string& name) const {
    const Index index = named.find(name);
    const bool willBeShown =
        diagnostics_.errorCount() < Diagnostics::mostKept; // a hint goes through all names
    if (index == noIndex && !level_.materialFileContents.unreadable)
        error(key, willBeShown ? named.explainMissing(name) : "");
    return index;
}

std::string ObjectCheck::path() const {
    return name_.empty() ? std::string(parent_) : pathTo(parent_, name_);
}

void ObjectCheck::report(Severity severity, std::string_view key, std::string message) const {
    std::string whole = path();
    whole.append(whole.empty() || key.empty() ? "" : ".").append(key);
    const Place place = source_.of(key.substr(0, key.find('.')));
    diagnostics_.add(diagnosticAt(level_, severity, place, std::move(whole), std::move(message)));
}

} // namespace ferretsim
