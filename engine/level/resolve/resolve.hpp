// From a level as it was written to a plain one: parameters, repeats and includes.
#pragma once

#include "level/resolve/recipe.hpp"

namespace ferretsim {

/// Reads `text` into a level that has only its file's name and the options for loading. Of the assignments it
/// makes those that precede resolving. Errors that leave the level fit for its checks are only added to
/// `diagnostics`; with others it throws InputError.
void resolveLevel(std::string_view text, Level& level, const std::vector<Assignment>& assignments,
                  const std::vector<NamedFile>& files, Diagnostics& diagnostics);

/// Reads the file that the level's `materialFile` names. Messages name files as `owner` does.
void loadMaterialFile(Level& level, const Level& owner, const std::vector<NamedFile>& files,
                      Diagnostics& diagnostics);

/// Visits the name of each mesh, material and curve file.
void forEachFileName(Level& level, const std::function<void(std::string&)>& visit);

} // namespace ferretsim
