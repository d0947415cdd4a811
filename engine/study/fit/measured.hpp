// Measured trajectories: the bodies table, or as much of it as a tracker or a spreadsheet has.
#pragma once

#include "math/rotation.hpp"
#include "support/diagnostics.hpp"

#include <optional>

namespace ferretsim {

/// One body at one time. What was not measured is NaN.
struct Sighting {
    double time = 0;      ///< s, from the first sighting in its file
    std::size_t body = 0; ///< in Measured::bodies
    Vec3 position;
    std::optional<Quat> rotation;
    Vec3 velocity;
    Vec3 angularVelocity;
};

struct Measured {
    struct Body {
        std::string name; ///< empty if the file has no column of names
        Place place;      ///< of its first row
    };

    std::string file;
    std::vector<Body> bodies;
    std::vector<Sighting> sightings; ///< by time and then by body; there are at least two times
    std::vector<std::string> unusedColumns;
};

/// From CSV or HDF5. Throws InputError.
Measured readMeasured(const std::string& file);

} // namespace ferretsim
