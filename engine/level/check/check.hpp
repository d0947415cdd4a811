// The rules that involve more than one value. A level that passes them can be compiled.
#pragma once

#include "level/spec/level.hpp"

#include <unordered_map>

namespace ferretsim {

class BodyNames;

/// Adds every error and warning. Whether a hull or mesh is sound shows only when it is built, so this builds
/// those and the curves that are new or have changed, with files from `files` or else from the level's
/// folder.
void checkLevel(Level& level, Diagnostics& diagnostics, const std::vector<NamedFile>& files = {});

/// Whether a top-level key of this level is read by nothing but checkWorld and compileWorld, which are then
/// all that a change under it calls for.
bool concernsOnlyWorld(const Level& level, std::string_view key);

/// The part of checkLevel for the clock and the level's own friction.
void checkWorld(const Level& level, Diagnostics& diagnostics);

/// Reports on the keys of one object of a level.
class ObjectCheck {
public:
    /// Its path is `parent`, followed by `name` unless that is empty. The views must outlive it.
    ObjectCheck(const Level& level, Diagnostics& diagnostics, const Source& source, std::string_view parent,
                std::string_view name)
        : level_(level), diagnostics_(diagnostics), source_(source), parent_(parent), name_(name) {}

    /// For an object inside this one.
    [[nodiscard]] ObjectCheck inner(const Source& source, std::string_view parent,
                                    std::string_view name) const {
        return {level_, diagnostics_, source, parent, name};
    }

    /// `key` may go deeper, as in "friction.anisotropy.axis", or be empty for the object itself.
    void error(std::string_view key, std::string message) const;
    void warning(std::string_view key, std::string message) const;

    /// About a dimension of the object's shape, whether that stands beside "shape" or inside it.
    void dimensionError(const std::string& key, std::string message) const;
    void dimensionWarning(const std::string& key, std::string message) const;

    /// Whether a key that has no value may have lost it to an error that is already reported.
    [[nodiscard]] bool mayHaveFailed(std::string_view key) const {
        return diagnostics_.errorCount() > 0 && source_.find(key) != nullptr;
    }

    /// The index of a named material, or noIndex after an error.
    [[nodiscard]] Index material(std::string_view key, const NamedMaterials& named,
                                 const std::string& name) const;

    [[nodiscard]] bool showsErrors() const { return diagnostics_.keepsErrors(); }

    [[nodiscard]] std::string path() const;

private:
    [[nodiscard]] std::string keyOfDimension(const std::string& key) const;
    void report(Severity severity, std::string_view key, std::string message) const;

    const Level& level_;
    Diagnostics& diagnostics_;
    const Source& source_;
    std::string_view parent_;
    std::string_view name_;
};

/// Finds the names that are given twice in one list. The names must outlive it.
class NameClashes {
public:
    explicit NameClashes(const char* noun) : noun_(noun) {}

    /// `noun` is for one that is not of the list's usual kind.
    void note(const std::string& name, const Source& source, const ObjectCheck& check,
              const char* noun = nullptr);

private:
    struct Holder {
        const char* noun;
        Place place;
    };

    const char* noun_;
    std::unordered_map<std::string_view, Holder> holders_;
};

std::string pathOfPart(const BodySpec& body, Index part);

/// The warning for a load on a body that is not dynamic.
std::string noEffectOn(const BodySpec& body);

// The parts of checkLevel.
void checkScope(const FrictionScope& scope, const ObjectCheck& owner);
void checkRotation(const RotationSpec& rotation, const ObjectCheck& check);
/// For a shape that has its type. True if it has all that it needs to be built.
bool checkDimensions(const ShapeSpec& shape, const ObjectCheck& check);
void checkShapes(Level& level, const std::vector<NamedFile>& files, Diagnostics& diagnostics);
void checkMaterial(const MaterialSpec& material, const ObjectCheck& check);
void checkChoice(const MaterialChoice& choice, const NamedMaterials& named, const ObjectCheck& check);
void checkMaterials(const Level& level, const NamedMaterials& named, Diagnostics& diagnostics);
void checkBodies(const Level& level, const NamedMaterials& named, Diagnostics& diagnostics);
void checkSoftBodies(const Level& level, const NamedMaterials& named, Diagnostics& diagnostics);
/// Splits each repeat of which `passThrough` names a copy, since the bodies of an entry all collide alike.
void singleOutPassingCopies(Level& level);

void checkNamesAndLayers(const Level& level, const BodyNames& bodies, Diagnostics& diagnostics);
void checkZones(const Level& level, Diagnostics& diagnostics);
void checkSound(const Level& level, const BodyNames& bodies, Diagnostics& diagnostics);
void checkWinds(const Level& level, const BodyNames& bodies, Diagnostics& diagnostics);
void checkFluids(const Level& level, Diagnostics& diagnostics);
void checkCurves(Level& level, const std::vector<NamedFile>& files, Diagnostics& diagnostics);

// These warn of keys that cannot change the run, in a level without errors.
void warnOfIdleKeys(const Level& level, const Script& script, Diagnostics& diagnostics);
void warnOfIdleMaterialKeys(const Level& level, const NamedMaterials& named, Diagnostics& diagnostics);
/// Of the level's own scope, and then of all the others.
void warnOfIdleLevelScope(const Level& level, Diagnostics& diagnostics);
void warnOfIdleScopes(const Level& level, const NamedMaterials& named, Diagnostics& diagnostics);

} // namespace ferretsim
