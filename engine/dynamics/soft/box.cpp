// Corotated linear elasticity on hexahedra. With F the deformation at a cell's centre and R the rotation
// nearest to it, the energy density is μ·|F − R|² + ½·λ·trace²(RᵀF − 1). That pushes an inverted cell back
// out.
#include "dynamics/soft/elasticity.hpp"
#include "dynamics/soft/nearest_rotation.hpp"

namespace ferretsim {
namespace {

/// A value at each corner of a cell, with bits 0, 1 and 2 of the index for x, y and z; or the same as modes,
/// whose bits say along which axes they alternate. Modes 1, 2 and 4 are the gradient.
using CellValues = std::array<Vec3, 8>;

/// The Walsh–Hadamard transform. Its transpose has the opposite `sign`.
void transformCell(CellValues& values, double sign) {
    for (std::size_t bit = 1; bit < values.size(); bit *= 2) {
        for (std::size_t low = 0; low < values.size(); ++low) {
            if ((low & bit) == 0) {
                const Vec3 first = values[low];
                values[low] = first + values[low | bit] * sign;
                values[low | bit] -= first * sign;
            }
        }
    }
}

class SoftBox final : public Elasticity {
public:
    SoftBox(const SoftMesh& mesh, const Quat& rotation) : counts_(mesh.grid.counts) {
        const SoftGrid& grid = mesh.grid;
        const Vec3& h = mesh.spacing;
        const double volume = h.x * h.y * h.z;
        const double mu = grid.youngModulus / (2 * (1 + grid.poissonRatio));
        const double lambda = 2 * mu * grid.poissonRatio / (1 - 2 * grid.poissonRatio);
        shear_ = mu * volume;
        bulk_ = lambda * volume;
        perSide_ = {1 / (4 * h.x), 1 / (4 * h.y), 1 / (4 * h.z)};

        // The centre does not feel a cell bend. Those modes get the stiffness of a beam along the longer
        // side.
        const auto beam = [&](double side) { return grid.youngModulus * volume / (48 * side * side); };
        bending_ = {beam(max(h.x, h.y)), beam(max(h.x, h.z)), beam(max(h.y, h.z)), beam(largest(h)) / 3};

        constexpr double reserve = 1.5; // a squashed cell is stiffer against turning
        const double modulus = max(lambda, 0) * 16 * lengthSquared(perSide_) + 2 * mu / square(smallest(h));
        frequency_ = sqrt(reserve * 4 * modulus * volumeOf(grid) / grid.mass);
        rotations_.assign(std::size_t{counts_[0] - 1} * (counts_[1] - 1) * (counts_[2] - 1), rotation);
    }

    [[nodiscard]] double highestFrequency() const override { return frequency_; }

    void addForces(std::span<const Particle> particles, double /*elapsed*/, std::span<Vec3> forces) override {
        const auto [nx, ny, nz] = counts_;
        const std::array<Index, 8> corners{0,       1,           nx,           nx + 1,
                                           nx * ny, nx * ny + 1, nx * ny + nx, nx * ny + nx + 1};
        auto rotation = rotations_.begin();
        energy_ = 0;
        for (Index z = 0; z + 1 < nz; ++z) {
            for (Index y = 0; y + 1 < ny; ++y) {
                for (Index x = 0; x + 1 < nx; ++x) {
                    const Index first = x + nx * (y + ny * z);
                    CellValues places;
                    CellValues velocities;
                    for (std::size_t i = 0; i < corners.size(); ++i) {
                        places[i] = particles[first + corners[i]].position - particles[first].position;
                        velocities[i] = particles[first + corners[i]].velocity;
                    }
                    const CellValues resistance = resistanceOf(places, velocities, *rotation++);
                    for (std::size_t i = 0; i < corners.size(); ++i)
                        forces[first + corners[i]] -= resistance[i];
                }
            }
        }
    }

    [[nodiscard]] double energy(std::span<const Particle> /*particles*/) const override { return energy_; }

private:
    [[nodiscard]] Mat3 gradientOf(const CellValues& modes) const {
        return {modes[1] * perSide_.x, modes[2] * perSide_.y, modes[4] * perSide_.z};
    }

    /// The opposite of the force on each corner. Adds the cell's energy to the sum.
    CellValues resistanceOf(CellValues& places, CellValues& velocities, Quat& rotation) {
        transformCell(places, 1);
        transformCell(velocities, 1);
        const Mat3 f = gradientOf(places);
        const Mat3 rate = gradientOf(velocities);
        rotation = nearestRotation(f, rotation);
        const Mat3 r = axesOf(rotation);
        const double lead = viscousTime(frequency_);
        const double swelling =
            dot(r.x, f.x + rate.x * lead) + dot(r.y, f.y + rate.y * lead) + dot(r.z, f.z + rate.z * lead) - 3;
        // Viscosity acts on the rate of FᵀF, which a spinning cell keeps at zero.
        const double viscosity =
            3 * lead / max(lengthSquared(f.x) + lengthSquared(f.y) + lengthSquared(f.z), 3);

        energy_ += bulk_ / 2 * square(dot(r.x, f.x) + dot(r.y, f.y) + dot(r.z, f.z) - 3);

        CellValues modes{};
        for (int axis = 0; axis < 3; ++axis) {
            const Vec3 viscous =
                f * (transposeTimes(f, rate[axis]) + transposeTimes(rate, f[axis])) * viscosity;
            const Vec3 stress = ((f[axis] - r[axis]) * 2 + viscous) * shear_ + r[axis] * (bulk_ * swelling);
            modes[1U << axis] = stress * perSide_[axis];
            energy_ += shear_ * lengthSquared(f[axis] - r[axis]);
        }
        constexpr std::array<std::size_t, 4> bent{3, 5, 6, 7};
        for (std::size_t i = 0; i < bent.size(); ++i) {
            energy_ += bending_[i] / 2 * lengthSquared(places[bent[i]]);
            modes[bent[i]] = (places[bent[i]] + velocities[bent[i]] * lead) * bending_[i];
        }
        transformCell(modes, -1);
        return modes;
    }

    std::array<Index, 3> counts_;
    double shear_ = 0;                ///< J; μ times a cell's volume
    double bulk_ = 0;                 ///< J; λ likewise
    Vec3 perSide_;                    ///< 1/m; from a mode to a gradient
    std::array<double, 4> bending_{}; ///< N/m
    double frequency_ = 0;
    double energy_ = 0;
    std::vector<Quat> rotations_; ///< each cell's latest
};

} // namespace

std::unique_ptr<Elasticity> boxElasticity(const SoftMesh& mesh, const Quat& rotation) {
    return std::make_unique<SoftBox>(mesh, rotation);
}

} // namespace ferretsim
