// The rules that involve more than one value. A level that passes them can be compiled.
#pragma once

#include "level/level.hpp"

namespace ferretsim {

/// Adds every error and warning.
void checkLevel(const Level& level, Diagnostics& diagnostics);

/// Reports on the keys of one object of a level.
class ObjectCheck {
public:
    /// Its path is `parent`, followed by `name` unless that is empty. The views must outlive it.
    ObjectCheck(const Level& level, Diagnostics& diagnostics, const Source& source, std::string_view parent,
                std::string_view name)
        : level_(level), diagnostics_(diagnostics), source_(source), parent_(parent), name_(name) {}

    /// `key` may go deeper, as in "friction.anisotropy.axis", or be empty for the object itself.
    void error(std::string_view key, std::string message) const;
    void warning(std::string_view key, std::string message) const;

    /// Whether a key that has no value may have lost it to an error that is already reported.
    [[nodiscard]] bool mayHaveFailed(std::string_view key) const {
        return diagnostics_.errorCount() > 0 && source_.find(key) != nullptr;
    }

    /// The index of a named material, or noIndex after an error.
    [[nodiscard]] Index material(std::string_view key, const NamedMaterials& named,
                                 const std::string& name) const;

    [[nodiscard]] std::string path() const;

private:
    void report(Severity severity, std::string_view key, std::string message) const;

    const Level& level_;
    Diagnostics& diagnostics_;
    const Source& source_;
    std::string_view parent_;
    std::string_view name_;
};

// The parts of checkLevel.
void checkScope(const FrictionScope& scope, const ObjectCheck& owner);
void checkMaterial(const MaterialSpec& material, const ObjectCheck& check);
void checkMaterials(const Level& level, const NamedMaterials& named, Diagnostics& diagnostics);
void checkBodies(const Level& level, const NamedMaterials& named, Diagnostics& diagnostics);
void checkZones(const Level& level, Diagnostics& diagnostics);

} // namespace ferretsim
