// Stretch and shear, which take most of a cloth's time, and so are compiled for each vector target.
#pragma once

#include "dynamics/vector_target.hpp"
#include "state/particle.hpp"

#include <cstddef>

namespace ferretsim {

/// Rows of numbers are padded to a multiple of the widest lane.
inline constexpr std::size_t membranePadding = 8;

/// One pass over a cloth. It has plain pointers, since a container's functions would be code that all
/// targets share.
struct MembranePass {
    static constexpr std::size_t scratchRows = 23;

    std::size_t nx = 0;
    std::size_t nz = 0;
    std::size_t pitch = 0; ///< nx, padded
    double perX = 0;       ///< 1/m; of a cell's sides
    double perZ = 0;
    double alongX = 0; ///< N in an inner edge for each unit of strain
    double alongZ = 0;
    double shear = 0; ///< N/m
    double lead = 0;  ///< how many times its latest change is added to a strain, for viscosity

    const Particle* particles = nullptr;
    Vec3* forces = nullptr; ///< added to

    /// Of the two edges and the cell that begin at each particle, or 0 past the border, in rows of `pitch`.
    /// They are those of the last pass, and are replaced.
    double* strainX = nullptr;
    double* strainZ = nullptr;
    double* skew = nullptr;
    double* scratch = nullptr; ///< `scratchRows` rows of pitch + membranePadding, which begin as zeros

    double shortestDiagonal = 0; ///< m²; the pass finds these two
    double longestDiagonal = 0;
};

/// Defined, for vectors of that many bytes, by targets/membrane.cpp.
template <int Bytes>
void pullMembrane(MembranePass& pass);

using MembraneKernel = void (*)(MembranePass&);

MembraneKernel membraneKernelFor(VectorTarget target);

} // namespace ferretsim
