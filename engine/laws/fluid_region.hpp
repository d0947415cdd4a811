// Which part of a solid is in which fluid.
#pragma once

#include "model/model.hpp"

#include <span>

namespace ferretsim {

/// Against gravity, or along y if there is none.
Vec3 upwardOf(const Vec3& gravity);

/// A solid in the world. Its axes may be stretched and sheared, as those of a soft body's cell are.
struct PlacedSolid {
    const Shape* shape = nullptr;
    double volume = 0; ///< m³ in its own frame
    Vec3 centre;       ///< of that volume, in its own frame
    Vec3 position;     ///< of that centre, in the world
    Mat3 axes;
    double radius = 0; ///< m in the world; it reaches no farther from there
    Vec3 velocity;
};

/// What of a solid is in one fluid.
struct Portion {
    double share = 0;     ///< of its volume
    Vec3 moment;          ///< that share times its offset from the centre, in the solid's own frame
    double waterline = 0; ///< 1/m; how fast the share grows as the solid sinks
};

/// Gives a portion for each fluid. They are exact where all the faces that cut the solid are parallel, and
/// otherwise cuts in different directions count as independent. Returns the seconds in which, at its
/// velocity, a quarter of the solid could next have crossed a face.
double divideAmongFluids(const Model& model, const Vec3& up, const PlacedSolid& solid,
                         std::span<Portion> portions);

} // namespace ferretsim
