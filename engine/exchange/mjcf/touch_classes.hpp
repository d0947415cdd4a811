// Geoms that contype, conaffinity and <pair> let touch the same others are of one class.
#pragma once

#include "exchange/mjcf/contacts.hpp"

namespace ferretsim::mjcf {

class TouchClasses {
public:
    TouchClasses(const Tree& tree, const Links& links, std::span<const GeomPair> pairs);

    /// noIndex if it touches nothing in the model, nor would touch a plain geom from outside.
    [[nodiscard]] Index of(Index geom) const { return ofGeoms_[geom]; }

    /// Either may be noIndex.
    [[nodiscard]] bool touch(Index a, Index b) const {
        return a != noIndex && b != noIndex && touches_[a][b];
    }

    /// Given the class of each piece, groups of pieces that between them hold every two that must not touch.
    [[nodiscard]] std::vector<std::vector<Index>> groupsThatPass(std::span<const Index> classOfPiece) const;

private:
    Element root_;
    std::vector<Index> ofGeoms_;
    std::vector<std::vector<bool>> touches_;
    std::vector<bool> areDynamic_;
};

} // namespace ferretsim::mjcf
