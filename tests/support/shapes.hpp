// Every kind of shape, as a level writes it.
#pragma once

#include "support/parts.hpp"

#include <numbers>

namespace ferretsim::testing {

inline constexpr double pi = std::numbers::pi;

inline Json sphereShape(double radius) {
    return object({{"type", "sphere"}, {"radius", radius}});
}

inline Json boxShape(const Vec3& size) {
    return object({{"type", "box"}, {"size", size}});
}

inline Json capsuleShape(double radius, double span) {
    return object({{"type", "capsule"}, {"radius", radius}, {"length", span}});
}

inline Json cylinderShape(double radius, double span) {
    return object({{"type", "cylinder"}, {"radius", radius}, {"length", span}});
}

inline Json hullShape(const std::vector<Vec3>& points) {
    return object({{"type", "hull"}, {"points", Json::list({points.begin(), points.end()})}});
}

/// Bit 0 of a corner's index picks its side along x, bit 1 along y and bit 2 along z.
inline std::vector<Vec3> cornersOfBox(const Vec3& size) {
    std::vector<Vec3> corners;
    for (const double z : {-0.5, 0.5}) {
        for (const double y : {-0.5, 0.5})
            for (const double x : {-0.5, 0.5})
                corners.push_back(scaled(Vec3{x, y, z}, size));
    }
    return corners;
}

/// Each quad, whose corners go round it, becomes two triangles.
inline Json meshShape(const std::vector<Vec3>& vertices, const std::vector<std::array<int, 4>>& quads) {
    std::vector<Json> triangles;
    for (const auto& [a, b, c, d] : quads) {
        triangles.push_back(Json::list({a, b, d}));
        triangles.push_back(Json::list({d, b, c}));
    }
    return object({{"type", "mesh"},
                   {"vertices", Json::list({vertices.begin(), vertices.end()})},
                   {"triangles", Json::list(triangles)}});
}

/// A level square, centred on its body.
inline Json flatMesh(int cells, double size) {
    const int side = cells + 1;
    std::vector<Vec3> vertices;
    std::vector<std::array<int, 4>> quads;
    for (int i = 0; i < side * side; ++i) {
        vertices.push_back((gridPoint(i, side, side) / cells - Vec3{0.5, 0, 0.5}) * size);
        if (i % side < cells && i / side < cells)
            quads.push_back({i, i + side, i + side + 1, i + 1});
    }
    return meshShape(vertices, quads);
}

inline Json hollowBox(const Vec3& size) {
    return meshShape(cornersOfBox(size),
                     {{0, 1, 3, 2}, {4, 6, 7, 5}, {0, 4, 5, 1}, {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 5, 7, 3}});
}

/// A square field whose heights are `heightAt(x, z)`.
template <class HeightAt>
Json heightfield(int cells, double spacing, const HeightAt& heightAt) {
    std::vector<Json> rows;
    for (int j = 0; j <= cells; ++j) {
        std::vector<Json> row;
        for (int i = 0; i <= cells; ++i)
            row.emplace_back(heightAt((i - cells / 2.0) * spacing, (j - cells / 2.0) * spacing));
        rows.push_back(Json::list(row));
    }
    return object({{"type", "heightfield"},
                   {"heights", Json::list(rows)},
                   {"spacing", Json::list({spacing, spacing})}});
}

inline Json compound(const std::string& name, const std::vector<Json>& parts, const Vec3& position) {
    return object(
        {{"name", name}, {"shapes", Json::list(parts)}, {"position", position}, {"material", "stuff"}});
}

/// What a dynamic body can be made of.
inline constexpr std::array<const char*, 6> solidKinds{"sphere",   "box",  "capsule",
                                                       "cylinder", "hull", "compound"};

/// A body of one of those kinds. Each reaches `size` / 2 up and down, and no farther along x or z.
inline Json solid(const std::string& kind, const std::string& name, double size, const Vec3& position) {
    const double half = size / 2;
    if (kind == "compound") {
        return compound(name,
                        {boxShape({size, half, half}).with("position", up * (-half / 2)),
                         sphereShape(half / 2).with("position", up * (half / 2))},
                        position);
    }
    std::vector<Vec3> frustum = cornersOfBox({size, size, size});
    for (Vec3& corner : frustum)
        corner = corner.y > 0 ? scaled(corner, {0.6, 1, 0.6}) : corner;
    const std::map<std::string, Json> shapes{{"sphere", sphereShape(half)},
                                             {"box", boxShape({size, size, size})},
                                             {"capsule", capsuleShape(half / 2, half)},
                                             {"cylinder", cylinderShape(half, size)},
                                             {"hull", hullShape(frustum)}};
    return body(name, shapes.at(kind), position);
}

} // namespace ferretsim::testing
