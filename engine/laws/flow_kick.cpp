// A flow stops a light body in much less than a step, so a force held for the step would blow up. A kick of
// length t therefore solves for the flow, gravity, constant loads and damping together. If the flow changes
// the velocity slowly, that is the explicit midpoint rule. Otherwise the load is written as b − C·v, with C
// taken at an implicitly predicted midpoint. With Z = t·M⁻¹·C and a the first acceleration, Δv = (1 + Z +
// Z²/2)⁻¹·(1 + Z/2)·t·a. Both rules are of second order.
#include "laws/flow_kick.hpp"

#include <utility>

namespace ferretsim {
namespace {

/// Below this product of rate and time, the explicit midpoint rule is as good and much cheaper.
constexpr double gentleStiffness = 0.1;

/// Of the acceleration by the flow. A guess that is out by this has a tenth of the error of Euler's rule.
constexpr double mostGuessError = 0.1;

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

/// The mean acceleration over `seconds`, with e^Z ≈ 1 + Z + Z²/2 for Z = seconds·decay.
Vec6 meanAcceleration(const Vec6& initial, const Mat6& decay, double seconds) {
    Mat6 growth{};
    for (std::size_t i = 0; i < growth.size(); ++i)
        growth[i] = plusTimes(decay[i], times(decay, decay[i]), seconds / 2);
    return solveShifted(growth, seconds, plusTimes(initial, times(decay, initial), seconds / 2));
}

/// Each piece of time predicts its midpoint implicitly and holds the coefficients that it finds there.
/// One piece does, unless the flow past a very light body is changing quickly.
Vec6 stiffMean(const FlowLaw& law, Vec6 velocity, double seconds) {
    Vec6 mean{};
    Mat6 startDecay{};
    Mat6 decay{};
    FlowResponse start = law.responseAt(velocity, &startDecay);
    double left = seconds;
    double piece = seconds;
    for (int attempt = 1;; ++attempt) {
        piece = attempt < mostPieces ? min(piece, left) : left;
        const Vec6 predicted = solveShifted(startDecay, piece / 2, start.acceleration);
        const FlowResponse middle = law.responseAt(plusTimes(velocity, predicted, piece / 2), &decay);
        if (attempt < mostPieces && abs(middle.rate - start.rate) * piece > mostStiffnessChange) {
            piece /= 4;
            continue;
        }
        const Vec6 initial = plusTimes(middle.acceleration, times(decay, predicted), piece / 2);
        const Vec6 acceleration = meanAcceleration(initial, decay, piece);
        mean = plusTimes(mean, acceleration, piece / seconds);
        if (piece == left)
            return mean;
        velocity = plusTimes(velocity, acceleration, piece);
        start = law.responseAt(velocity, &startDecay);
        left -= piece;
        piece *= 1.5;
    }
}

} // namespace

FlowResponse withDamping(FlowResponse response, const Vec6& velocity, const MassAndDrag<double>& body,
                         Mat6* decay) {
    response.rate += max(body.linearDamping, body.angularDamping);
    for (std::size_t i = 0; i < velocity.size(); ++i) {
        const double damping = i < 3 ? body.linearDamping : body.angularDamping;
        response.acceleration[i] -= damping * velocity[i];
        if (decay != nullptr)
            (*decay)[i][i] += damping;
    }
    return response;
}

std::optional<Vec6> meanFromGuess(const FlowLaw& law, const Vec6& velocity, double seconds, const Vec6& guess,
                                  const Vec6& known) {
    const FlowResponse middle = law.responseAt(plusTimes(velocity, guess, seconds / 2), nullptr);
    const Vec6 miss = plusTimes(middle.acceleration, guess, -1);
    const Vec6 flow = plusTimes(middle.acceleration, known, -1);
    const auto isNear = [](const Vec3& error, const Vec3& whole) {
        return lengthSquared(error) <= square(mostGuessError) * lengthSquared(whole);
    };
    if (middle.rate * seconds < gentleStiffness && isNear(linearPart(miss), linearPart(flow)) &&
        isNear(angularPart(miss), angularPart(flow)))
        return middle.acceleration;
    return std::nullopt;
}

Vec6 meanOverKick(const FlowLaw& law, const Vec6& velocity, double seconds) {
    const FlowResponse start = law.responseAt(velocity, nullptr);
    if (seconds == 0)
        return start.acceleration;
    if (start.rate * seconds < gentleStiffness) {
        const FlowResponse middle =
            law.responseAt(plusTimes(velocity, start.acceleration, seconds / 2), nullptr);
        if (middle.rate * seconds < gentleStiffness)
            return middle.acceleration;
    }
    return stiffMean(law, velocity, seconds);
}

} // namespace ferretsim
