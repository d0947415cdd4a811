// Integrates a body's velocity through the wind. Air stops a light body in much less than a step, so a force
// held for the step would blow up. A kick of length t therefore solves for wind, gravity, constant loads and
// damping together. If the air changes the velocity slowly, that is the explicit midpoint rule. Otherwise the
// load is written as b − C·v, with C taken at an implicitly predicted midpoint. With Z = t·M⁻¹·C and a the
// first acceleration, Δv = (1 + Z + Z²/2)⁻¹·(1 + Z/2)·t·a. Both rules are of second order.
#include "laws/exposure.hpp"

#include <utility>

namespace ferretsim {
namespace {

/// Below this product of rate and time, the explicit midpoint rule is as good and much cheaper.
constexpr double gentleStiffness = 0.1;

/// A piece of time over half of which that product changes by more than this is too long.
constexpr double mostStiffnessChange = 0.5;

/// Pieces grow geometrically, so this is enough for any mass. Past it, the rest is taken as one.
constexpr int mostPieces = 400;

Vec6 times(const Mat6& m, const Vec6& v) {
    Vec6 product{};
    for (std::size_t i = 0; i < v.size(); ++i)
        product = plusTimes(product, m[i], v[i]);
    return product;
}

/// Solves (1 + k·m)·x = b by Gauss-Jordan elimination with partial pivoting.
Vec6 solveShifted(const Mat6& m, double k, Vec6 b) {
    Mat6 rows{};
    for (std::size_t i = 0; i < b.size(); ++i)
        for (std::size_t j = 0; j < b.size(); ++j)
            rows[i][j] = (i == j ? 1 : 0) + k * m[j][i];
    for (std::size_t j = 0; j < b.size(); ++j) {
        std::size_t pivot = j;
        for (std::size_t i = j + 1; i < b.size(); ++i)
            pivot = abs(rows[i][j]) > abs(rows[pivot][j]) ? i : pivot;
        std::swap(rows[j], rows[pivot]);
        std::swap(b[j], b[pivot]);
        for (std::size_t i = 0; i < b.size(); ++i) {
            if (i != j && rows[i][j] != 0) {
                const double factor = -rows[i][j] / rows[j][j];
                rows[i] = plusTimes(rows[i], rows[j], factor);
                b[i] += b[j] * factor;
            }
        }
    }
    for (std::size_t i = 0; i < b.size(); ++i)
        b[i] /= rows[i][i];
    return b;
}

/// The equation of motion near one velocity v₀: v′ = acceleration − decay·(v − v₀).
struct Response {
    Vec6 acceleration{};
    Mat6 decay{};    ///< 1/s; left at zero by the explicit rule
    double rate = 0; ///< 1/s; about the largest of decay's eigenvalues
};

/// The mean acceleration over `seconds`, with e^Z ≈ 1 + Z + Z²/2 for Z = seconds·decay.
Vec6 meanAcceleration(const Vec6& initial, const Mat6& decay, double seconds) {
    Mat6 growth{};
    for (std::size_t i = 0; i < growth.size(); ++i)
        growth[i] = plusTimes(decay[i], times(decay, decay[i]), seconds / 2);
    return solveShifted(growth, seconds, plusTimes(initial, times(decay, initial), seconds / 2));
}

struct WindKick {
    Exposure exposure;
    Vec3 inverseMass;
    Sym3 inverseInertia;
    Vec6 steady;
    double linearDamping;
    double angularDamping;

    [[nodiscard]] Vec6 accelerationFrom(const Vec6& load) const {
        return stacked(scaled(inverseMass, linearPart(load)), inverseInertia * angularPart(load));
    }

    [[nodiscard]] Response responseAt(const Vec6& velocity, bool withDecay) const {
        const AirLoad air = exposure.loadAt(linearPart(velocity), angularPart(velocity), withDecay);
        const double mostInverseInertia =
            largest(Vec3{inverseInertia.xx, inverseInertia.yy, inverseInertia.zz});
        Response response{
            plusTimes(steady, accelerationFrom(air.load()), 1), withDecay ? air.resistance() : Mat6{},
            air.rate(largest(inverseMass), mostInverseInertia) + max(linearDamping, angularDamping)};
        for (std::size_t i = 0; i < velocity.size(); ++i) {
            const double damping = i < 3 ? linearDamping : angularDamping;
            response.acceleration[i] -= damping * velocity[i];
            if (withDecay) {
                response.decay[i] = accelerationFrom(response.decay[i]);
                response.decay[i][i] += damping;
            }
        }
        return response;
    }

    /// Each piece of time predicts its midpoint implicitly and holds the coefficients that it finds there.
    /// One piece does, unless the flow past a very light body is changing quickly.
    [[nodiscard]] Vec6 stiffMean(Vec6 velocity, double seconds) const {
        Vec6 mean{};
        Response start = responseAt(velocity, true);
        double left = seconds;
        double piece = seconds;
        for (int attempt = 1;; ++attempt) {
            piece = attempt < mostPieces ? min(piece, left) : left;
            const Vec6 predicted = solveShifted(start.decay, piece / 2, start.acceleration);
            const Response middle = responseAt(plusTimes(velocity, predicted, piece / 2), true);
            if (attempt < mostPieces && abs(middle.rate - start.rate) * piece > mostStiffnessChange) {
                piece /= 4;
                continue;
            }
            const Vec6 initial = plusTimes(middle.acceleration, times(middle.decay, predicted), piece / 2);
            const Vec6 acceleration = meanAcceleration(initial, middle.decay, piece);
            mean = plusTimes(mean, acceleration, piece / seconds);
            if (piece == left)
                return mean;
            velocity = plusTimes(velocity, acceleration, piece);
            start = responseAt(velocity, true);
            left -= piece;
            piece *= 1.5;
        }
    }

    [[nodiscard]] Vec6 mean(const Vec6& velocity, double seconds) const {
        const Response start = responseAt(velocity, false);
        if (seconds == 0)
            return start.acceleration;
        if (start.rate * seconds < gentleStiffness) {
            const Response middle = responseAt(plusTimes(velocity, start.acceleration, seconds / 2), false);
            if (middle.rate * seconds < gentleStiffness)
                return middle.acceleration;
        }
        return stiffMean(velocity, seconds);
    }
};

/// Pivoting can leave rounding in a locked axis.
Vec3 whereFree(const Vec3& v, const Vec3& mobility) {
    return {mobility.x > 0 ? v.x : 0, mobility.y > 0 ? v.y : 0, mobility.z > 0 ? v.z : 0};
}

} // namespace

Acceleration accelerationInWind(const Model& model, const Settings& settings, double time, Index body,
                                const BodyState& now, const Vec3& inverseMass, const Sym3& inverseInertia,
                                const Acceleration& steady, double seconds) {
    const MassAndDrag<double>& response = model.bodies[body].response;
    const WindKick kick{{&model, &settings, time, body, poseOf(now)},
                        inverseMass,
                        inverseInertia,
                        stacked(steady.linear, steady.angular),
                        response.linearDamping,
                        response.angularDamping};
    const Vec6 mean = kick.mean(stacked(now.velocity, now.angularVelocity), seconds);
    return {whereFree(linearPart(mean), inverseMass),
            whereFree(angularPart(mean), {inverseInertia.xx, inverseInertia.yy, inverseInertia.zz})};
}

} // namespace ferretsim
