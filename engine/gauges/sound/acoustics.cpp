#include "gauges/sound/acoustics.hpp"

#include "gauges/sound/soft_obstacles.hpp"
#include "math/elementary.hpp"
#include "model/model.hpp"

#include <algorithm>
#include <numbers>
#include <random>

namespace ferretsim {
namespace {

constexpr double airImpedance = 415;     ///< kg/(m²·s): its density times the speed of sound
constexpr double sabineConstant = 0.161; ///< s/m
constexpr double nearestDistance = 1e-3; ///< m; a point source would be infinitely loud at no distance

/// Together they give the mean free path of a room to about 1%.
constexpr std::size_t rayCount = 192;
constexpr std::size_t bouncesOfRay = 24;
constexpr std::size_t bouncesToForget = 8;

double decibels(double powerRatio) {
    return 10 / std::numbers::ln10 * portable::log(powerRatio);
}

/// kg/m² of one body that the ray passes through within `reach`.
double massCrossed(const Model& model, std::span<const SoundObstacle* const> parts, const Ray& ray,
                   double reach) {
    if (const SoftBody* soft = model.softBodyAt(parts.front()->body))
        return parts.front()->density * lengthInsideSoft(soft->mesh, parts, ray, reach);
    double mass = 0;
    for (const SoundObstacle* part : parts)
        mass += part->density * lengthInside(part->shape, part->pose, ray, reach);
    return mass;
}

/// Directions on a Fibonacci spiral, which covers the sphere evenly.
std::vector<Vec3> evenDirections(std::size_t count) {
    constexpr double goldenAngle = 2 * std::numbers::pi * (2 - std::numbers::phi);
    std::vector<Vec3> directions(count);
    for (std::size_t i = 0; i < count; ++i) {
        const double place = static_cast<double>(i) + 0.5;
        const double height = 1 - 2 * place / static_cast<double>(count);
        const double radius = sqrt(1 - square(height));
        directions[i] = {radius * portable::cos(goldenAngle * place), height,
                         radius * portable::sin(goldenAngle * place)};
    }
    return directions;
}

/// The same for every listener at every time.
struct RaySet {
    std::vector<Vec3> starts = evenDirections(rayCount);
    std::vector<Vec3> scatters = evenDirections(rayCount * bouncesOfRay);

    RaySet() {
        // The standard fixes this generator's numbers, but not what std::shuffle does with them.
        std::minstd_rand draw;
        for (std::size_t left = scatters.size(); left > 1; --left)
            std::swap(scatters[left - 1], scatters[draw() % left]);
    }
};

/// By Lambert's law: the normal plus an even draw from the unit sphere is spread as the cosine.
Ray bounced(const Ray& ray, const RayHit& hit, const Vec3& scatter) {
    const Vec3 point = ray.at(hit.distance);
    const double clearance = 1e-11 * (1 + hit.distance + largest(abs(point))); // well beyond rounding
    const Vec3 direction = hit.normal + scatter;
    return {point + hit.normal * clearance, direction == Vec3{} ? hit.normal : normalized(direction)};
}

struct RayTally {
    double paths = 0;     ///< from one surface to another, each by its weight
    double travelled = 0; ///< m on those
    double ends = 0;      ///< on a surface, or by escaping
    double reflected = 0; ///< the sum of 1 − absorption over those
};

/// The way from the listener to the first surface is only part of a free path, and the next few are short if
/// the listener is in a corner. So a path's weight in their mean rises from zero as the ray forgets its
/// start.
void followRay(const Obstacles& obstacles, Ray ray, std::span<const Vec3> scatters, RayTally& tally) {
    for (std::size_t bounce = 0; bounce < scatters.size(); ++bounce) {
        const std::optional<Reflection> reflection = obstacles.firstReflection(ray);
        tally.ends += 1;
        if (!reflection)
            return;
        tally.reflected += 1 - reflection->absorption;
        const auto weight = static_cast<double>(std::min(bounce, bouncesToForget));
        tally.paths += weight;
        tally.travelled += weight * reflection->hit.distance;
        ray = bounced(ray, reflection->hit, scatters[bounce]);
    }
}

} // namespace

double occlusionBetween(const Model& model, const Obstacles& obstacles, const Vec3& from, const Vec3& to,
                        std::array<Index, 2> carriers) {
    const double distance = length(to - from);
    if (distance == 0)
        return 0;
    const Ray ray{from, (to - from) / distance};
    // That the line ends inside a soft box shows only beyond its end.
    const std::vector<const SoundObstacle*> met =
        obstacles.along(ray, model.softBodies.empty() ? distance : infinity);
    double loss = 0;
    for (auto first = met.begin(); first != met.end();) {
        const Index body = (*first)->body;
        const auto end =
            std::find_if(first, met.end(), [&](const SoundObstacle* part) { return part->body != body; });
        if (body != carriers[0] && body != carriers[1]) {
            const double mass = massCrossed(model, {first, end}, ray, distance);
            loss += decibels(1 + square(mass * model.sound.frequency * std::numbers::pi / airImpedance));
        }
        first = end;
    }
    return loss;
}

double spreadingLoss(double distance) {
    return 2 * decibels(max(distance, nearestDistance));
}

double reverbTimeAt(const Obstacles& obstacles, const Vec3& point) {
    static const RaySet rays;
    RayTally tally;
    for (std::size_t i = 0; i < rayCount; ++i)
        followRay(obstacles, {point, rays.starts[i]},
                  std::span(rays.scatters).subspan(i * bouncesOfRay, bouncesOfRay), tally);
    if (tally.paths == 0 || tally.reflected == 0)
        return 0;
    if (tally.reflected == tally.ends)
        return infinity;
    return sabineConstant * (tally.travelled / tally.paths) /
           (-4 * portable::log(tally.reflected / tally.ends));
}

} // namespace ferretsim
