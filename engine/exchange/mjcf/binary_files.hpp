// The binary files that only MJCF names. All of these throw MeshFault.
#pragma once

#include "level/text/mesh_file.hpp"

namespace ferretsim::mjcf {

struct Elevations {
    std::size_t columns = 0;
    std::vector<double> values; ///< row by row, from the greatest y to the least, as in a picture
};

/// MuJoCo's own mesh format.
TriangleSoup parseMsh(std::string_view bytes);

/// MuJoCo's own format for height fields.
Elevations parseElevations(std::string_view bytes);

/// The first channel of a PNG picture, to 8 bits, as MuJoCo takes it.
Elevations parsePng(std::string_view bytes);

} // namespace ferretsim::mjcf
