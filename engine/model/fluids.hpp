// A level's fluids, and its bodies as those meet them.
#pragma once

#include "geometry/flow_shape.hpp"
#include "support/index.hpp"

#include <optional>

namespace ferretsim {

struct Level;
struct Model;

/// Its velocity is in Settings::currents.
struct Fluid {
    double density = 0;            ///< kg/m³
    double viscosity = 0;          ///< Pa·s
    std::optional<double> surface; ///< m from the origin, against gravity
    Index zone = noIndex;
};

/// Of a square plate broadside.
inline constexpr double plateDrag = 1.17;

/// A solid with the handbook's figures for its drag. Each Vec3 is by the axes of its frame.
struct Immersible : FlowShape {
    Shape shape; ///< without its cavities
    /// m²; the drag coefficient times the area, for motion along the axis and against it.
    Vec3 dragAhead, dragBehind;
    /// For the force along each axis, how much the squared speed along each counts. Flow along a rod adds
    /// nothing to the drag across it.
    Mat3 crossflow;
    Vec3 skinAreas;        ///< m²; what a flow along the axis rubs on
    Vec3 perLength;        ///< 1/m
    Vec3 gyration;         ///< m²; the surface's mean squared distance from the axis
    double shearDepth = 0; ///< m; as far as a creeping flow turns with it
    int thinAxis = 0;
    double thinness = 0; ///< 1 for a plate, down to 0 for what is too thick to be a wing
};

/// A dynamic body.
struct FluidBody {
    Index firstShape =
        0; ///< in Model::immersibles: one for each collider, or a soft body at rest, with a rope along y
    std::optional<double> dragCoefficient;
    // Sums over those shapes.
    double volume = 0;     ///< m³
    double surface = 0;    ///< m²
    double stokesDrag = 0; ///< m; along whichever axis has most
};

/// The model's bodies, colliders and zones must be in place.
void compileFluids(const Level& level, Model& model);

} // namespace ferretsim
