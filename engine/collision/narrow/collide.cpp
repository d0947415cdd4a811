#include "collision/narrow/convex.hpp"
#include "collision/narrow/pairs.hpp"
#include "collision/pieces.hpp"

#include <utility>

namespace ferretsim {
namespace {

/// The functions for pairs take the shape of lower rank first.
int rankOf(const Shape& shape) {
    if (std::holds_alternative<Sphere>(shape))
        return 0;
    if (std::holds_alternative<Plane>(shape) || std::holds_alternative<Triangle>(shape))
        return 2;
    return 1;
}

Manifold collideInOrder(const Shape& a, const Pose& poseA, const Shape& b, const Pose& poseB,
                        const CollisionQuery& query) {
    const auto collideKinds = [&]<class A, class B>(const A& first, const B& second) {
        if constexpr (requires { collidePair(first, poseA, second, poseB, query); })
            return collidePair(first, poseA, second, poseB, query);
        else if constexpr (OneOf<A, Plane, Triangle, Mesh> || std::is_same_v<B, Mesh>)
            return apart(-infinity); // there is no one point to push on
        else if constexpr (std::is_same_v<B, Plane>)
            return collideWithPlane(Convex(a, poseA), second, poseB, query);
        else
            return collideConvex(Convex(a, poseA), Convex(b, poseB), query);
    };
    return std::visit(collideKinds, a, b);
}

} // namespace

bool areInOrder(const Shape& a, const Shape& b) {
    return rankOf(a) <= rankOf(b);
}

CollisionQuery swapped(CollisionQuery query) {
    query.sweep = -query.sweep;
    query.hint = -query.hint;
    return query;
}

Manifold swapped(const Manifold& seen) {
    Manifold manifold = seen;
    manifold.normal = -manifold.normal;
    std::swap(manifold.radiusA, manifold.radiusB);
    if (manifold.source == NormalSource::FaceOfA)
        manifold.source = NormalSource::FaceOfB;
    else if (manifold.source == NormalSource::FaceOfB)
        manifold.source = NormalSource::FaceOfA;
    return manifold;
}

Manifold collide(const Shape& a, const Pose& poseA, const Shape& b, const Pose& poseB,
                 const CollisionQuery& query) {
    if (hasPieces(a) || hasPieces(b))
        return collideParts({a, poseA}, {b, poseB}, query);
    return areInOrder(a, b) ? collideInOrder(a, poseA, b, poseB, query)
                            : swapped(collideInOrder(b, poseB, a, poseA, swapped(query)));
}

} // namespace ferretsim
