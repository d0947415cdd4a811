#pragma once

#include "math/rotation.hpp"

#include <random>

namespace ferretsim {

/// Seeded random values for property tests; the same with every standard library.
class Draws {
public:
    explicit Draws(std::uint64_t seed) : bits_(seed) {}

    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(bits_() >> 11) * 0x1p-53;
    }
    Vec3 vector(double low, double high) {
        return {between(low, high), between(low, high), between(low, high)};
    }
    Quat rotation() {
        return normalized(Quat{between(-1, 1), between(-1, 1), between(-1, 1), between(-1, 1)});
    }
    Pose pose(double reach) { return {vector(-reach, reach), rotation()}; }

    /// `pose`, moved and turned by about `size`.
    Pose near(const Pose& pose, double size) {
        const Vec3 turn = vector(-size, size);
        return {pose.position + vector(-size, size),
                normalized(Quat{turn.x, turn.y, turn.z, 1}) * pose.rotation};
    }

private:
    std::mt19937_64 bits_;
};

} // namespace ferretsim
