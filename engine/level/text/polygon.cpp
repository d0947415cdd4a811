#include "level/text/polygon.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

/// Cuts off, one by one, the convex corners whose triangle holds no other corner. Only a corner that is not
/// convex can be in the way, so a convex face takes linear time.
class EarClipper {
public:
    EarClipper(std::span<const Index> corners, std::span<const Vec3> vertices)
        : corners_(corners), vertices_(vertices), next_(corners.size()) {
        const Index count = countOf(corners);
        for (Index i = 0; i < count; ++i) {
            next_[i] = (i + 1) % count;
            normal_ += cross(point(i) - point(0), point(next_[i]) - point(0));
        }
        for (Index i = 0; i < count; ++i)
            if (turn(point(i), point(next_[i]), point(next_[next_[i]])) <= 0)
                obstacles_.push_back(next_[i]);
    }

    void clip(std::vector<std::array<Index, 3>>& triangles) {
        Index a = 0;
        Index misses = 0;
        for (Index left = countOf(corners_); left >= 3;) {
            const Index b = next_[a];
            const Index c = next_[b];
            // A face with no ear crosses itself or has no area, and a fan is then as good as anything.
            if (misses < left && !isEar(point(a), point(b), point(c))) {
                ++misses;
                a = b;
                continue;
            }
            triangles.push_back({corners_[a], corners_[b], corners_[c]});
            next_[a] = c;
            misses = misses < left ? 0 : misses;
            --left;
        }
    }

private:
    [[nodiscard]] const Vec3& point(Index corner) const { return vertices_[corners_[corner]]; }

    /// Positive if the way from a through b to c bends as the face does.
    [[nodiscard]] double turn(const Vec3& a, const Vec3& b, const Vec3& c) const {
        return dot(cross(b - a, c - a), normal_);
    }

    [[nodiscard]] bool isEar(const Vec3& a, const Vec3& b, const Vec3& c) const {
        return turn(a, b, c) > 0 && std::ranges::none_of(obstacles_, [&](Index corner) {
                   const Vec3& p = point(corner);
                   return p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 &&
                          turn(c, a, p) >= 0;
               });
    }

    std::span<const Index> corners_;
    std::span<const Vec3> vertices_;
    std::vector<Index> next_;
    std::vector<Index> obstacles_;
    Vec3 normal_;
};

} // namespace

void triangulate(std::span<const Index> corners, std::span<const Vec3> vertices,
                 std::vector<std::array<Index, 3>>& triangles) {
    if (corners.size() == 3)
        triangles.push_back({corners[0], corners[1], corners[2]});
    else
        EarClipper(corners, vertices).clip(triangles);
}

} // namespace ferretsim
