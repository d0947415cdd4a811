#pragma once

#include "laws/air.hpp"
#include "laws/vec6.hpp"

namespace ferretsim {

/// The pushes of the air on one rigid body, summed about its centre of mass in world axes.
class AirLoad {
public:
    /// The resistance is most of the work, so it is summed only if it is wanted.
    explicit AirLoad(bool withResistance) : withResistance_(withResistance) {}

    /// `point` is where the flow was taken, and `drag` how much of its velocity is fed back.
    void add(const Vec3& point, double drag, const Airflow& flow, const AirPush& push);

    /// Force and torque.
    [[nodiscard]] Vec6 load() const;

    /// C, such that with the pushes' coefficients held, the load falls by C·Δv as the body speeds up.
    [[nodiscard]] Mat6 resistance() const;

    /// 1/s; about the highest rate at which the air can change the body's velocity, given its largest
    /// inverse mass and inverse moment of inertia.
    [[nodiscard]] double rate(double inverseMass, double inverseInertia) const {
        return grossDrag_ * (inverseMass + inverseInertia * reachSquared_);
    }

private:
    [[nodiscard]] Vec6 withoutRounding(Vec6 load, double grossForce) const;

    Vec6 load_{};
    Mat6 resistance_{};
    double grossForce_ = 0;   ///< N; the sum of the pushes' sizes
    double grossDrag_ = 0;    ///< N·s/m; the sum of their coefficients, with drag and lift
    double reachSquared_ = 0; ///< m²; of the farthest push
    bool withResistance_;
};

} // namespace ferretsim
