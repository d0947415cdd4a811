// Turns the narrow phase's answer for one pair into its stored contact.
#pragma once

#include "collision/pieces.hpp"
#include "state/state.hpp"

namespace ferretsim {

/// The two bodies of a pair, as they stand at some moment of a step.
struct PairBodies {
    const BodyState& a;
    const BodyState& b;
};

/// Starts to fetch what colliding the pair will read of b. Pairs come in order of a, which needs no help.
void prefetchShapes(const Model& model, const State& state, const Pair& pair);

/// The manifold's points are measured from a's centre of mass, which keeps their precision far from the
/// origin. The bodies are taken to carry on as they are for `seconds`.
Manifold collidePair(const Model& model, const Pair& pair, const PairBodies& bodies, double margin,
                     double seconds, const Vec3& hint = {});

/// The same for a pair that needs no points unless its sweep, and `stray` metres more, could close its gap.
/// It remembers what showed it to stay clear. A part that the caller may divide gets no points if it should
/// be.
Manifold collideIfNear(const Model& model, const State& state, Pair& pair, const PairBodies& bodies,
                       const Vec3& sweep, double stray, double seconds, bool mayDivide);

/// Appends the pieces that a whole pair, or a part of one, falls into for that sweep.
void findFacingPieces(const Model& model, const State& state, const Pair& pair, const Vec3& sweep,
                      std::vector<FacingPieces>& found);

/// Of a pair that has one, as seen from a's centre of mass.
Triangle placedTriangle(const Model& model, const Pair& pair, const PairBodies& bodies);

/// The pair's first shape against a plane that is given in the same way.
Manifold collideWith(const Plane& plane, const Model& model, const Pair& pair, const PairBodies& bodies);

/// Whether the middle of the pair's first shape would reach the second, if it went that way relative to it.
bool runsInto(const Model& model, const Pair& pair, const PairBodies& bodies, const Vec3& travel);

/// Zero if the pair has no points.
inline Vec3 lastNormal(const State& state, const Pair& pair) {
    return pair.points > 0 ? state.contacts[pair.contact].patch.normal : Vec3{};
}

/// An axis along which the pair was at least `pair.separation` apart, or zero. Pieces may curl round any.
inline Vec3 partingAxis(const State& state, const Pair& pair) {
    return pair.isPart() ? Vec3{} : lastNormal(state, pair);
}

/// The mean of the points that touch, or come closest to it, give or take `within` metres.
Vec3 nearestPoint(const Manifold& manifold, double within);

/// Replaces the contact's patch and surface. Its forces pass to the new points.
void updateContact(const Model& model, const Settings& settings, const PairBodies& bodies,
                   const Manifold& manifold, Pair& pair, Contact& contact);

/// Both of the above, for a pair that has a contact, however far apart it is now. Returns its parting axis.
Vec3 refreshContact(const Model& model, State& state, Pair& pair, const PairBodies& bodies, double seconds);

} // namespace ferretsim
