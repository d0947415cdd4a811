#include "dynamics/soft/nearest_features.hpp"

#include "dynamics/settings.hpp"
#include "dynamics/soft/soft_contact.hpp"
#include "dynamics/soft/soft_shape.hpp"
#include "math/lane.hpp"

#include <algorithm>
#include <utility>

namespace ferretsim {
namespace {

constexpr const SolverSettings::Meetings& featureSettings = solverSettings.meetings;

/// A point with less than this of a corner is on the opposite edge, or at the other end.
constexpr double leastWeight = 1e-9;

/// The sine that stands for none. It leaves no crack between the features that `leastWeight` tells apart.
constexpr double noTilt = 1e-6;

/// A point within a vertex, an edge or a triangle.
struct Feature {
    SoftPoint point;
    Vec3 place;
    std::span<const Index> around; ///< the particles to which the surface leads on from there
    double tilt = noTilt;          ///< the sine by which they may rise towards the other surface
};

/// A facet as it stands.
struct PlacedFacet {
    const SoftFacet* facet = nullptr;
    Bounds bounds;

    /// The rest is found only when it is asked for.
    bool isMeasured = false;
    bool isFlat = true;   ///< whether its two triangles face the same way
    Vec3 heading{};       ///< a face's normal, or a segment's direction; not unit
    Vec3 middle{};        ///< of its diagonal,
    Vec3 restingMiddle{}; ///< and the same at rest
};

/// Whether they are less than the angle of a fold apart.
bool pointAlike(const Vec3& a, const Vec3& b) {
    const double product = dot(a, b);
    return product >= 0 &&
           square(product) >= square(featureSettings.foldedCosine) * lengthSquared(a) * lengthSquared(b);
}

/// One of the two bodies.
class Side {
public:
    Side(const SoftBody& soft, std::span<const Particle> all)
        : soft_(&soft), particles_(all.subspan(soft.firstParticle, soft.mesh.places.size())) {}

    [[nodiscard]] const SoftBody& soft() const { return *soft_; }
    [[nodiscard]] bool is(SoftKind kind) const { return soft_->mesh.grid.kind == kind; }
    [[nodiscard]] const Vec3& at(Index particle) const { return particles_[particle].position; }

    [[nodiscard]] std::span<const Index> verticesOf(const SoftFacet& facet) const {
        return std::span(soft_->surface.vertices)
            .subspan(facet.firstVertex, facet.endVertex - facet.firstVertex);
    }

    [[nodiscard]] std::span<const SoftEdge> edgesOf(const SoftFacet& facet) const {
        return std::span(soft_->surface.edges).subspan(facet.firstEdge, facet.endEdge - facet.firstEdge);
    }

    /// Returns the bounds of them all.
    Bounds place(Index leaf, std::vector<PlacedFacet>& placed) const {
        const SoftPatch& patch = soft_->surface.patches[leaf];
        placed.reserve(patch.endFacet - patch.firstFacet);
        Bounds all = nowhere;
        for (Index index = patch.firstFacet; index < patch.endFacet; ++index) {
            const SoftFacet& facet = soft_->surface.facets[index];
            const auto [a, b, c, d] = facet.corners;
            const Bounds bounds{min(min(at(a), at(b)), min(at(c), at(d))),
                                max(max(at(a), at(b)), max(at(c), at(d)))};
            placed.push_back({&facet, bounds});
            all = merged(all, bounds);
        }
        return all;
    }

    [[nodiscard]] Vec3 headingOf(const SoftFacet& facet) const {
        const auto [a, b, c, d] = facet.corners;
        return is(SoftKind::Rope) ? at(c) - at(a) : cross(at(c) - at(a), at(d) - at(b));
    }

    void measure(PlacedFacet& placed) const {
        if (std::exchange(placed.isMeasured, true))
            return;
        const auto [a, b, c, d] = placed.facet->corners;
        placed.heading = headingOf(*placed.facet);
        const Vec3 half = cross(at(b) - at(a), at(c) - at(a));
        placed.isFlat = pointAlike(half, placed.heading - half);
        placed.middle = (at(a) + at(c)) * 0.5;
        placed.restingMiddle = (soft_->mesh.places[a] + soft_->mesh.places[c]) * 0.5;
    }

    [[nodiscard]] Feature vertex(Index particle, double tilt) const {
        return {{1, {particle, 0, 0}, {1, 0, 0}}, at(particle), soft_->surface.ringOf(particle), tilt};
    }

    [[nodiscard]] static Feature along(const SoftEdge& edge, double share, const Vec3& place, double tilt) {
        return {{2, {edge.ends[0], edge.ends[1], 0}, {1 - share, share, 0}},
                place,
                std::span(edge.wings).first(edge.wingCount),
                tilt};
    }

    /// Whether the surface round the feature keeps behind it, as seen from that direction.
    /// Particles that are `excused` may rise.
    template <class Excused>
    [[nodiscard]] bool leadsWith(const Feature& feature, const Vec3& direction,
                                 const Excused& isExcused) const {
        for (const Index particle : feature.around) {
            const Vec3 step = at(particle) - feature.place;
            const double rise = dot(step, direction);
            if (rise > 0 && square(rise) > square(feature.tilt) * lengthSquared(step) && !isExcused(particle))
                return false;
        }
        return true;
    }

    [[nodiscard]] Vec3 restingPlaceOf(const SoftPoint& point) const {
        Vec3 place;
        for (int i = 0; i < point.count; ++i)
            place += soft_->mesh.places[point.particles[i]] * point.weights[i];
        return place;
    }

    /// What is known of a box's inside at a point of its surface. Both are zero for a rope or cloth.
    struct Inside {
        Vec3 outward; ///< not unit
        Vec3 cell;    ///< from the next layer of particles to the point
    };

    [[nodiscard]] Inside insideAt(const SoftPoint& point) const {
        Inside inside;
        for (int i = 0; is(SoftKind::Box) && i < point.count; ++i)
            addInside(point.particles[i], point.weights[i], inside);
        return inside;
    }

private:
    void addInside(Index particle, double weight, Inside& sum) const {
        const SoftGrid& grid = soft_->mesh.grid;
        const std::array<Index, 3> strides = stridesOf(grid);
        std::array<Vec3, 3> steps;
        std::array<double, 3> signs{};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const Index layer = particle / strides[axis] % grid.counts[axis];
            signs[axis] = layer == 0 ? -1 : layer + 1 == grid.counts[axis] ? 1 : 0;
            steps[axis] = at(signs[axis] > 0 ? particle : particle + strides[axis]) -
                          at(signs[axis] < 0 ? particle : particle - strides[axis]);
        }
        for (std::size_t axis = 0; axis < 3; ++axis) {
            if (signs[axis] == 0)
                continue;
            const Vec3 normal = cross(steps[(axis + 1) % 3], steps[(axis + 2) % 3]);
            sum.outward += normal * (signs[axis] * weight * inverseOrZero(length(normal)));
            sum.cell += steps[axis] * (signs[axis] * weight);
        }
    }

    const SoftBody* soft_;
    std::span<const Particle> particles_;
};

class FeatureCollider {
public:
    FeatureCollider(const SoftCouple& couple, double margin, std::vector<FoundMeeting>& found)
        : a_(*couple.a, couple.particles), b_(*couple.b, couple.particles), isSelf_(couple.isSelf()),
          thickness_(couple.thickness()), margin_(margin), reach_(couple.reach(margin)),
          sight_(max(reach_, couple.reach(featureSettings.slackCells * couple.shortestSpacing()))),
          found_(found) {}

    double collide(const PatchPair& patches) {
        std::vector<PlacedFacet> ofA;
        std::vector<PlacedFacet> ofB;
        const Bounds allA = a_.place(patches[0], ofA);
        const Bounds allB = b_.place(patches[1], ofB);
        // Once some facets are within reach, there is no clearance to look for.
        double farSquared = square(sight_);
        std::erase_if(ofB,
                      [&](const PlacedFacet& facet) { return squaredGap(facet.bounds, allA) > farSquared; });
        std::vector<PlacedFacet*> near(ofB.size());
        for (PlacedFacet& first : ofA) {
            if (squaredGap(first.bounds, allB) > farSquared)
                continue;
            // Without a branch, since there is no foreseeing which are near.
            std::size_t count = 0;
            for (PlacedFacet& second : ofB) {
                if (isSelf_ && second.facet <= first.facet)
                    continue;
                near[count] = &second;
                count += squaredGap(first.bounds, second.bounds) <= farSquared ? 1 : 0;
            }
            for (PlacedFacet* second : std::span(near).first(count)) {
                if (isSelf_ && !areFolded(first, *second))
                    continue;
                const double gapSquared = squaredGap(first.bounds, second->bounds);
                farSquared = max(min(farSquared, gapSquared), square(reach_));
                if (gapSquared <= square(reach_))
                    collideFacets(first, *second);
            }
        }
        return max(margin_, farSquared > square(reach_) ? sqrt(farSquared) - reach_ + margin_ : 0);
    }

private:
    [[nodiscard]] bool areNear(const Bounds& a, const Bounds& b) const {
        return squaredGap(a, b) <= square(reach_);
    }

    [[nodiscard]] static double squaredGap(const Bounds& a, const Bounds& b) {
        using Both = Lane<double, 2>;
        const auto xy = [](const Vec3& v) { return Both::of(Both::Vector{v.x, v.y}); };
        const Both gap = max(max(xy(a.low) - xy(b.high), xy(b.low) - xy(a.high)), 0.0);
        const Both gapZ = max(max(Both(a.low.z - b.high.z), Both(b.low.z - a.high.z)), 0.0);
        return square(gap[0]) + square(gap[1]) + square(gapZ[0]);
    }

    /// Facets of one surface can touch only once it has folded back between them.
    [[nodiscard]] bool areFolded(PlacedFacet& first, PlacedFacet& second) const {
        a_.measure(first);
        a_.measure(second);
        return lengthSquared(first.middle - second.middle) <=
                   square(featureSettings.foldedShare) *
                       lengthSquared(first.restingMiddle - second.restingMiddle) ||
               !first.isFlat || !second.isFlat || !pointAlike(first.heading, second.heading);
    }

    void collideFacets(const PlacedFacet& first, const PlacedFacet& second) {
        first_ = &first;
        second_ = &second;
        for (const Index vertex : a_.verticesOf(*first.facet)) {
            if (!areNear({a_.at(vertex), a_.at(vertex)}, second.bounds))
                continue;
            collideVertex(a_, vertex, b_, *second.facet);
            for (const Index other : b_.verticesOf(*second.facet))
                collideVertices(vertex, other);
        }
        for (const Index vertex : b_.verticesOf(*second.facet))
            if (areNear({b_.at(vertex), b_.at(vertex)}, first.bounds))
                collideVertex(b_, vertex, a_, *first.facet);
        for (const SoftEdge& edge : a_.edgesOf(*first.facet))
            for (const SoftEdge& other : b_.edgesOf(*second.facet))
                collideEdges(edge, other);
    }

    /// With the triangles and edges of the other side's facet.
    void collideVertex(const Side& own, Index vertex, const Side& other, const SoftFacet& facet) {
        const Vec3& place = own.at(vertex);
        const auto offerWith = [&](double tilt, const Feature& target) {
            if (&own == &a_)
                offer(own.vertex(vertex, tilt), target);
            else
                offer(target, own.vertex(vertex, tilt));
        };
        if (!other.is(SoftKind::Rope)) {
            const Vec3& corner = other.at(facet.corners[0]);
            const Vec3 u = other.at(facet.corners[2]) - corner;
            const Vec3 w = place - corner;
            const double uu = lengthSquared(u);
            const double uw = dot(u, w);
            for (const Index third : {facet.corners[1], facet.corners[3]}) {
                const Vec3 v = other.at(third) - corner;
                const double uv = dot(u, v);
                const double vv = lengthSquared(v);
                const double vw = dot(v, w);
                const double whole = uu * vv - uv * uv;
                const double ofU = vv * uw - uv * vw;
                const double ofV = uu * vw - uv * uw;
                if (min(min(ofU, ofV), whole - ofU - ofV) <= leastWeight * whole || whole <= 1e-12 * uu * vv)
                    continue;
                const double s = ofU / whole;
                const double t = ofV / whole;
                offerWith(featureSettings.tiltAtFace,
                          {{3, {facet.corners[0], facet.corners[2], third}, {1 - s - t, s, t}},
                           corner + u * s + v * t,
                           {}});
            }
        }
        for (const SoftEdge& edge : other.edgesOf(facet)) {
            const Vec3& start = other.at(edge.ends[0]);
            const Vec3 span = other.at(edge.ends[1]) - start;
            const double whole = lengthSquared(span);
            const double part = dot(place - start, span);
            if (min(part, whole - part) > leastWeight * whole)
                offerWith(featureSettings.tilt,
                          Side::along(edge, part / whole, start + span * (part / whole), noTilt));
        }
    }

    void collideVertices(Index a, Index b) {
        if (lengthSquared(a_.at(a) - b_.at(b)) <= square(reach_) &&
            !offer(a_.vertex(a, featureSettings.tilt), b_.vertex(b, noTilt)))
            offer(a_.vertex(a, noTilt), b_.vertex(b, featureSettings.tilt));
    }

    // Parallel edges meet by their ends.
    void collideEdges(const SoftEdge& a, const SoftEdge& b) {
        const Vec3& startA = a_.at(a.ends[0]);
        const Vec3& startB = b_.at(b.ends[0]);
        const Vec3 u = a_.at(a.ends[1]) - startA;
        const Vec3 v = b_.at(b.ends[1]) - startB;
        const Vec3 w = startB - startA;
        const double uu = lengthSquared(u);
        const double uv = dot(u, v);
        const double vv = lengthSquared(v);
        const double whole = uu * vv - uv * uv;
        const double ofU = vv * dot(u, w) - uv * dot(v, w);
        const double ofV = uv * dot(u, w) - uu * dot(v, w);
        if (min(min(ofU, whole - ofU), min(ofV, whole - ofV)) <= leastWeight * whole ||
            whole <= square(noTilt) * uu * vv)
            return;
        const double s = ofU / whole;
        const double t = ofV / whole;
        offer(Side::along(a, s, startA + u * s, featureSettings.tilt),
              Side::along(b, t, startB + v * t, featureSettings.tilt));
    }

    /// For two that start in the same place. It puts the lighter on top, or else on one fixed side.
    [[nodiscard]] Vec3 partingDirection() const {
        const Vec3 upward =
            Vec3{0.03, 1, 0.01} * (a_.soft().mesh.grid.mass < b_.soft().mesh.grid.mass ? 1 : -1);
        const auto unitHeading = [](const Side& side, const PlacedFacet& placed) {
            const Vec3 heading = side.headingOf(*placed.facet);
            return heading * inverseOrZero(length(heading));
        };
        const Vec3 ofA = unitHeading(a_, *first_);
        const Vec3 ofB = unitHeading(b_, *second_);
        Vec3 direction = !b_.is(SoftKind::Rope) ? ofB : !a_.is(SoftKind::Rope) ? ofA : cross(ofA, ofB);
        if (lengthSquared(direction) < square(noTilt))
            direction = across(abs(ofA.y) < 0.7 ? Vec3{0, 1, 0} : Vec3{1, 0, 0}, ofA);
        return normalized(dot(direction, upward) < 0 ? -direction : direction);
    }

    /// Returns whether the two make a meeting.
    bool offer(const Feature& a, const Feature& b) {
        const Vec3 apart = a.place - b.place;
        const double squared = lengthSquared(apart);
        if (squared > square(reach_))
            return false;
        const double distance = sqrt(squared);
        const bool coincide = distance < noTilt * thickness_;
        Vec3 normal = coincide ? partingDirection() : apart * (1 / distance);
        // A feature without tilt is the nearest to the other, even from within a box.
        if ((a.tilt == noTilt && !leads(a_, a, -normal, b)) || (b.tilt == noTilt && !leads(b_, b, normal, a)))
            return false;
        const bool isInside = !facesOutward(a, b, normal);
        if (isInside)
            normal = -normal;
        if ((isInside ? !isSunk(a, b, normal, distance) : distance > thickness_ + margin_) ||
            (a.tilt > noTilt && !leads(a_, a, -normal, b)) || (b.tilt > noTilt && !leads(b_, b, normal, a)) ||
            (isSelf_ && areNeighbours(a.point, b.point)))
            return false;
        add(a.point, b.point, normal, thicknessAt(a.point, b.point, distance));
        return true;
    }

    /// Into a fold, the two sides come ever nearer. What leads there is the last that is no neighbour.
    [[nodiscard]] bool leads(const Side& side, const Feature& feature, const Vec3& direction,
                             const Feature& other) const {
        return side.leadsWith(feature, direction, [&](Index particle) {
            return isSelf_ && feature.tilt > noTilt &&
                   areNeighbours({1, {particle, 0, 0}, {1, 0, 0}}, other.point);
        });
    }

    [[nodiscard]] bool facesOutward(const Feature& a, const Feature& b, const Vec3& normal) const {
        return (!a_.is(SoftKind::Box) || dot(a_.insideAt(a.point).outward, normal) < 0) &&
               (!b_.is(SoftKind::Box) || dot(b_.insideAt(b.point).outward, normal) > 0);
    }

    /// Whether one has sunk into a box along that normal. Deeper than half a cell, it may have come from
    /// elsewhere. What is behind a face is inside, but what is behind an edge or corner may lie beside the
    /// box.
    [[nodiscard]] bool isSunk(const Feature& a, const Feature& b, const Vec3& normal, double depth) const {
        const bool isBehindFace =
            (a_.is(SoftKind::Box) && a.point.count == 3) || (b_.is(SoftKind::Box) && b.point.count == 3);
        const auto holds = [&](const Side& side, Feature feature, const Vec3& outward) {
            feature.tilt = thickness_ / (2 * max(depth, thickness_));
            return !side.is(SoftKind::Box) ||
                   (2 * depth < dot(side.insideAt(feature.point).cell, outward) &&
                    (isBehindFace ||
                     side.leadsWith(feature, outward, [](Index /*particle*/) { return false; })));
        };
        return !isSelf_ && facesOutward(a, b, normal) && holds(a_, a, -normal) && holds(b_, b, normal);
    }

    [[nodiscard]] bool areNeighbours(const SoftPoint& a, const SoftPoint& b) const {
        for (int i = 0; i < a.count; ++i)
            for (int j = 0; j < b.count; ++j)
                if (a.particles[i] == b.particles[j])
                    return true;
        return lengthSquared(a_.restingPlaceOf(a) - a_.restingPlaceOf(b)) <
               square(featureSettings.shortestBight * thickness_);
    }

    /// A crease is sharper than its cells can show. Its sides come into view already overlapping, and pushing
    /// them out again and again would pump energy into the membrane. So they are only kept from closing.
    [[nodiscard]] double thicknessAt(const SoftPoint& a, const SoftPoint& b, double distance) const {
        if (a_.is(SoftKind::Rope) || b_.is(SoftKind::Rope))
            return thickness_;
        const double whole = thickness_ * (a.count == 2 && b.count == 2 ? featureSettings.edgeThickness : 1);
        const bool isCrease =
            isSelf_ && largest(abs(a_.restingPlaceOf(a) - a_.restingPlaceOf(b)) -
                               a_.soft().mesh.spacing * featureSettings.creaseCells) <= thickness_;
        return isCrease ? std::clamp(distance, featureSettings.nearlyThrough * thickness_, whole) : whole;
    }

    void add(const SoftPoint& a, const SoftPoint& b, const Vec3& normal, double thickness) {
        FoundMeeting& found = found_.emplace_back();
        found.thickness = thickness;
        Meeting& meeting = found.meeting;
        meeting.normal = normal;
        meeting.particles.fill(a_.soft().firstParticle + a.particles[0]);
        for (int i = 0; i < a.count; ++i) {
            meeting.particles[i] = a_.soft().firstParticle + a.particles[i];
            meeting.weights[i] = a.weights[i];
        }
        for (int i = 0; i < b.count; ++i) {
            meeting.particles[a.count + i] = b_.soft().firstParticle + b.particles[i];
            meeting.weights[a.count + i] = -b.weights[i];
        }
    }

    Side a_;
    Side b_;
    bool isSelf_;
    double thickness_;
    double margin_;
    double reach_;
    double sight_; ///< m; how far it looks for a clearance
    std::vector<FoundMeeting>& found_;
    const PlacedFacet* first_ = nullptr; ///< the two that are being collided
    const PlacedFacet* second_ = nullptr;
};

} // namespace

double SoftCouple::thickness() const {
    return skinOf(a->mesh.grid) + skinOf(b->mesh.grid);
}

double SoftCouple::shortestSpacing() const {
    return min(shortestSpacingOf(a->mesh), shortestSpacingOf(b->mesh));
}

double SoftCouple::reach(double margin) const {
    double reach = thickness() + margin;
    for (const SoftBody* soft : {a, b})
        if (!isSelf() && soft->mesh.grid.kind == SoftKind::Box)
            reach = max(reach, largest(soft->mesh.spacing) / 2);
    return reach;
}

double findMeetings(const SoftCouple& couple, const PatchPair& patches, double margin,
                    std::vector<FoundMeeting>& found) {
    return FeatureCollider(couple, margin, found).collide(patches);
}

Vec3 pointOf(const Meeting& meeting, const SoftCouple& couple) {
    Vec3 point = meeting.normal * -skinOf(couple.a->mesh.grid);
    for (std::size_t i = 0; i < 4; ++i)
        point += couple.particles[meeting.particles[i]].position * max(meeting.weights[i], 0);
    return point;
}

Surface surfaceAt(const Model& model, const State& state, const SoftCouple& couple, const Meeting& meeting) {
    const Index a = couple.a->body;
    const Index b = couple.b->body;
    return surfaceAt(model, state.settings, model.colliders[model.bodies[a].firstCollider],
                     state.bodies[a].rotation, model.colliders[model.bodies[b].firstCollider],
                     state.bodies[b].rotation, pointOf(meeting, couple));
}

} // namespace ferretsim
