// Writing a changed level as its author wrote it.
#pragma once

#include "level/spec/level.hpp"

#include <filesystem>

namespace ferretsim {

/// The level, with the files that it names given from the folder of `file`, where it is to be saved.
Level movedTo(Level level, const std::filesystem::path& file);

/// `text`, which is the level file `textFile`, with only the edits that make it say what `wanted` does.
/// Nothing if those cannot be found.
std::optional<std::string> editedToMatch(std::string_view text, const std::string& textFile,
                                         const Level& wanted);

} // namespace ferretsim
