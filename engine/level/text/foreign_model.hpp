// Other programs' models, which may stand wherever a level does. exchange/ defines these functions.
#pragma once

#include "level/text/import_options.hpp"
#include "level/text/json.hpp"

namespace ferretsim {

struct ForeignModel {
    std::string_view text;
    std::string file; ///< where it lies, and so its name in messages
    ImportOptions options;

    // These take a name from the folder of `file`. A run that has its files with it needs no disk.
    std::function<bool(const std::string& name)> exists;
    std::function<std::string(const std::string& name)> read; ///< throws std::system_error
};

/// Whether it is not meant to be JSON.
bool isForeignModel(std::string_view text);

/// The level that it comes to, whose places are those of the model's elements. Files are named from the
/// model's folder. Warns of all that would change the motion and is not carried over. Throws InputError.
Json translateModel(const ForeignModel& model, Diagnostics& diagnostics);

} // namespace ferretsim
