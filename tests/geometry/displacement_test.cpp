#include "geometry/displacement.hpp"
#include "geometry/outside.hpp"
#include "support/near.hpp"
#include "support/pick.hpp"
#include "wet_solids.hpp"

#include <numbers>

namespace ferretsim::testing {
namespace {

constexpr double halfTurn = std::numbers::pi;

Plane waterFrom(Pick& pick, double reach) {
    return {normalized(pick.vector(-1, 1)), pick(-reach, reach)};
}

void checkSameDisplacement(const Displacement& found, const Displacement& wanted, double tolerance) {
    CHECK(found.volume == near(wanted.volume, tolerance));
    CHECK(found.moment == near(wanted.moment, tolerance));
    CHECK(found.waterplane == near(wanted.waterplane, 100 * tolerance));
}

TEST_CASE("a box displaces the same as its hull and its mesh, at any attitude") {
    FOR_SEEDS(60);
    const Box box{pick.vector(0.1, 1)};
    const Plane water = waterFrom(pick, 0.6);
    const Displacement wet = displacementOf(box, water);
    checkSameDisplacement(displacementOf(hullOfBoxAt(box), water), wet, 1e-13);
    checkSameDisplacement(displacementOf(meshOfBoxesAt(box, {{}}), water), wet, 1e-13);
}

TEST_CASE("the corner of a box is a tetrahedron") {
    const Displacement wet = displacementOf(Box{{1, 1, 1}}, {normalized(Vec3{1, 1, 1}), -2 / sqrt(3.0)});
    checkSameDisplacement(wet, {1.0 / 6, Vec3{1, 1, 1} * (-0.75 / 6), sqrt(3.0) / 2}, 1e-14);
}

TEST_CASE("a cylinder cut from rim to centre leaves Archimedes' hoof") {
    const Displacement wet = displacementOf(Cylinder{1, 1}, {normalized(Vec3{-2, 1, 0}), -1 / sqrt(5.0)});
    const Vec3 centroid{3 * halfTurn / 16, -1 + 3 * halfTurn / 16, 0};
    checkSameDisplacement(wet, {4.0 / 3, centroid * (4.0 / 3), halfTurn / 2 * sqrt(5.0)}, 1e-11);
}

TEST_CASE("a capsule without length displaces what a ball does") {
    FOR_SEEDS(40);
    const Plane water = waterFrom(pick, 1.1);
    checkSameDisplacement(displacementOf(Capsule{1, 0}, water), displacementOf(Sphere{1}, water), 1e-6);
}

TEST_CASE("a tube displaces the difference of two cylinders") {
    FOR_SEEDS(20);
    const Plane water = seed == 1   ? Plane{{0, -1, 0}, 0.3}
                        : seed == 2 ? Plane{{1, 0, 0}, 0.3}
                                    : waterFrom(pick, 2);
    const Displacement outer = displacementOf(Cylinder{2, 1}, water);
    const Displacement bore = displacementOf(Cylinder{1, 1}, water);
    checkSameDisplacement(
        displacementOf(tubeLathe(), water),
        {outer.volume - bore.volume, outer.moment - bore.moment, outer.waterplane - bore.waterplane}, 1e-12);
}

TEST_CASE("a hollow lathe displaces what ever finer meshes of it tend to") {
    FOR_SEEDS(8);
    const Lathe bowl = latheFrom({{0, -1}, {0.5, -1}, {1, 0.5}, {0.8, 0.6}, {0.3, -0.5}, {0, -0.7}});
    const Plane water = waterFrom(pick, 0.8);
    const Displacement coarse = displacementOf(meshFromFacets(facetsOf(*bowl.data, 256)), water);
    const Displacement fine = displacementOf(meshFromFacets(facetsOf(*bowl.data, 512)), water);
    const Displacement wet = displacementOf(bowl, water);
    CHECK(wet.volume == near((4 * fine.volume - coarse.volume) / 3, 2e-6));
    CHECK(wet.moment == near((fine.moment * 4.0 - coarse.moment) / 3.0, 2e-6));
    const Heights heights = heightsOf(bowl, water.normal);
    CHECK(displacementOf(bowl, {water.normal, heights.low - 1e-9}).volume == 0);
    CHECK(displacementOf(bowl, {water.normal, heights.low + 1e-2}).volume > 0);
}

TEST_CASE("a sealed cavity keeps the water out, and an open hollow does not") {
    const auto volumeOf = [](const Shape& shape) {
        return displacementOfShape(withoutCavities(shape), {{0, 1, 0}, 9}).volume;
    };
    CHECK(volumeOf(latheFrom({{0, -2}, {2, -2}, {2, 2}, {0, 2}, {0, 1}, {1, 1}, {1, -1}, {0, -1}})) ==
          near(16 * halfTurn, 1e-12));
    CHECK(volumeOf(latheFrom({{0, -2}, {2, -2}, {2, 2}, {1, 2}, {1, -1}, {0, -1}})) ==
          near(13 * halfTurn, 1e-12));
    CHECK(volumeOf(tubeLathe()) == near(6 * halfTurn, 1e-12));
    std::vector<Triangle> nested;
    for (const double half : {3.0, 2.0, 1.0})
        for (const Triangle& facet : facetsOf(Box{{half, half, half}}))
            nested.push_back(facet);
    CHECK(displacementOf(meshFromFacets(nested), {{0, 1, 0}, 9}).volume == near(216 - 64 + 8, 1e-11));
    CHECK(volumeOf(meshFromFacets(nested)) == near(216, 1e-11));
}

TEST_CASE("the two sides of a plane make up the whole, and the waterplane is the slope of the volume") {
    FOR_SEEDS(20);
    const Plane water = waterFrom(pick, 0.7);
    for (const Shape& shape :
         std::vector<Shape>{Sphere{0.8}, Box{{1, 0.3, 0.6}}, Capsule{0.4, 0.5}, Cylinder{0.6, 0.5},
                            meshOfBoxesAt({{0.2, 0.3, 0.4}}, {{-0.5, 0, 0}, {0.4, 0.2, 0}})}) {
        CAPTURE(shape.index());
        const auto under = [&](double offset) { return displacementOfShape(shape, {water.normal, offset}); };
        const Displacement wet = under(water.offset);
        const Displacement dry = displacementOfShape(shape, {-water.normal, -water.offset});
        const Displacement whole = under(heightsOfShape(shape, water.normal).high);
        CHECK(wet.volume + dry.volume == near(whole.volume, 1e-9));
        CHECK(wet.moment + dry.moment == near(whole.moment, 1e-9));
        CHECK((under(water.offset + 1e-5).volume - under(water.offset - 1e-5).volume) / 2e-5 ==
              near(wet.waterplane, 1e-4));
    }
}

} // namespace
} // namespace ferretsim::testing
