// From text to a checked Level, and back.
#pragma once

#include "level/keys/slot.hpp"

namespace ferretsim {

struct LoadOptions {
    bool keepGoing = false; ///< a joint that cannot be built is only a warning
    ImportOptions import{};
};

/// Splits the PATH=VALUE of a --set. Throws InputError.
Assignment parseAssignment(std::string_view text);

/// Reads a file, or standard input for "-", makes the assignments in order and checks the result.
/// Warnings are added to `diagnostics`. Errors are thrown as one InputError, which has the warnings too.
Level loadLevel(const std::string& file, const std::vector<Assignment>& assignments, Diagnostics& diagnostics,
                const LoadOptions& options = {});

/// The same for text. `file` is its name in messages. Files that it names are taken from `files` or,
/// if they are not there, from the folder of `file`.
Level parseLevel(std::string_view text, const std::string& file, const std::vector<Assignment>& assignments,
                 Diagnostics& diagnostics, const std::vector<NamedFile>& files = {},
                 const LoadOptions& options = {});

/// A loaded level that has a recipe, as it would be with more assignments. It is yet to be checked. `files`
/// should hold filesRead(level). Throws InputError, or adds errors.
Level resolvedAnew(const Level& level, const std::vector<Assignment>& assignments, Diagnostics& diagnostics,
                   const std::vector<NamedFile>& files);

/// Makes more assignments to a loaded level, and checks it again. Throws InputError, or adds errors.
void changeLevel(Level& level, const std::vector<Assignment>& assignments, Diagnostics& diagnostics,
                 const std::vector<NamedFile>& files);

/// Strict JSON that reads back to the same values, bit for bit, given namedFiles(level).
std::string levelJson(const Level& level);
std::vector<NamedFile> namedFiles(const Level& level);

/// Those and, if it has a recipe, all that it was resolved from, with its own text under
/// ownNameOf(level.file).
std::vector<NamedFile> filesRead(const Level& level);
std::string ownNameOf(const std::string& file);

/// As levelJson, but without the parameters and the seed where they have nothing left to change.
std::string expandedJson(Level level);

/// The translation of the model that the level was loaded from, for a file of this name. Throws InputError if
/// it came from JSON.
std::string importedJson(const Level& level, const std::string& file);

/// As levelJson, for a run's file. In one of those, a body with a mesh, a mass and no type is static, as it
/// was when the first were stored.
std::string storedLevelJson(const Level& level);
Level parseStoredLevel(std::string_view text, const std::string& file, Diagnostics& diagnostics,
                       const std::vector<NamedFile>& files);

} // namespace ferretsim
