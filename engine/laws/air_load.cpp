#include "laws/air_load.hpp"

namespace ferretsim {

void AirLoad::add(const Vec3& point, double drag, const Airflow& flow, const AirPush& push) {
    const Vec3 lever = point + push.offset;
    const auto loadAt = [&](const Vec3& airVelocity) {
        const Vec3 force = push.forceAt(airVelocity);
        return stacked(force, cross(lever, force));
    };
    const double gross = push.coefficient * (1 + largest(abs(push.liftAxis)));
    load_ = plusTimes(load_, loadAt(flow.velocity), 1);
    grossForce_ += gross * largest(abs(flow.velocity));
    grossDrag_ += gross * drag;
    reachSquared_ = max(reachSquared_, max(lengthSquared(point), lengthSquared(lever)));
    if (!withResistance_)
        return;
    for (std::size_t i = 0; i < 3; ++i) {
        Vec3 axis;
        axis[static_cast<int>(i)] = 1;
        resistance_[i] = plusTimes(resistance_[i], loadAt(axis), drag);
        resistance_[i + 3] = plusTimes(resistance_[i + 3], loadAt(cross(axis, point)), drag);
    }
}

Vec6 AirLoad::load() const {
    return withoutRounding(load_, grossForce_);
}

Mat6 AirLoad::resistance() const {
    Mat6 columns{};
    for (std::size_t i = 0; i < columns.size(); ++i)
        columns[i] = withoutRounding(resistance_[i], i < 3 ? grossDrag_ : grossDrag_ * sqrt(reachSquared_));
    return columns;
}

/// What is left of pushes that cancel is rounding, which an unstable pose would amplify. Dropping it keeps
/// a symmetric body in a symmetric flow exactly so, in whatever order its faces come.
Vec6 AirLoad::withoutRounding(Vec6 load, double grossForce) const {
    const double leastForce = 1e-13 * grossForce;
    const double leastTorque = leastForce * sqrt(reachSquared_);
    for (std::size_t i = 0; i < load.size(); ++i)
        if (abs(load[i]) < (i < 3 ? leastForce : leastTorque))
            load[i] = 0;
    return load;
}

} // namespace ferretsim
