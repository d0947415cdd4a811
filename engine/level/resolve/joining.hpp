// Adding included levels to the one that includes them.
#pragma once

#include "level/resolve/resolution.hpp"

namespace ferretsim {

/// Drops what a prefab says about the whole level.
void leaveOutLevelWide(Level& prefab);

/// Makes the material file's lines the level's own materials and pairs.
void absorbMaterialFile(Level& included);

class Joiner {
public:
    /// `root` is what the including level itself says. It has been read into `level`.
    Joiner(Level& level, const Json& root, const Resolution& resolution);

    /// It has been renamed and placed. Reports materials and pairs that disagree.
    void add(Level&& included, bool isBase);

    /// The including level, with all that has been added. To be called at the end.
    const Level& joined();

private:
    using PairNames = std::pair<std::string, std::string>;

    void takeSettings(const Level& base);
    void takeMaterials(Level& included);
    void takeScript(Level& included, bool isBase);
    void refuseDisagreement(const std::string& path, const Source& first, const Source& second) const;

    Level& level_;
    const Json& root_;
    const Resolution& resolution_;
    std::vector<std::vector<BodySpec>>
        bodies_; ///< yet to be added: they are large, and so are moved only once
    /// Where each is in the level, or noIndex if it is the level's own.
    std::unordered_map<std::string, Index> materials_;
    std::map<PairNames, Index> pairs_;
    // The level's own come after the included, where the later one wins.
    std::ptrdiff_t ownFluids_, ownEntries_;
};

} // namespace ferretsim
