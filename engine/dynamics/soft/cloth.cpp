// A membrane in plane stress. Stretch is measured along each edge of the grid and shear between each cell's
// diagonals, which leaves a cell free to fold either way.
#include "dynamics/soft/elasticity.hpp"
#include "dynamics/soft/membrane.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

/// Tension for each unit of strain, in N/m.
struct Membrane {
    double alongX = 0;
    double alongZ = 0;
    double poisson = 0; ///< along one axis, for strain along the other
    double shear = 0;
};

// Hung by an edge, a cloth stretches by half of weight / (stiffness · width). The time that a step takes
// grows with the root of the stiffness, so a coarse cloth can afford a reserve for hanging by its corners.
Membrane unstretchingMembrane(const SoftMesh& mesh, const Burden& burden) {
    constexpr double stretch = 9e-4;
    constexpr double mostReserve = 8;
    const SoftGrid& grid = mesh.grid;
    const double reserve = std::clamp(4096.0 / countOf(mesh.places), 1.0, mostReserve) *
                           min(1 + 2 * burden.jointedMass / grid.mass, mostReserve);
    const double force = reserve * grid.mass * burden.gravity / (2 * stretch);
    return {force / grid.size.z, force / grid.size.x, 0, force / (2 * max(grid.size.x, grid.size.z))};
}

Membrane elasticMembrane(const SoftGrid& grid) {
    const double stiffness = grid.youngModulus * 2 * grid.radius / (1 - square(grid.poissonRatio));
    return {stiffness, stiffness, stiffness * grid.poissonRatio, stiffness * (1 - grid.poissonRatio) / 2};
}

class Cloth final : public Elasticity {
public:
    Cloth(const SoftMesh& mesh, const Burden& burden, std::span<const Particle> particles,
          VectorTarget target)
        : nx_(mesh.grid.counts[0]), nz_(mesh.grid.counts[2]), hx_(mesh.spacing.x), hz_(mesh.spacing.z),
          bending_(mesh.grid.bendStiffness),
          membrane_(mesh.grid.youngModulus > 0 ? elasticMembrane(mesh.grid)
                                               : unstretchingMembrane(mesh, burden)),
          kernel_(membraneKernelFor(target)),
          pitch_((nx_ + membranePadding - 1) / membranePadding * membranePadding), strainX_(pitch_ * nz_),
          strainZ_(pitch_ * nz_), skew_(pitch_ * nz_),
          scratch_(MembranePass::scratchRows * (pitch_ + membranePadding)) {
        const double coupling = abs(membrane_.poisson);
        const double stretching =
            4 * max((membrane_.alongX + coupling) / square(hx_), (membrane_.alongZ + coupling) / square(hz_));
        const double flexing = bending_ * square(4 / square(hx_) + 4 / square(hz_));
        frequency_ = sqrt((stretching + flexing) * mesh.grid.size.x * mesh.grid.size.z / mesh.grid.mass);

        // Rates of strain are differences from the last call, so the first needs a moment to look back to.
        std::vector<Particle> before(particles.begin(), particles.end());
        for (Particle& particle : before)
            particle.position -= particle.velocity * (1 / frequency_);
        std::vector<Vec3> unused(particles.size());
        addMembrane(before, 0, unused);
    }

    // Edges that are at right angles when flat add their stiffness as a cell folds, by the cosine between
    // them. And shear stiffens as the diagonals lengthen.
    [[nodiscard]] double highestFrequency() const override {
        const double flat = square(hx_) + square(hz_);
        const double cosine = min(max(flat - shortestDiagonal_, 0) / (2 * hx_ * hz_), 1);
        return frequency_ * sqrt(max(longestDiagonal_ / flat, 1) + cosine);
    }

    void addForces(std::span<const Particle> particles, double elapsed, std::span<Vec3> forces) override {
        const double lead = viscousTime(frequency_) / (elapsed > 0 ? elapsed : 1 / frequency_);
        addMembrane(particles, lead, forces);
        if (membrane_.poisson != 0)
            addNarrowing(particles, forces);
        if (bending_ > 0)
            addFlexure(particles, forces);
    }

    [[nodiscard]] double energy(std::span<const Particle> particles) const override {
        double stretching = 0;
        double flexing = 0;
        for (Index z = 0, i = 0; z < nz_; ++z) {
            for (Index x = 0; x < nx_; ++x, ++i) {
                const std::size_t k = z * pitch_ + x;
                stretching += membrane_.alongX * stripShare(z, nz_) * square(strainX_[k]) +
                              membrane_.alongZ * stripShare(x, nx_) * square(strainZ_[k]) +
                              membrane_.shear * square(skew_[k]);
                if (x > 0 && x + 1 < nx_)
                    flexing += stripShare(z, nz_) * bendSquared(particles, i, 1) / square(hx_ * hx_);
                if (z > 0 && z + 1 < nz_)
                    flexing += stripShare(x, nx_) * bendSquared(particles, i, nx_) / square(hz_ * hz_);
                if (x + 1 == nx_ || z + 1 == nz_)
                    continue;
                stretching += membrane_.poisson * (strainX_[k] + strainX_[k + pitch_]) *
                              (strainZ_[k] + strainZ_[k + 1]) / 2;
                flexing += 2 *
                           lengthSquared(particles[i].position - particles[i + 1].position -
                                         particles[i + nx_].position + particles[i + nx_ + 1].position) /
                           square(hx_ * hz_);
            }
        }
        return (stretching + bending_ * flexing) * hx_ * hz_ / 2;
    }

private:
    /// A line of particles at the border stands for half a strip.
    static double stripShare(Index line, Index lines) { return line == 0 || line == lines - 1 ? 0.5 : 1; }

    void addMembrane(std::span<const Particle> particles, double lead, std::span<Vec3> forces) {
        MembranePass pass{.nx = nx_,
                          .nz = nz_,
                          .pitch = pitch_,
                          .perX = 1 / hx_,
                          .perZ = 1 / hz_,
                          .alongX = membrane_.alongX * hz_,
                          .alongZ = membrane_.alongZ * hx_,
                          .shear = membrane_.shear,
                          .lead = lead,
                          .particles = particles.data(),
                          .forces = forces.data(),
                          .strainX = strainX_.data(),
                          .strainZ = strainZ_.data(),
                          .skew = skew_.data(),
                          .scratch = scratch_.data()};
        kernel_(pass);
        shortestDiagonal_ = pass.shortestDiagonal;
        longestDiagonal_ = pass.longestDiagonal;
    }

    /// Poisson's effect: a cell's mean strain along one axis pulls on its two edges along the other.
    void addNarrowing(std::span<const Particle> particles, std::span<Vec3> forces) const {
        const auto pull = [&](Index from, Index to, double distance, double tension) {
            const Vec3 force =
                (particles[to].position - particles[from].position) * (tension / max(distance, 1e-20));
            forces[from] += force;
            forces[to] -= force;
        };
        for (Index z = 0; z + 1 < nz_; ++z) {
            for (Index x = 0; x + 1 < nx_; ++x) {
                const Index i = z * nx_ + x;
                const std::size_t k = z * pitch_ + x;
                const double alongX = membrane_.poisson * hz_ * (strainZ_[k] + strainZ_[k + 1]) / 4;
                const double alongZ = membrane_.poisson * hx_ * (strainX_[k] + strainX_[k + pitch_]) / 4;
                pull(i, i + 1, hx_ * (1 + strainX_[k]), alongX);
                pull(i + nx_, i + nx_ + 1, hx_ * (1 + strainX_[k + pitch_]), alongX);
                pull(i, i + nx_, hz_ * (1 + strainZ_[k]), alongZ);
                pull(i + 1, i + nx_ + 1, hz_ * (1 + strainZ_[k + 1]), alongZ);
            }
        }
    }

    /// A plate's energy, ½·D·(w_xx² + 2·w_xz² + w_zz²).
    void addFlexure(std::span<const Particle> particles, std::span<Vec3> forces) const {
        const double lead = viscousTime(frequency_);
        const double alongX = bending_ * hz_ / (hx_ * hx_ * hx_);
        const double alongZ = bending_ * hx_ / (hz_ * hz_ * hz_);
        const double twisting = 2 * bending_ / (hx_ * hz_);
        const auto ahead = [&](Index i) { return particles[i].position + particles[i].velocity * lead; };
        for (Index z = 0, i = 0; z < nz_; ++z) {
            for (Index x = 0; x < nx_; ++x, ++i) {
                if (x > 0 && x + 1 < nx_)
                    addBending(particles, i, 1, alongX * stripShare(z, nz_), lead, forces);
                if (z > 0 && z + 1 < nz_)
                    addBending(particles, i, nx_, alongZ * stripShare(x, nx_), lead, forces);
                if (x + 1 == nx_ || z + 1 == nz_)
                    continue;
                const Vec3 push = (ahead(i) - ahead(i + 1) - ahead(i + nx_) + ahead(i + nx_ + 1)) * twisting;
                forces[i] -= push;
                forces[i + 1] += push;
                forces[i + nx_] += push;
                forces[i + nx_ + 1] -= push;
            }
        }
    }

    Index nx_, nz_;
    double hx_, hz_; ///< m
    double bending_; ///< N·m
    Membrane membrane_;
    double frequency_ = 0;
    double shortestDiagonal_ = 0; ///< m²
    double longestDiagonal_ = 0;
    MembraneKernel kernel_;
    std::size_t pitch_; ///< this and the rest are as in MembranePass
    std::vector<double> strainX_, strainZ_, skew_, scratch_;
};

} // namespace

std::unique_ptr<Elasticity> clothElasticity(const SoftMesh& mesh, const Burden& burden,
                                            std::span<const Particle> particles, VectorTarget target) {
    return std::make_unique<Cloth>(mesh, burden, particles, target);
}

} // namespace ferretsim
