// Integrates a rigid body's velocity through a wind or a fluid, with its pose held.
#pragma once

#include "laws/vec6.hpp"
#include "model/model.hpp"

namespace ferretsim {

/// The equation of motion near one velocity v₀ is v′ = acceleration − decay·(v − v₀).
struct FlowResponse {
    Vec6 acceleration{};
    double rate = 0; ///< 1/s; about the largest of decay's eigenvalues
};

class FlowLaw {
public:
    virtual ~FlowLaw() = default;

    /// Fills in the decay too, unless that is null.
    virtual FlowResponse responseAt(const Vec6& velocity, Mat6* decay) const = 0;
};

/// With the body's own damping, which goes into the decay too.
FlowResponse withDamping(FlowResponse response, const Vec6& velocity, const MassAndDrag<double>& body,
                         Mat6* decay);

/// The mean acceleration over `seconds`, which may be 0. It is second order, and reaches terminal speed
/// without overshoot however light the body.
Vec6 meanOverKick(const FlowLaw& law, const Vec6& velocity, double seconds);

/// The same at half the cost, from a guess of it that is right to first order, as the last kick's is. The
/// acceleration has the part `known`, which no velocity changes. Nothing if the guess is too far out.
std::optional<Vec6> meanFromGuess(const FlowLaw& law, const Vec6& velocity, double seconds, const Vec6& guess,
                                  const Vec6& known);

/// Pivoting can leave rounding in a locked axis, which is one without mobility.
constexpr Vec6 whereFree(Vec6 acceleration, const Vec3& linearMobility, const Vec3& angularMobility) {
    const Vec6 mobility = stacked(linearMobility, angularMobility);
    for (std::size_t i = 0; i < mobility.size(); ++i)
        acceleration[i] = mobility[i] > 0 ? acceleration[i] : 0;
    return acceleration;
}

} // namespace ferretsim
