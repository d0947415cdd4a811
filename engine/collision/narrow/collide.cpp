#include "collision/narrow/pairs.hpp"

#include <utility>

namespace ferretsim {
namespace {

/// The same contact as the other shape sees it.
void swapSides(Manifold& manifold) {
    manifold.normal = -manifold.normal;
    std::swap(manifold.radiusA, manifold.radiusB);
    if (manifold.source == NormalSource::FaceOfA)
        manifold.source = NormalSource::FaceOfB;
    else if (manifold.source == NormalSource::FaceOfB)
        manifold.source = NormalSource::FaceOfA;
}

} // namespace

Manifold collide(const Shape& a, const Pose& poseA, const Shape& b, const Pose& poseB,
                 const CollisionQuery& query) {
    const auto inEitherOrder = [&](const auto& first, const auto& second) {
        if constexpr (requires { collidePair(first, poseA, second, poseB, query); }) {
            return collidePair(first, poseA, second, poseB, query);
        } else if constexpr (!requires { collidePair(second, poseB, first, poseA, query); }) {
            return apart(infinity);
        } else {
            Manifold manifold =
                collidePair(second, poseB, first, poseA, {query.margin, query.slop, -query.sweep});
            swapSides(manifold);
            return manifold;
        }
    };
    return std::visit(inEitherOrder, a, b);
}

} // namespace ferretsim
