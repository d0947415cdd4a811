#include "dynamics/soft/soft_collision.hpp"

#include "collision/pieces.hpp"
#include "dynamics/soft/faces.hpp"
#include "dynamics/soft/soft_shape.hpp"
#include "geometry/mesh.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

/// A point with this much of one particle is left to that particle's own contact.
constexpr double nearlyAParticle = 0.99;

class SoftCollider {
public:
    SoftCollider(const SoftQuery& query, const Obstacle& obstacle, std::vector<SoftContact>& contacts)
        : query_(query), particles_(query.particles), collider_(query.model.colliders[obstacle.collider]),
          node_(obstacle.node),
          body_(node_ != nullptr ? node_->pose : poseOf(query.state.bodies[collider_.body])),
          pose_(body_ * collider_.pose), skin_(skinOf(query.soft.mesh.grid)),
          near_(grown(boundsOf(collider_.shape, pose_), query.margin + skin_)), contacts_(contacts),
          normals_(particles_.size()) {}

    void collideAll() {
        for (Index i = 0; i < countOf(particles_); ++i)
            collideParticle(i);
        if (std::holds_alternative<Plane>(collider_.shape))
            return;
        if (query_.soft.mesh.grid.kind == SoftKind::Rope) {
            for (Index i = 1; i < countOf(particles_); ++i)
                collideSegment(i - 1, i);
        } else if (!std::holds_alternative<Mesh>(collider_.shape)) {
            forEachFace(query_.soft.mesh.grid, [&](const std::array<Index, 4>& face) {
                collideTriangle({face[0], face[1], face[2]});
                collideTriangle({face[0], face[2], face[3]});
            });
        }
    }

private:
    /// Calls found(manifold) for the obstacle, or each of its triangles or pieces, that is near a shape
    /// within `radius` of its origin. The shape moves as that particle does, and is `padding` thicker than it
    /// is drawn.
    template <class Found>
    void collideShape(const Shape& shape, const Pose& pose, double radius, double padding, Index particle,
                      const Found& found) const {
        Vec3 velocity = particles_[particle].velocity;
        if (node_ != nullptr)
            velocity -=
                node_->velocity.linear + cross(node_->velocity.angular, pose.position - body_.position);
        const CollisionQuery query{query_.margin + padding, skin_ / 100, velocity * query_.seconds};
        const auto collideWith = [&](const Shape& other) {
            const Manifold manifold = collide(shape, pose, other, pose_, query);
            if (manifold.count > 0 && manifold.separation <= query.margin)
                found(manifold);
        };
        if (hasPieces(collider_.shape)) {
            for (const Manifold& manifold : collideEverywhere({shape, pose}, {collider_.shape, pose_}, query))
                found(manifold);
            return;
        }
        const Mesh* mesh = std::get_if<Mesh>(&collider_.shape);
        if (mesh == nullptr)
            return collideWith(collider_.shape);
        const Vec3 centre = inverse(pose_) * pose.position;
        (*mesh)->tree.query(grown({centre, centre}, radius + query.margin),
                            [&](Index triangle) { collideWith((*mesh)->triangle(triangle)); });
    }

    void collideParticle(Index i) {
        const Vec3& centre = particles_[i].position;
        if (!overlap(near_, {centre, centre}))
            return;
        collideShape(Sphere{skin_}, {centre, {}}, skin_, 0, i, [&](const Manifold& manifold) {
            if (!std::holds_alternative<Mesh>(collider_.shape) && !hasPieces(collider_.shape))
                normals_[i] = manifold.normal;
            add({1, {i, 0, 0}, {1, 0, 0}}, manifold.normal, manifold.points[0]);
        });
    }

    /// If so, the convex obstacle is flat between them.
    [[nodiscard]] bool faceOneWay(Index a, Index b) const { return dot(normals_[a], normals_[b]) > 1 - 1e-9; }

    void collideSegment(Index a, Index b) {
        const Vec3& start = particles_[a].position;
        const Vec3& end = particles_[b].position;
        const Vec3 span = end - start;
        if (!overlap(near_, {min(start, end), max(start, end)}) || faceOneWay(a, b) || span == Vec3{})
            return;
        const double half = length(span) / 2;
        const Pose pose = poseOfSegment(start, span);
        collideShape(Capsule{skin_, half}, pose, half + skin_, 0, a, [&](const Manifold& manifold) {
            for (const ManifoldPoint& point : std::span(manifold.points).first(manifold.count)) {
                const Vec3 onAxis = point.position + manifold.normal * (point.gap / 2 + skin_);
                const double share = dot(onAxis - start, span) / lengthSquared(span);
                if (max(share, 1 - share) < nearlyAParticle)
                    add({2, {a, b, 0}, {1 - share, share, 0}}, manifold.normal, point);
            }
        });
    }

    void collideTriangle(const std::array<Index, 3>& corners) {
        const Vec3& a = particles_[corners[0]].position;
        const Vec3& b = particles_[corners[1]].position;
        const Vec3& c = particles_[corners[2]].position;
        if (!overlap(near_, {min(a, min(b, c)), max(a, max(b, c))}) ||
            (faceOneWay(corners[0], corners[1]) && faceOneWay(corners[0], corners[2])))
            return;
        const Vec3 u = b - a;
        const Vec3 v = c - a;
        const Vec3 area = cross(u, v);
        if (!spanATriangle(u, v))
            return;
        collideShape(Triangle{{Vec3{}, u, v}}, {a, {}}, 0, skin_, corners[0], [&](const Manifold& manifold) {
            for (ManifoldPoint point : std::span(manifold.points).first(manifold.count)) {
                const Vec3 onFace = point.position + manifold.normal * (point.gap / 2) - a;
                const double ofB = std::clamp(dot(cross(onFace, v), area) / lengthSquared(area), 0.0, 1.0);
                const double ofC =
                    std::clamp(dot(cross(u, onFace), area) / lengthSquared(area), 0.0, 1 - ofB);
                point.gap -= skin_;
                point.position -= manifold.normal * (skin_ / 2);
                if (max(max(ofB, ofC), 1 - ofB - ofC) < nearlyAParticle)
                    add({3, corners, {1 - ofB - ofC, ofB, ofC}}, manifold.normal, point);
            }
        });
    }

    void add(const SoftPoint& point, const Vec3& normal, const ManifoldPoint& where) {
        if (where.gap > query_.margin)
            return;
        const Model& model = query_.model;
        const Settings& settings = query_.state.settings;
        const Index soft = query_.soft.body;
        const Vec3 onObstacle = where.position - normal * (where.gap / 2);
        SoftContact& contact = contacts_.emplace_back();
        contact.point = point;
        contact.node = node_;
        contact.pushesBack = collider_.body < model.dynamicCount;
        contact.normal = normal;
        contact.arm = onObstacle - body_.position;
        contact.skin = skin_;
        contact.gap = where.gap;
        contact.surface =
            surfaceAt(model, settings, model.colliders[model.bodies[soft].firstCollider],
                      query_.state.bodies[soft].rotation, collider_, body_.rotation, onObstacle);
        contact.surfaceVelocity = across(settings.bodies[collider_.body].surfaceVelocity, normal);
    }

    const SoftQuery& query_;
    std::span<const Particle> particles_;
    const Collider& collider_;
    Node* node_;
    Pose body_;
    Pose pose_;
    double skin_;
    Bounds near_;
    std::vector<SoftContact>& contacts_;
    std::vector<Vec3> normals_; ///< of each particle's contact, or zero
};

} // namespace

void findSoftContacts(const SoftQuery& query, const Obstacle& obstacle, std::vector<SoftContact>& contacts) {
    SoftCollider(query, obstacle, contacts).collideAll();
}

} // namespace ferretsim
