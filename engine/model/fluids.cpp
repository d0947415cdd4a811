#include "model/fluids.hpp"

#include "geometry/outside.hpp"
#include "level/spec/level.hpp"
#include "model/model.hpp"

namespace ferretsim {
namespace {

/// A fit to the handbook's drag coefficients, for Reynolds numbers from 10³ to 10⁵. `depth` is the length
/// along the flow over the shorter width, and `aspect` the longer width over the shorter.
///
/// A flat face has 1.17 on a plate, 1.05 on a cube and 0.85 on a long rod. Rounding it takes a cube's figure
/// down to 0.66 for a short cylinder across and to 0.49 for a ball. An endless cylinder or strip has 1.8
/// times as much, since nothing flows round its ends, and a cylinder comes near that sooner than a strip.
double handbookDrag(double bluntness, double depth, double aspect) {
    constexpr double rodDrag = 0.85;
    const double flat = rodDrag + (plateDrag - rodDrag) / (1 + 0.6 * square(depth));
    const double halfwayAspect = max(4, 20 - 48 * (1 - bluntness));
    const double endless = (aspect - 1) / (aspect - 1 + halfwayAspect);
    return flat * bluntness * (0.85 + 0.15 * bluntness) * (1 + 0.8 * endless);
}

Shape restingShapeOf(const SoftGrid& grid) {
    if (grid.kind == SoftKind::Rope)
        return Cylinder{grid.radius, grid.size.x / 2};
    return Box{
        {grid.size.x / 2, grid.kind == SoftKind::Cloth ? grid.radius : grid.size.y / 2, grid.size.z / 2}};
}

Immersible immersibleOf(const Shape& whole, Silhouettes wanted) {
    Immersible solid;
    solid.shape = withoutCavities(whole);
    const FlowShape& shape = static_cast<FlowShape&>(solid) = flowShapeOfShape(solid.shape, wanted);
    const Vec3& half = shape.halfSize;
    std::array<Vec3, 3> crossflow;
    for (int i = 0; i < 3; ++i) {
        const int j = (i + 1) % 3;
        const int k = (i + 2) % 3;
        const double depth = half[i] / min(half[j], half[k]);
        const double aspect = max(half[j] / half[k], half[k] / half[j]);
        solid.dragAhead[i] = handbookDrag(shape.bluntAhead[i], depth, aspect) * shape.areas[i];
        solid.dragBehind[i] = handbookDrag(shape.bluntBehind[i], depth, aspect) * shape.areas[i];
        crossflow[i][i] = 1;
        crossflow[i][j] = min(square(half[k] / half[j]), 1);
        crossflow[i][k] = min(square(half[j] / half[k]), 1);
        solid.skinAreas[i] =
            max(shape.surface - shape.areas[i] * (shape.bluntAhead[i] + shape.bluntBehind[i]), 0);
        solid.perLength[i] = 0.5 / half[i];
        solid.thinAxis = half[i] < half[solid.thinAxis] ? i : solid.thinAxis;
    }
    solid.crossflow = {crossflow[0], crossflow[1], crossflow[2]};
    solid.gyration = shape.polarArea / shape.surface;
    // The ellipsoid's middle radius. That is exact for a ball, and within a third for a disc or a rod.
    const double middle = max(min(half.x, half.y), min(max(half.x, half.y), half.z));
    solid.shearDepth = middle * sqrt(5.0 / 3);
    constexpr double thickestWing = 0.25; // of its width
    solid.thinness = max(1 - square(smallest(half) / middle / thickestWing), 0);
    return solid;
}

FluidBody addImmersibles(const Level& level, Index index, Model& model) {
    const Index entry = model.bodyEntries[index];
    const SoftBody* soft = model.softBodyAt(index);
    FluidBody body{countOf(model.immersibles),
                   soft != nullptr ? level.softBodies[entry - level.bodies.size()].dragCoefficient
                                   : level.bodies[entry].dragCoefficient};
    for (Index part = 0; part < model.bodies[index].colliderCount; ++part) {
        const Immersible& added = model.immersibles.emplace_back(
            immersibleOf(soft != nullptr ? restingShapeOf(soft->mesh.grid)
                                         : model.colliders[model.bodies[index].firstCollider + part].shape,
                         body.dragCoefficient ? Silhouettes::All : Silhouettes::AlongAxes));
        body.volume += added.volume;
        body.surface += added.surface;
        body.stokesDrag += largest(added.stokesDrag);
    }
    return body;
}

} // namespace

void compileFluids(const Level& level, Model& model) {
    model.fluids.clear();
    model.initialSettings.currents.clear();
    model.immersibles.clear();
    model.fluidBodies.clear();
    if (level.fluids.empty())
        return;
    for (const FluidSpec& fluid : level.fluids) {
        const auto zone = std::ranges::find(model.zones, fluid.zone, &Zone::name);
        model.fluids.push_back(
            {densityOf(fluid), viscosityOf(fluid), fluid.surface,
             zone == model.zones.end() ? noIndex : static_cast<Index>(zone - model.zones.begin())});
        model.initialSettings.currents.push_back(fluid.velocity);
    }
    // The copies of a repeat share their shapes.
    std::vector<Index> firstCopies(level.bodies.size() + level.softBodies.size(), noIndex);
    model.fluidBodies.resize(model.dynamicCount);
    for (Index body = 0; body < model.dynamicCount; ++body) {
        if (model.isProxy(body))
            continue;
        Index& first = firstCopies[model.bodyEntries[body]];
        model.fluidBodies[body] =
            first == noIndex ? addImmersibles(level, body, model) : model.fluidBodies[first];
        first = body;
    }
}

} // namespace ferretsim
