// Solids for the tests of what fluids and explosions need to know.
#pragma once

#include "geometry/facets.hpp"
#include "geometry/hull.hpp"
#include "geometry/solid.hpp"

namespace ferretsim::testing {

inline Lathe latheFrom(std::vector<ProfilePoint> outline) {
    return makeLathe(std::move(outline)).value();
}

/// A tube 2 m tall, between radii of 1 m and 2 m.
inline Lathe tubeLathe() {
    return latheFrom({{1, -1}, {2, -1}, {2, 1}, {1, 1}});
}

inline Solid meshFromFacets(std::span<const Triangle> facets) {
    std::vector<Vec3> vertices;
    std::vector<std::array<Index, 3>> triangles;
    for (const Triangle& facet : facets) {
        triangles.push_back({countOf(vertices), countOf(vertices) + 1, countOf(vertices) + 2});
        vertices.insert(vertices.end(), facet.vertices.begin(), facet.vertices.end());
    }
    return makeSolid(std::get<ClosedSurface>(closeSurface(vertices, triangles))).value();
}

/// One mesh of that box at each of those places.
inline Solid meshOfBoxesAt(const Box& box, std::initializer_list<Vec3> places) {
    std::vector<Triangle> facets;
    for (const Vec3& place : places)
        for (const Triangle& facet : facetsOf(box))
            facets.push_back(
                {{facet.vertices[0] + place, facet.vertices[1] + place, facet.vertices[2] + place}});
    return meshFromFacets(facets);
}

inline Hull hullOfBoxAt(const Box& box, const Pose& pose = {}) {
    std::vector<Vec3> points;
    for (const Triangle& facet : facetsOf(box))
        for (const Vec3& corner : facet.vertices)
            points.push_back(pose * corner);
    return makeHull(points).value();
}

} // namespace ferretsim::testing
