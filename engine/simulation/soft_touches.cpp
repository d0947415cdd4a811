#include "simulation/soft_touches.hpp"

#include "collision/tolerances.hpp"
#include "dynamics/soft/nearest_features.hpp"
#include "dynamics/soft/soft_collision.hpp"
#include "dynamics/soft/soft_shape.hpp"
#include "simulation/events/interval.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

bool softIsFirst(const Model& model, const Pair& pair) {
    return model.bodies[pair.bodyA].soft != noIndex;
}

/// m; what stands for an inner radius. A rope or cloth trembles by more than its thinness allows.
double touchScaleOf(const SoftGrid& grid) {
    return max(smallest(grid.size) / 2, 10 * skinOf(grid));
}

/// m; the part of its skin that is outside a soft body.
double standOffOf(const SoftGrid& grid) {
    return grid.kind == SoftKind::Box ? skinOf(grid) : 0;
}

/// The points at which a pair's first soft body is within the parting gap of the other collider.
class SoftTouchPoints {
public:
    SoftTouchPoints(const Model& model, const State& state, const Pair& pair) {
        const SoftBody& soft = *model.softBodyAt(softIsFirst(model, pair) ? pair.bodyA : pair.bodyB);
        const Index collider = softIsFirst(model, pair) ? pair.colliderB : pair.colliderA;
        size_ = touchScaleOf(soft.mesh.grid);
        standOff_ = standOffOf(soft.mesh.grid);
        if (const SoftBody* other = model.softBodyAt(model.colliders[collider].body))
            findAmongSoft(model, state, {&soft, other, state.particles});
        else
            findOnRigid(model, state, soft, collider);
    }

    [[nodiscard]] bool empty() const { return points_.empty(); }
    [[nodiscard]] bool isClosed() const { return leastGap() <= tolerance::exactSlop * size_; }

    /// Seen from the soft body, and without its colliders. The load may be null.
    [[nodiscard]] Touch touchUnder(const SoftLoad* load) const {
        Touch touch;
        Vec3 normal;
        for (const Point& point : points_) {
            touch.point += point.place / static_cast<double>(points_.size());
            normal += point.normal;
        }
        if (load != nullptr) {
            touch.point = load->push.point;
            normal = load->push.colliderB == load->collider ? load->push.normal : -load->push.normal;
            touch.normalForce = length(load->push.normal);
            touch.frictionForce = length(load->push.friction);
        }
        const Point& central = *std::ranges::min_element(
            points_, {}, [&](const Point& point) { return lengthSquared(point.place - touch.point); });
        touch.normal = length(normal) > 0 ? normalized(normal) : central.normal; // opposite sides may cancel
        touch.depth = max(-leastGap() - standOff_, 0);
        touch.sliding = mostlySlides();
        touch.friction =
            touch.sliding ? central.coefficients.kineticFriction : central.coefficients.staticFriction;
        return touch;
    }

    [[nodiscard]] double closingSpeed() const {
        double fastest = 0;
        for (const Point& point : points_)
            fastest = max(fastest, -dot(point.velocity, point.normal));
        return fastest;
    }

private:
    struct Point {
        Vec3 place;
        Vec3 normal;   ///< towards the soft body
        Vec3 velocity; ///< of it, over the other's
        double gap = 0;
        PairCoefficients coefficients;
    };

    void findOnRigid(const Model& model, const State& state, const SoftBody& soft, Index collider) {
        const Index body = model.colliders[collider].body;
        const BodyState& rigid = state.bodies[body];
        const std::span<const Particle> particles = particlesOf(soft, state);
        Node node{poseOf(rigid), {rigid.velocity, rigid.angularVelocity}, {}};
        std::vector<SoftContact> contacts;
        findSoftContacts({model, state, soft, particles, partingGap * size_, 0}, {collider, &node}, contacts);
        slidingSpeed_ = body < model.dynamicCount ? looseSlidingSpeed : slidingSpeed;
        points_.reserve(contacts.size());
        for (const SoftContact& contact : contacts)
            points_.push_back({surfacePointOf(contact, particles), contact.normal,
                               relativeVelocityOf(contact, particles), contact.gap,
                               contact.surface.coefficients});
    }

    void findAmongSoft(const Model& model, const State& state, const SoftCouple& couple) {
        size_ = min(size_, touchScaleOf(couple.b->mesh.grid));
        standOff_ += standOffOf(couple.b->mesh.grid);
        PatchTree first(*couple.a, particlesOf(*couple.a, state));
        PatchTree second(*couple.b, particlesOf(*couple.b, state));
        first.fit();
        second.fit();
        std::vector<FoundMeeting> found;
        for (const PatchPair& patches : first.pairsWith(second, couple.reach(partingGap * size_)))
            findMeetings(couple, patches, partingGap * size_, found);
        for (const auto& [meeting, thickness] : found)
            points_.push_back({pointOf(meeting, couple), meeting.normal,
                               differenceAt(meeting, state.particles, &Particle::velocity),
                               distanceAt(meeting, state.particles) - thickness,
                               surfaceAt(model, state, couple, meeting).coefficients});
    }

    [[nodiscard]] double leastGap() const { return std::ranges::min(points_, {}, &Point::gap).gap; }

    [[nodiscard]] bool mostlySlides() const {
        const auto slides = [&](const Point& point) {
            return length(across(point.velocity, point.normal)) > slidingSpeed_;
        };
        return 2 * std::ranges::count_if(points_, slides) > std::ssize(points_);
    }

    double size_ = 0;
    double standOff_ = 0;
    double slidingSpeed_ = looseSlidingSpeed;
    std::vector<Point> points_;
};

} // namespace

bool leadsSoftPair(const State& state, std::size_t pair) {
    const Pair& own = state.pairs[pair];
    return own.softNear && (pair == 0 || state.pairs[pair - 1].colliderA != own.colliderA ||
                            state.pairs[pair - 1].colliderB != own.colliderB);
}

const SoftLoad* softLoadOf(const Model& model, const State& state, const Pair& pair) {
    const bool first = softIsFirst(model, pair);
    const std::vector<SoftLoad>& loads =
        state.softRecords[model.bodies[first ? pair.bodyA : pair.bodyB].soft].loads;
    const Index collider = first ? pair.colliderB : pair.colliderA;
    const auto found = std::ranges::lower_bound(loads, collider, {}, &SoftLoad::collider);
    return found != loads.end() && found->collider == collider ? &*found : nullptr;
}

std::optional<SoftTouch> softTouchOf(const Model& model, const State& state, const Pair& pair) {
    const SoftTouchPoints patch(model, state, pair);
    if (patch.empty())
        return std::nullopt;
    const SoftLoad* load = softLoadOf(model, state, pair);
    Touch touch = patch.touchUnder(load);
    touch.colliderA = pair.colliderA;
    touch.colliderB = pair.colliderB;
    if (!softIsFirst(model, pair))
        touch.normal = -touch.normal;
    return SoftTouch{touch, load != nullptr || patch.isClosed()};
}

double softClosingSpeed(const Model& model, const State& state, const Pair& pair) {
    return SoftTouchPoints(model, state, pair).closingSpeed();
}

} // namespace ferretsim
