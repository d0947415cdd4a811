// What is remembered of two colliders that are near each other. The templates are records (see
// math/lane_record.hpp), so that the kernels can load many contacts into lanes at once.
#pragma once

#include "math/vector.hpp"
#include "support/index.hpp"

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace ferretsim {

inline constexpr int contactPoints = 4;

template <class T>
using PerPoint = std::array<T, contactPoints>;

/// The gap of a point that is not there, in metres: so wide that it never closes.
inline constexpr double absentGap = 1e15;

/// A contact whose friction is at its limit slides from this speed, in m/s. One that is not may show more
/// slip than that merely because a solve was cut short, and slides from the second.
inline constexpr double slidingSpeed = 1e-4;
inline constexpr double looseSlidingSpeed = 1e-2;

/// Where the two touch, in world axes.
template <class T>
struct ContactPatch {
    Vector3<T> normal{0.0, 1.0, 0.0}; ///< from b to a
    Vector3<T> spacing;               ///< a's centre of mass less b's
    PerPoint<Vector3<T>> arms;        ///< each point less a's centre of mass
    T radiusA{};                      ///< of a's surface if that is round, else 0
    T radiusB{};
    T turnsWithA{}; ///< the share of a's turning that the normal follows; with none of either body's,
    T turnsWithB{}; ///< it follows the line between the centres of curvature
    T size{1.0};    ///< the smaller inner radius: the scale of every tolerance here
};

/// The coefficients in force.
template <class T>
struct ContactSurface {
    T staticFriction{};
    T kineticFriction{};
    T restitution{};
    T rollingFriction{};
    T pivotFriction{};
    T softness{};
    Vector3<T> gripAxis; ///< zero without anisotropy
    T gripAcross{1.0};
    Vector3<T> surfaceVelocity; ///< of a's surface over b's, while both bodies stand still
};

/// What the solver updates. The forces, on a, are the first guess of the next solve.
template <class T>
struct ContactLoad {
    PerPoint<T> gaps{absentGap, absentGap, absentGap, absentGap}; ///< m
    PerPoint<T> normalForces{};                                   ///< N
    Vector3<T> friction;                                          ///< N
    T twist{};             ///< N·m about the normal, from the same friction spread over the patch
    Vector3<T> resistance; ///< N·m from rolling and pivot friction
    T saturated{1.0};      ///< 1 if friction is at its limit, else 0
    T meanForce{};         ///< N; a large pile's running mean of the normal force, or 0

    /// Takes away the forces.
    void release() { gaps = std::exchange(*this, {}).gaps; }
};

/// An impact that a driver resolved as such. One that is slow, or in a pile and without a bounce, is
/// absorbed by the ordinary solve and leaves no record.
struct Impact {
    double time = -infinity; ///< s
    double speed = 0;        ///< m/s; of closing
};

/// The vertices that span the nearest features of two convex shapes, where the next search for those starts.
struct Witness {
    /// The numbers of a vertex of each shape.
    struct Couple {
        std::uint16_t ofA = 0, ofB = 0;
    };

    std::array<Couple, 3> couples{};
    int count = 0;
};

struct Contact {
    ContactPatch<double> patch;
    ContactSurface<double> surface;
    ContactLoad<double> load;
    PerPoint<std::uint32_t> ids{}; ///< of the points' features
    Impact impact;                 ///< the first in the latest step that had any
    Witness witness;
};

/// N
inline double normalForceOf(const Contact& contact) {
    const PerPoint<double>& forces = contact.load.normalForces;
    return forces[0] + forces[1] + forces[2] + forces[3];
}

/// From a's centre of mass, for those forces or impulses at its points. Without any, it is the first point.
inline Vec3 centreOfPressure(const ContactPatch<double>& patch, const PerPoint<double>& weights) {
    Vec3 moment;
    double total = 0;
    for (int i = 0; i < contactPoints; ++i) {
        moment += patch.arms[i] * weights[i];
        total += weights[i];
    }
    return total > 0 ? moment / total : patch.arms[0];
}

/// Keeps the first impact of the step that began at `stepStart`.
inline void noteImpact(Contact& contact, double stepStart, double elapsed, double speed) {
    if (contact.impact.time < stepStart)
        contact.impact = {stepStart + elapsed, speed};
}

/// A piece of each of two shapes, or noIndex for one that is convex.
struct PiecePair {
    Index a = noIndex, b = noIndex;

    auto operator<=>(const PiecePair&) const = default;
};

enum class PairRole : std::uint8_t {
    Plain,
    Part,    ///< of the last whole pair before it
    Retired, ///< a part that is kept only for the record of an impact
    Whole    ///< one of them is concave, so it has no contact of its own
};

/// Two colliders whose bounds overlap. The first has the lower index, and is a dynamic body's unless one is a
/// sensor.
struct Pair {
    Index colliderA = 0;
    Index colliderB = 0;
    Index triangle = noIndex; ///< of the second, if that is a mesh: each triangle makes a pair of its own
    PiecePair pieces{};
    Index bodyA = 0;
    Index bodyB = 0;
    Index contact = noIndex; ///< in State::contacts, if they may touch during this step
    std::uint8_t points = 0;
    bool idle =
        false; ///< it cannot touch in this part of the step, and has its contact for the record of an impact
    bool sensor = false;   ///< one of them is, so they never get a contact
    bool soft = false;     ///< one of them is a soft body, which finds its own contacts
    bool softNear = false; ///< and they may touch during this step
    std::array<std::int8_t, 3>
        clearAxis{}; ///< roughly, and times 127: the one that last showed them apart, or zero
    PairRole role = PairRole::Plain;
    bool isOfLesserPieces = false; ///< as its last manifold was
    bool isRough = false;          ///< likewise
    double size = 0;               ///< m; the smaller inner radius
    double separation = -infinity; ///< m; at most their distance when they were last collided
    double pathLength = 0;         ///< m; the sum of the two bodies' path lengths at that time
    double turned = 0;             ///< m; likewise

    [[nodiscard]] bool isPart() const { return role == PairRole::Part || role == PairRole::Retired; }

    /// Makes sure that it is collided afresh, and its surface looked up again.
    void forget() { separation = pathLength = turned = -infinity; }
    [[nodiscard]] bool isForgotten() const { return pathLength == -infinity; }
};

} // namespace ferretsim
