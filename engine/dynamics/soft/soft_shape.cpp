#include "dynamics/soft/soft_shape.hpp"

#include "collision/manifold.hpp"
#include "dynamics/soft/faces.hpp"

namespace ferretsim {

Pose poseOfSegment(const Vec3& start, const Vec3& span) {
    const Vec3 axis = span / length(span);
    const Vec3 upward = axis.y < 0 ? -axis : axis;
    return {start + span / 2, normalized(Quat{upward.z, 0, -upward.x, 1 + upward.y})};
}

double softSeparation(const SoftGrid& grid, std::span<const Vec3> places, const Shape& shape,
                      const Pose& pose) {
    const double skin = skinOf(grid);
    const auto separationOf = [&](const Shape& element, const Pose& at) {
        return collide(element, at, shape, pose, {.margin = infinity, .sweep = {}}).separation;
    };
    std::vector<double> gaps(places.size());
    double least = infinity;
    for (std::size_t i = 0; i < places.size(); ++i) {
        gaps[i] = separationOf(Sphere{skin}, {places[i], {}});
        least = min(least, gaps[i]);
    }
    if (least < 0 || std::holds_alternative<Plane>(shape))
        return least;

    // No point of an element is nearer than its first corner by more than its longest edge from there.
    if (grid.kind == SoftKind::Rope) {
        for (std::size_t i = 0; i + 1 < places.size(); ++i) {
            const Vec3 span = places[i + 1] - places[i];
            if (const double size = length(span); size > 0 && gaps[i] - size < least)
                least = min(least, separationOf(Capsule{skin, size / 2}, poseOfSegment(places[i], span)));
        }
    } else if (!std::holds_alternative<Triangle>(shape)) {
        forEachFace(grid, [&](const std::array<Index, 4>& face) {
            const Vec3& corner = places[face[0]];
            const Vec3 diagonal = places[face[2]] - corner;
            for (const Vec3& edge : {places[face[1]] - corner, places[face[3]] - corner})
                if (gaps[face[0]] - max(length(edge), length(diagonal)) < least &&
                    spanATriangle(edge, diagonal))
                    least = min(least, separationOf(Triangle{{Vec3{}, edge, diagonal}}, {corner, {}}) - skin);
        });
    }
    return least;
}

} // namespace ferretsim
