// The level's bodies and markers, and their names.
#pragma once

#include "exchange/mjcf/contacts.hpp"

namespace ferretsim::mjcf {

/// Braces would be taken for an expression in a level that has parameters.
std::string nameInLevel(std::string name);

class Bodies {
public:
    Bodies(const Tree& tree, const Links& links, const Contacts& contacts);

    /// Writes the pieces, and a marker for each site and for each named body that is not a piece.
    void addPieces(std::span<const std::string> materials, Meshes& meshes);

    /// A body for between two joints of one link, at the first of them. Returns its name.
    std::string addGimbal(const TreeJoint& joint, const std::string& jointName);

    /// At a pose in the source's world, and fixed to that link. Returns its name.
    std::string addMarker(const std::string& wanted, Index link, const Pose& pose, Place place);

    [[nodiscard]] const std::string& nameOfPiece(Index piece) const { return pieceNames_[piece]; }

    /// Empty for a static link, since a joint to it is one to the world.
    [[nodiscard]] std::string nameOfLink(Index link) const;

    void moveInto(Written& level) &&;

private:
    void nameAll();
    void addPiece(Index index, std::span<const std::string> materials, Meshes& meshes);
    void addMarkerOn(const std::string& name, Index link, const Pose& pose, Place place);

    const Tree& tree_;
    const Links& links_;
    const Contacts& contacts_;
    UniqueNames names_;
    std::vector<std::string> bodyNames_; ///< of those that have not given theirs to a piece
    std::vector<std::string> siteNames_;
    std::vector<std::string> pieceNames_;
    std::string worldName_; ///< of a static body for markers that joints end on, once there is one
    Written bodies_ = Written::list();
    Written markers_ = Written::list();
};

} // namespace ferretsim::mjcf
