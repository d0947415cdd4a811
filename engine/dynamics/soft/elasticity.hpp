// The forces inside a soft body. docs/soft-bodies.md describes each kind.
#pragma once

#include "dynamics/vector_target.hpp"
#include "model/soft_body.hpp"
#include "state/particle.hpp"

#include <memory>

namespace ferretsim {

/// The damping ratio of a mesh's highest mode. A slower mode's is less in proportion to its frequency.
inline constexpr double highestModeDamping = 0.1;

/// The seconds by which stress leads strain, given the highest mode's rad/s.
constexpr double viscousTime(double frequency) {
    return 2 * highestModeDamping / frequency;
}

/// It lasts for one step.
class Elasticity {
public:
    Elasticity() = default;
    Elasticity(const Elasticity&) = delete;
    Elasticity& operator=(const Elasticity&) = delete;
    virtual ~Elasticity() = default;

    /// rad/s; at least that of the highest mode.
    [[nodiscard]] virtual double highestFrequency() const = 0;

    /// The particles have moved for `elapsed` seconds since the last call, or not at all before the first.
    virtual void addForces(std::span<const Particle> particles, double elapsed, std::span<Vec3> forces) = 0;

    /// J; what is stored in the particles as addForces last saw them.
    [[nodiscard]] virtual double energy(std::span<const Particle> particles) const = 0;
};

/// m/s². Where gravity is weaker, what is sized by a weight is sized by this.
inline constexpr double leastGravity = 9.81;

/// What a rope or cloth that does not stretch is made stiff enough for.
struct Burden {
    double gravity = 0;     ///< m/s²
    double jointedMass = 0; ///< kg
};

std::unique_ptr<Elasticity> ropeElasticity(const SoftMesh& mesh, const Burden& burden);
std::unique_ptr<Elasticity> clothElasticity(const SoftMesh& mesh, const Burden& burden,
                                            std::span<const Particle> particles, VectorTarget target);
std::unique_ptr<Elasticity> boxElasticity(const SoftMesh& mesh, const Quat& rotation);

/// Straightens three particles in a row, `stride` apart. Their energy is ½·stiffness·|second difference|²,
/// which no rotation changes.
inline void addBending(std::span<const Particle> particles, Index middle, Index stride, double stiffness,
                       double lead, std::span<Vec3> forces) {
    const auto ahead = [&](Index i) { return particles[i].position + particles[i].velocity * lead; };
    const Vec3 push = (ahead(middle - stride) + ahead(middle + stride) - ahead(middle) * 2) * stiffness;
    forces[middle - stride] -= push;
    forces[middle] += push * 2;
    forces[middle + stride] -= push;
}

/// m²; the square of that second difference.
inline double bendSquared(std::span<const Particle> particles, Index middle, Index stride) {
    return lengthSquared(particles[middle - stride].position + particles[middle + stride].position -
                         particles[middle].position * 2);
}

} // namespace ferretsim
