#pragma once

#include "level/resolve/recipe.hpp"
#include "level/resolve/written_file.hpp"

#include <unordered_map>

namespace ferretsim {

/// What all the files of one level share while it is resolved.
class Resolution {
public:
    Resolution(Level& ofLevel, Diagnostics& gathered) : level(ofLevel), diagnostics(gathered) {}

    /// Each text is parsed once. Throws InputError.
    const std::shared_ptr<const KeyFormula>& formula(std::string_view text);

    /// For Place::inclusion.
    Index inclusionOf(const WrittenFile& file, Place includedAt);

    void refuse(Place place, std::string path, std::string message) const;

    Level& level; ///< the one that results, which is also what names the files in messages
    Diagnostics& diagnostics;
    double seed = 0;
    ParameterUses uses;
    std::size_t draws = 0;      ///< how many expressions have drawn random numbers
    std::size_t instances = 0;  ///< of included files
    std::size_t cellsTried = 0; ///< by `where`

private:
    std::unordered_map<std::string_view, std::shared_ptr<const KeyFormula>> formulas_;
    std::map<Place, Index> inclusions_;
};

} // namespace ferretsim
