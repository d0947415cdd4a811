#pragma once

#include "level/resolve/recipe.hpp"
#include "level/resolve/written_file.hpp"

#include <unordered_map>

namespace ferretsim {

/// What repeats and includes have multiplied to, so far.
struct LevelSize {
    std::size_t bodies = 0;
    std::size_t otherEntries = 0;
    std::size_t bytes = 0; ///< if it were written out
    std::size_t includes = 0;
    std::size_t cellsTried = 0; ///< by `where`
};

/// What all the files of one level share while it is resolved.
class Resolution {
public:
    Resolution(Level& ofLevel, Diagnostics& gathered) : level(ofLevel), diagnostics(gathered) {}

    /// Each text is parsed once. Throws InputError.
    const std::shared_ptr<const KeyFormula>& formula(std::string_view text);

    /// For Place::inclusion.
    Index inclusionOf(const std::string& file, Place includedAt);

    void refuse(Place place, std::string path, std::string message) const;

    Level& level; ///< the one that results, which is also what names the files in messages
    Diagnostics& diagnostics;
    double seed = 0;
    ParameterUses uses;
    std::size_t draws = 0; ///< how many expressions have drawn random numbers
    LevelSize size;

private:
    std::unordered_map<std::string_view, std::shared_ptr<const KeyFormula>> formulas_;
    std::vector<std::map<Place, Index>> inclusions_{1}; ///< under the inclusion that makes them
};

} // namespace ferretsim
