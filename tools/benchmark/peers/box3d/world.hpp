// Runs a level on Box3D.
#pragma once

#include "common/run.hpp"

#include <box3d/box3d.h>

namespace peers {

inline constexpr float unlimited = 1e18f;
inline constexpr int cylinderSides = 32; // the most that Box3D's own cylinder has

inline b3Vec3 toB3(Vec3 v) {
    return {float(v.x), float(v.y), float(v.z)};
}

inline b3Quat toB3(Quat q) {
    return {toB3(q.vector()), float(q.w)};
}

inline b3Transform toB3(Pose pose) {
    return {toB3(pose.p), toB3(pose.q)};
}

inline Vec3 fromB3(b3Vec3 v) {
    return {v.x, v.y, v.z};
}

class Box3dWorld {
public:
    static constexpr bool multithreaded = true;
    static inline const Names features{"breakable joints",
                                       "kinematic",
                                       "limits on a Ball joint",
                                       "mesh or heightfield",
                                       "rollingFriction",
                                       "Spring joints",
                                       "surfaceVelocity",
                                       "restitutionThreshold",
                                       "wind"};

    explicit Box3dWorld(const Job& job);
    ~Box3dWorld();
    void step(double time, double dt);
    State state(int index) const;

private:
    using LiveJoint = std::pair<const Joint*, b3JointId>;

    void addBody(const Body& body);
    b3ShapeId addShape(b3BodyId id, const Body& body, const Shape& s);

    /// Box3D's rolling lever is the larger of the ball's radius and a quarter of the hull's inner radius,
    /// so the slab that stands in for a plane must be thin enough for the ball's to win.
    double planeHalfDepth() const;
    b3ShapeId addMesh(b3BodyId id, const b3ShapeDef& shapeDef, std::vector<b3Vec3>& points,
                      const std::vector<Triangle>& triangles, bool flipped);

    b3BodyId bodyId(int index) const { return index < 0 ? ground_ : bodies_[index]; }

    template <class Def>
    void setSpring(Def& def, const Joint& j) const;
    b3JointId addJoint(const Joint& j);

    /// A position motor is a velocity motor that is asked to close half the error in each step.
    static void steer(const Joint& j, b3JointId id, double dt);

    const Level& level_;
    b3WorldId world_;
    b3BodyId ground_;
    std::vector<b3BodyId> bodies_;
    std::vector<b3MeshData*> meshes_;
    std::vector<size_t> loaded_;
    std::vector<std::pair<const Wind*, b3ShapeId>> exposed_;
    std::vector<LiveJoint> breakable_, servos_;
};

} // namespace peers
