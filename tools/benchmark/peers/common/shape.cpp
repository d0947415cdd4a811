#include "common/shape.hpp"

#include <algorithm>
#include <set>

namespace peers {

double Shape::innerRadius() const {
    if (type == ShapeType::Box)
        return std::min({half.x, half.y, half.z});
    if (type == ShapeType::Cylinder)
        return std::min(radius, halfLength);
    if (type != ShapeType::Hull)
        return radius;
    Vec3 mean;
    for (const Vec3 point : points)
        mean = mean + point * (1.0 / double(points.size()));
    double nearest = HUGE_VAL;
    for (const auto& [a, b, c] : triangles)
        nearest = std::min(
            nearest, dot(normalized(cross(points[b] - points[a], points[c] - points[a])), points[a] - mean));
    return nearest;
}

void triangulateHeights(const std::vector<std::vector<double>>& heights, std::array<double, 2> spacing,
                        Shape& s) {
    const int rows = int(heights.size());
    const int columns = int(heights.at(0).size());
    for (int z = 0; z < rows; ++z) {
        for (int x = 0; x < columns; ++x) {
            s.points.push_back({(x - (columns - 1) / 2.0) * spacing[0], heights[z].at(x),
                                (z - (rows - 1) / 2.0) * spacing[1]});
            if (x == 0 || z == 0)
                continue;
            const int i = z * columns + x;
            s.triangles.push_back({i - columns - 1, i - 1, i - columns});
            s.triangles.push_back({i - columns, i - 1, i});
        }
    }
}

std::vector<Triangle> convexHull(const std::vector<Vec3>& p) {
    if (p.size() < 4)
        return {};
    const auto farthest = [&](auto distance) {
        return int(std::ranges::max_element(p, {}, distance) - p.begin());
    };
    const auto height = [&](Triangle t, Vec3 v) {
        return dot(normalized(cross(p[t[1]] - p[t[0]], p[t[2]] - p[t[0]])), v - p[t[0]]);
    };
    const int b = farthest([&](Vec3 v) { return length(v - p[0]); });
    const int c = farthest([&](Vec3 v) { return length(cross(v - p[0], p[b] - p[0])); });
    const int d = farthest([&](Vec3 v) { return std::abs(height({0, b, c}, v)); });
    const double tolerance = 1e-9 * length(p[b] - p[0]);
    if (!(std::abs(height({0, b, c}, p[d])) > tolerance))
        return {};

    std::vector<Triangle> faces{{0, b, c}, {0, c, b}};
    const auto add = [&](int i) {
        std::set<std::pair<int, int>> edges;
        std::erase_if(faces, [&](Triangle t) {
            if (height(t, p[i]) <= tolerance)
                return false;
            edges.insert({{t[0], t[1]}, {t[1], t[2]}, {t[2], t[0]}});
            return true;
        });
        for (const auto& [from, to] : edges)
            if (!edges.contains({to, from}))
                faces.push_back({from, to, i});
    };
    add(d);
    for (int i = 1; i < int(p.size()); ++i)
        add(i);
    return faces;
}

} // namespace peers
