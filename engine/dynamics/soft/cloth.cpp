// A membrane in plane stress. Stretch is measured along each edge of the grid and shear between each cell's
// diagonals, which leaves a cell free to fold either way.
#include "dynamics/soft/elasticity.hpp"
#include "math/lane.hpp"

#include <algorithm>
#include <utility>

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
    Cloth(const SoftMesh& mesh, const Burden& burden, std::span<const Particle> particles)
        : nx_(mesh.grid.counts[0]), nz_(mesh.grid.counts[2]), hx_(mesh.spacing.x), hz_(mesh.spacing.z),
          bending_(mesh.grid.bendStiffness),
          membrane_(mesh.grid.youngModulus > 0 ? elasticMembrane(mesh.grid)
                                               : unstretchingMembrane(mesh, burden)),
          strains_(particles.size()) {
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
                const Strains& own = strains_[i];
                stretching += membrane_.alongX * stripShare(z, nz_) * square(own.x) +
                              membrane_.alongZ * stripShare(x, nx_) * square(own.z) +
                              membrane_.shear * square(own.shear);
                if (x > 0 && x + 1 < nx_)
                    flexing += stripShare(z, nz_) * bendSquared(particles, i, 1) / square(hx_ * hx_);
                if (z > 0 && z + 1 < nz_)
                    flexing += stripShare(x, nx_) * bendSquared(particles, i, nx_) / square(hz_ * hz_);
                if (x + 1 == nx_ || z + 1 == nz_)
                    continue;
                stretching +=
                    membrane_.poisson * (own.x + strains_[i + nx_].x) * (own.z + strains_[i + 1].z) / 2;
                flexing += 2 *
                           lengthSquared(particles[i].position - particles[i + 1].position -
                                         particles[i + nx_].position + particles[i + nx_ + 1].position) /
                           square(hx_ * hz_);
            }
        }
        return (stretching + bending_ * flexing) * hx_ * hz_ / 2;
    }

private:
    /// Of the two edges and the cell that begin at a particle.
    struct Strains {
        double x = 0;
        double z = 0;
        double shear = 0;
    };

    /// A line of particles at the border stands for half a strip.
    static double stripShare(Index line, Index lines) { return line == 0 || line == lines - 1 ? 0.5 : 1; }

    /// The pull along an edge. `strain` is the last one, and is replaced.
    template <class T>
    FERRETSIM_INLINE static Vector3<T> edgePull(const Vector3<T>& span, double perLength, T stiffness,
                                                double lead, T& strain) {
        const T distance = sqrt(lengthSquared(span) + 1e-40);
        const T last = std::exchange(strain, distance * perLength - 1.0);
        return span * (stiffness * (strain + (strain - last) * lead) / distance);
    }

    /// Stretch and shear, which take most of a cloth's time. Rows of cells go two at once, in lanes that
    /// every processor has.
    void addMembrane(std::span<const Particle> particles, double lead, std::span<Vec3> forces) {
        shortestDiagonal_ = infinity;
        longestDiagonal_ = 0;
        Index z = 0;
        for (; z + 2 < nz_; z += 2)
            addRows<Lane<double, 2>>(particles, z, lead, forces);
        if (z + 1 < nz_)
            addRows<Lane<double, 1>>(particles, z, lead, forces);

        const auto addBorder = [&](Index from, Index to, double side, double stiffness, double& strain) {
            const Vec3 pull = edgePull(particles[to].position - particles[from].position, 1 / side,
                                       stiffness / 2, lead, strain);
            forces[from] += pull;
            forces[to] -= pull;
        };
        for (Index i = nx_ * (nz_ - 1); i + 1 < nx_ * nz_; ++i)
            addBorder(i, i + 1, hx_, membrane_.alongX * hz_, strains_[i].x);
        for (Index i = nx_ - 1; i + 1 < nx_ * nz_; i += nx_)
            addBorder(i, i + nx_, hz_, membrane_.alongZ * hx_, strains_[i].z);
    }

    /// For a row of cells in each lane: their shear, and the two edges at each one's first corner.
    template <class L>
    [[gnu::flatten]] void addRows(std::span<const Particle> particles, Index firstRow, double lead,
                                  std::span<Vec3> forces) {
        const std::size_t nx = nx_;
        const auto lanesOf = [&](std::size_t i, const auto& read) {
            if constexpr (L::width == 1)
                return L(read(i));
            else
                return L::of(typename L::Vector{read(i), read(i + nx)});
        };
        const auto placeAt = [&](std::size_t i) {
            return Vector3<L>{lanesOf(i, [&](std::size_t k) { return particles[k].position.x; }),
                              lanesOf(i, [&](std::size_t k) { return particles[k].position.y; }),
                              lanesOf(i, [&](std::size_t k) { return particles[k].position.z; })};
        };
        // One lane's far row is the next lane's near row.
        const auto push = [&](std::size_t i, const Vector3<L>& near, const Vector3<L>& far) {
            constexpr int last = L::width - 1;
            forces[i] += {near.x[0], near.y[0], near.z[0]};
            if constexpr (L::width == 2)
                forces[i + nx] += {far.x[0] + near.x[1], far.y[0] + near.y[1], far.z[0] + near.z[1]};
            forces[i + L::width * nx] += {far.x[last], far.y[last], far.z[last]};
        };

        const double perX = 1 / hx_;
        const double perZ = 1 / hz_;
        const double shear = membrane_.shear / 2;
        const double fullAlongZ = membrane_.alongZ * hx_;
        L alongZ = fullAlongZ / 2;
        L alongX = membrane_.alongX * hz_;
        alongX.set(0, alongX[0] * stripShare(firstRow, nz_));
        L shortest = shortestDiagonal_;
        L longest = longestDiagonal_;
        Vector3<L> onNear;
        Vector3<L> onFar;
        std::size_t i = firstRow * nx;
        for (const std::size_t end = i + nx - 1; i < end; ++i, alongZ = fullAlongZ) {
            const Vector3<L> corner = placeAt(i);
            const Vector3<L> edgeX = placeAt(i + 1) - corner;
            const Vector3<L> edgeZ = placeAt(i + nx) - corner;
            const Vector3<L> rising = placeAt(i + nx + 1) - corner;
            const Vector3<L> falling = edgeX - edgeZ;
            const L risingSquared = lengthSquared(rising);
            const L fallingSquared = lengthSquared(falling);
            shortest = min(shortest, min(risingSquared, fallingSquared));
            longest = max(longest, max(risingSquared, fallingSquared));

            L strainX = lanesOf(i, [&](std::size_t k) { return strains_[k].x; });
            L strainZ = lanesOf(i, [&](std::size_t k) { return strains_[k].z; });
            const L lastSkew = lanesOf(i, [&](std::size_t k) { return strains_[k].shear; });
            const L skew = (risingSquared - fallingSquared) * (perX * perZ / 4);
            const L diagonalPull = (skew + (skew - lastSkew) * lead) * shear;
            const Vector3<L> pullX = edgePull(edgeX, perX, alongX, lead, strainX);
            const Vector3<L> pullZ = edgePull(edgeZ, perZ, alongZ, lead, strainZ);
            for (int lane = 0; lane < L::width; ++lane)
                strains_[i + lane * nx] = {strainX[lane], strainZ[lane], skew[lane]};

            push(i, onNear + pullX + pullZ + rising * diagonalPull, onFar - pullZ - falling * diagonalPull);
            onNear = falling * diagonalPull - pullX;
            onFar = -(rising * diagonalPull);
        }
        push(i, onNear, onFar);
        shortestDiagonal_ = min(shortest[0], shortest[L::width - 1]);
        longestDiagonal_ = max(longest[0], longest[L::width - 1]);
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
            for (Index i = z * nx_; i + 1 < (z + 1) * nx_; ++i) {
                const double alongX = membrane_.poisson * hz_ * (strains_[i].z + strains_[i + 1].z) / 4;
                const double alongZ = membrane_.poisson * hx_ * (strains_[i].x + strains_[i + nx_].x) / 4;
                pull(i, i + 1, hx_ * (1 + strains_[i].x), alongX);
                pull(i + nx_, i + nx_ + 1, hx_ * (1 + strains_[i + nx_].x), alongX);
                pull(i, i + nx_, hz_ * (1 + strains_[i].z), alongZ);
                pull(i + 1, i + nx_ + 1, hz_ * (1 + strains_[i + 1].z), alongZ);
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
    std::vector<Strains> strains_;
};

} // namespace

std::unique_ptr<Elasticity> clothElasticity(const SoftMesh& mesh, const Burden& burden,
                                            std::span<const Particle> particles) {
    return std::make_unique<Cloth>(mesh, burden, particles);
}

} // namespace ferretsim
