#pragma once

#include "level/spec/level.hpp"
#include "model/pair_table.hpp"

#include <string_view>
#include <unordered_map>
#include <vector>

namespace ferretsim {

/// Numbers the materials that a level's bodies use. The others cost a compile next to nothing, and keep
/// out of the pair table. The level must outlive it.
class UsedMaterials {
public:
    explicit UsedMaterials(const Level& level);

    Index use(const MaterialChoice& choice);

    const Material& operator[](Index index) const { return values_[index]; }

    /// With the materials used so far, and what the level says of their pairs.
    void fill(PairTable& table);

private:
    struct Named {
        const MaterialSpec* spec = nullptr; ///< null if the level does not give its values
        bool roblox = false;
        Index index = noIndex; ///< once it is used
    };

    Named& lookUp(std::string_view name);

    const Level& level_;
    Named default_;
    std::unordered_map<std::string_view, Named> own_;
    std::unordered_map<Index, Named> presets_;
    std::vector<Material> values_;
};

} // namespace ferretsim
