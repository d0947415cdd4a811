// Friction. Geoms that grip alike share a material, and pairs give what the greater of two frictions does
// not.
#pragma once

#include "exchange/mjcf/contacts.hpp"

namespace ferretsim::mjcf {

/// Gives the level its "materials", "materialPairs" and "combine". Returns the material of each geom that is
/// in a piece.
std::vector<std::string> writeMaterials(const Tree& tree, const Links& links, const Contacts& contacts,
                                        Written& level);

} // namespace ferretsim::mjcf
