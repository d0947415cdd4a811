#include "simulation/soft_touches.hpp"

#include "collision/tolerances.hpp"
#include "dynamics/soft/soft_collision.hpp"
#include "dynamics/soft/soft_shape.hpp"
#include "simulation/events/interval.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

bool softIsFirst(const Model& model, const Pair& pair) {
    return model.bodies[pair.bodyA].soft != noIndex;
}

/// The contacts between a pair's soft body and its rigid collider that are within the parting gap.
class SoftPatch {
public:
    SoftPatch(const Model& model, const State& state, const Pair& pair)
        : soft_(*model.softBodyAt(softIsFirst(model, pair) ? pair.bodyA : pair.bodyB)),
          particles_(particlesOf(soft_, state)) {
        const Index collider = softIsFirst(model, pair) ? pair.colliderB : pair.colliderA;
        const BodyState& rigid = state.bodies[model.colliders[collider].body];
        node_ = {poseOf(rigid), {rigid.velocity, rigid.angularVelocity}, {}};
        findSoftContacts({model, state, soft_, particles_, partingGap * size(), 0}, {collider, &node_},
                         contacts_);
    }
    SoftPatch(const SoftPatch&) = delete;
    SoftPatch& operator=(const SoftPatch&) = delete;
    ~SoftPatch() = default;

    [[nodiscard]] bool empty() const { return contacts_.empty(); }
    [[nodiscard]] bool isClosed() const { return leastGap() <= tolerance::exactSlop * size(); }

    /// Seen from the soft body, and without its colliders. The load may be null.
    [[nodiscard]] Touch touchUnder(const SoftLoad* load) const {
        Touch touch;
        Vec3 normal;
        for (const SoftContact& contact : contacts_) {
            touch.point += surfacePointOf(contact, particles_) / static_cast<double>(contacts_.size());
            normal += contact.normal;
        }
        if (load != nullptr) {
            touch.point = load->push.point;
            normal = load->push.colliderB == load->collider ? load->push.normal : -load->push.normal;
            touch.normalForce = length(load->push.normal);
            touch.frictionForce = length(load->push.friction);
        }
        const SoftContact& central =
            *std::ranges::min_element(contacts_, {}, [&](const SoftContact& contact) {
                return lengthSquared(surfacePointOf(contact, particles_) - touch.point);
            });
        const SoftGrid& grid = soft_.mesh.grid;
        const PairCoefficients& coefficients = central.surface.coefficients;
        touch.normal = length(normal) > 0 ? normalized(normal) : central.normal; // opposite sides may cancel
        touch.depth = max(-leastGap() - (grid.kind == SoftKind::Box ? skinOf(grid) : 0), 0);
        touch.sliding = mostlySlides();
        touch.friction = touch.sliding ? coefficients.kineticFriction : coefficients.staticFriction;
        return touch;
    }

    [[nodiscard]] double closingSpeed() const {
        double fastest = 0;
        for (const SoftContact& contact : contacts_)
            fastest = max(fastest, -dot(relativeVelocityOf(contact, particles_), contact.normal));
        return fastest;
    }

private:
    /// m; what stands for an inner radius. A rope or cloth trembles by more than its thinness allows.
    [[nodiscard]] double size() const {
        return max(smallest(soft_.mesh.grid.size) / 2, 10 * skinOf(soft_.mesh.grid));
    }

    [[nodiscard]] double leastGap() const { return std::ranges::min(contacts_, {}, &SoftContact::gap).gap; }

    [[nodiscard]] bool mostlySlides() const {
        const auto slides = [&](const SoftContact& contact) {
            return length(across(relativeVelocityOf(contact, particles_), contact.normal)) >
                   (contact.pushesBack ? looseSlidingSpeed : slidingSpeed);
        };
        return 2 * std::ranges::count_if(contacts_, slides) > std::ssize(contacts_);
    }

    const SoftBody& soft_;
    std::span<const Particle> particles_;
    Node node_;
    std::vector<SoftContact> contacts_; ///< they point at the node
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
    const SoftPatch patch(model, state, pair);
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
    return SoftPatch(model, state, pair).closingSpeed();
}

} // namespace ferretsim
