// Runs a level on Jolt Physics.
#pragma once

#include "jolt/services.hpp"

#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>

namespace peers {

inline constexpr float unlimited = 1e18f;

inline JPH::Vec3 toJolt(Vec3 v) {
    return {float(v.x), float(v.y), float(v.z)};
}

inline JPH::Quat toJolt(Quat q) {
    return {float(q.x), float(q.y), float(q.z), float(q.w)};
}

inline Vec3 fromJolt(JPH::Vec3 v) {
    return {v.GetX(), v.GetY(), v.GetZ()};
}

/// Layers and jointed pairs. A body's sub-group is its index in the level.
struct PairFilter : JPH::GroupFilter {
    explicit PairFilter(const Level& level) : bodies(level.bodies) {}
    bool CanCollide(const JPH::CollisionGroup& one, const JPH::CollisionGroup& two) const override {
        const int a = int(one.GetSubGroupID());
        const int b = int(two.GetSubGroupID());
        return (bodies[a].mask & bodies[b].layer) && (bodies[b].mask & bodies[a].layer) &&
               !jointed.contains(std::minmax(a, b));
    }
    const std::vector<Body>& bodies;
    std::multiset<std::pair<int, int>> jointed;
};

class JoltWorld : JPH::ContactListener {
public:
    static constexpr bool multithreaded = true;
    static inline const Names features{"breakable joints",       "kinematic",
                                       "limits on a Ball joint", "maxForce on a spring motor",
                                       "mesh or heightfield",    "Spring joints",
                                       "surfaceVelocity",        "surfaceVelocity on a body that can turn",
                                       "restitutionThreshold",   "zones"};

    explicit JoltWorld(const Job& job);
    void step(double time, double dt);
    State state(int index) const;

private:
    using Impulse = std::pair<double, double>; // linear and angular magnitudes over the last collision step
    struct LiveJoint {
        const Joint* joint;
        std::vector<JPH::Constraint*> constraints;
        std::function<Impulse()> impulse;
    };

    void OnContactAdded(const JPH::Body& one, const JPH::Body& two, const JPH::ContactManifold& manifold,
                        JPH::ContactSettings& settings) override;
    void OnContactPersisted(const JPH::Body& one, const JPH::Body& two, const JPH::ContactManifold& manifold,
                            JPH::ContactSettings& settings) override;
    static JPH::ShapeRefC create(const JPH::ShapeSettings& settings);
    JPH::ShapeRefC makePart(const Body& body, const Shape& s) const;
    JPH::ShapeRefC makeShape(const Body& body) const;
    JPH::Body* makeBody(size_t index, const JPH::Shape* shape);

    template <class Settings>
    void setLimitsAndMotor(Settings& s, const Joint& j) const;
    template <class Constraint>
    Constraint* attach(const JPH::TwoBodyConstraintSettings& settings, LiveJoint& live);
    void addFixed(LiveJoint& live, Pose a, Pose b);
    void addHinge(LiveJoint& live, Pose a, Pose b);
    void addPrismatic(LiveJoint& live, Pose a, Pose b);
    void addLimitedBall(LiveJoint& live, Pose a, Pose b);
    void addBall(LiveJoint& live, Pose a, Pose b);
    void addSpring(LiveJoint& live, Pose a, Pose b);
    void addJoint(const Joint& j);

    const Level& level_;
    const int collisionSteps_;
    const bool conveyors_ = level_.features.contains("surfaceVelocity");
    Services* services_;
    JPH::Ref<PairFilter> filter_;
    JPH::PhysicsSystem system_;
    std::vector<JPH::Body*> bodies_;
    std::vector<size_t> loaded_;
    std::vector<LiveJoint> breakable_;
};

} // namespace peers
