#include "gauges/sound/obstacles.hpp"

#include "gauges/sound/soft_obstacles.hpp"
#include "state/state.hpp"

#include <algorithm>
#include <tuple>

namespace ferretsim {
namespace {

auto dimensionsOf(const Sphere& sphere) {
    return sphere.radius;
}
auto dimensionsOf(const Box& box) {
    return box.halfSize;
}
auto dimensionsOf(const Plane& plane) {
    return std::tuple(plane.normal, plane.offset);
}
auto dimensionsOf(const Capsule& capsule) {
    return std::tuple(capsule.radius, capsule.halfLength);
}
auto dimensionsOf(const Cylinder& cylinder) {
    return std::tuple(cylinder.radius, cylinder.halfLength);
}
auto dimensionsOf(const OneOf<Hull, Mesh, Solid, Lathe> auto& built) {
    return built.data.get();
}
auto dimensionsOf(const Triangle& triangle) {
    return triangle.vertices;
}

bool sameShape(const Shape& a, const Shape& b) {
    const auto matches = [&]<class Kind>(const Kind& kind) {
        const Kind* other = std::get_if<Kind>(&b);
        return other != nullptr && dimensionsOf(kind) == dimensionsOf(*other);
    };
    return std::visit(matches, a);
}

bool sameObstacle(const SoundObstacle& a, const SoundObstacle& b) {
    return a.pose.position == b.pose.position && a.pose.rotation.vector() == b.pose.rotation.vector() &&
           a.pose.rotation.w == b.pose.rotation.w && a.body == b.body && a.absorption == b.absorption &&
           a.density == b.density && a.oneSided == b.oneSided && sameShape(a.shape, b.shape);
}

void gatherObstacles(const Model& model, const State& state, bool ofStatic,
                     std::vector<SoundObstacle>& obstacles) {
    obstacles.clear();
    for (const Collider& collider : model.colliders) {
        const Index body = collider.body;
        if ((model.bodies[body].motion == Motion::Static) != ofStatic || collider.sensor ||
            !state.settings.bodies[body].enabled)
            continue;
        const Material& material = model.pairs.material(collider.material);
        if (const SoftBody* soft = model.softBodyAt(body))
            for (const SoftObstacle& piece : piecesOf(soft->mesh, particlesOf(*soft, state)))
                obstacles.push_back({piece.shape, piece.pose, body, material.acousticAbsorption,
                                     material.density, soft->mesh.grid.kind == SoftKind::Box});
        else
            obstacles.push_back({collider.shape, poseOf(state.bodies[body]) * collider.pose, body,
                                 material.acousticAbsorption, material.density});
    }
}

} // namespace

bool Obstacles::Group::replace(std::vector<SoundObstacle>& present) {
    if (std::ranges::equal(obstacles, present, sameObstacle))
        return false;
    obstacles.swap(present);
    std::vector<Bounds> bounds(obstacles.size());
    std::ranges::transform(obstacles, bounds.begin(), [](const SoundObstacle& obstacle) {
        return boundsOf(obstacle.shape, obstacle.pose);
    });
    tree.build(bounds);
    return true;
}

bool Obstacles::update(const Model& model, const State& state) {
    bool changed = false;
    for (Group& group : groups_) {
        gatherObstacles(model, state, &group == &groups_.back(), scratch_);
        changed = group.replace(scratch_) || changed;
    }
    return changed;
}

std::optional<Reflection> Obstacles::firstReflection(const Ray& ray) const {
    std::optional<Reflection> first;
    double reach = infinity;
    for (const Group& group : groups_) {
        Index struck = noIndex; // of two that are equally near, the earlier, whichever the tree finds first
        group.tree.cast(ray.origin, ray.direction, reach, [&](Index index) {
            const SoundObstacle& obstacle = group.obstacles[index];
            const std::optional<RayHit> hit = castRay(obstacle.shape, obstacle.pose, ray, reach);
            if (hit && (hit->distance < reach || index < struck) &&
                (!obstacle.oneSided || entersThrough(std::get<Triangle>(obstacle.shape), ray))) {
                first = {*hit, obstacle.absorption};
                struck = index;
                reach = hit->distance;
            }
            return reach;
        });
    }
    return first;
}

std::vector<const SoundObstacle*> Obstacles::along(const Ray& ray, double reach) const {
    std::vector<const SoundObstacle*> met;
    for (const Group& group : groups_) {
        const auto before = std::ssize(met);
        group.tree.cast(ray.origin, ray.direction, reach, [&](Index index) {
            met.push_back(&group.obstacles[index]);
            return reach;
        });
        std::sort(met.begin() + before, met.end());
    }
    return met;
}

} // namespace ferretsim
