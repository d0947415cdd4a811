#include "dynamics/soft/elasticity.hpp"

#include <numbers>

namespace ferretsim {
namespace {

/// E·A in newtons. A rope tied taut between two posts carries many times its weight, so one that does not
/// stretch gives only 0.01% under that weight, and 0.05% under its load.
double axialRigidity(const SoftGrid& grid, const Burden& burden) {
    constexpr double heaviestLoad = 1e4; // times its own mass
    if (grid.youngModulus > 0)
        return grid.youngModulus * std::numbers::pi * square(grid.radius);
    return burden.gravity * (grid.mass / 1e-4 + min(burden.jointedMass, heaviestLoad * grid.mass) / 5e-4);
}

class Rope final : public Elasticity {
public:
    Rope(const SoftMesh& mesh, const Burden& burden)
        : segment_(mesh.spacing.x), stretching_(axialRigidity(mesh.grid, burden) / segment_),
          bending_(mesh.grid.bendStiffness / (segment_ * segment_ * segment_)),
          frequency_(sqrt((4 * stretching_ + 16 * bending_) / (2 * mesh.masses.front()))) {}

    [[nodiscard]] double highestFrequency() const override { return frequency_; }

    void addForces(std::span<const Particle> particles, double /*elapsed*/, std::span<Vec3> forces) override {
        const double lead = viscousTime(frequency_);
        for (Index i = 1; i < countOf(particles); ++i) {
            const Vec3 span = particles[i].position - particles[i - 1].position;
            const double distance = length(span);
            const Vec3 along = span * (1 / max(distance, segment_ * 1e-9));
            const double rate = dot(particles[i].velocity - particles[i - 1].velocity, along);
            const Vec3 pull = along * (stretching_ * (distance - segment_ + lead * rate));
            forces[i - 1] += pull;
            forces[i] -= pull;
        }
        if (bending_ > 0)
            for (Index i = 1; i + 1 < countOf(particles); ++i)
                addBending(particles, i, 1, bending_, lead, forces);
    }

    [[nodiscard]] double energy(std::span<const Particle> particles) const override {
        double sum = 0;
        for (Index i = 1; i < countOf(particles); ++i)
            sum += stretching_ * square(length(particles[i].position - particles[i - 1].position) - segment_);
        for (Index i = 1; i + 1 < countOf(particles); ++i)
            sum += bending_ * bendSquared(particles, i, 1);
        return sum / 2;
    }

private:
    double segment_;    ///< m
    double stretching_; ///< N/m
    double bending_;    ///< N/m
    double frequency_;
};

} // namespace

std::unique_ptr<Elasticity> ropeElasticity(const SoftMesh& mesh, const Burden& burden) {
    return std::make_unique<Rope>(mesh, burden);
}

} // namespace ferretsim
