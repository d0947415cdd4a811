#include "dynamics/constraints/contact_set.hpp"

#include "collision/contact_update.hpp"
#include "collision/tolerances.hpp"
#include "dynamics/islands/seams.hpp"

#include <algorithm>

namespace ferretsim {

void ContactSet::load(const Island& island, const NodeSet& nodes) {
    island_ = &island;
    hasSeams_ = hasSeams(island);
    tracks_.clear();
    tracks_.reserve(island.pairs.size());
    near.reserve(island.pairs.size());
    for (const Index index : island.pairs) {
        Pair& pair = island.state->pairs[index];
        Track& track = tracks_.emplace_back();
        track.pair = &pair;
        track.nodeA = nodes.nodeOf(pair.bodyA);
        track.nodeB = nodes.nodeOf(pair.bodyB);
        const Node& a = nodes[track.nodeA];
        const Node& b = nodes[track.nodeB];
        const double moved = pathLengthOf(track, nodes) - pair.pathLength;
        track.isFresh = moved == 0;
        if (track.isFresh)
            track.axis = partingAxis(*island.state, pair);
        track.spacing = a.pose.position - b.pose.position;
        track.velocity = a.velocity.linear - b.velocity.linear;
        track.clearance = moved < infinity ? pair.separation - moved : -infinity;
        track.turnedA = a.turned;
        track.turnedB = b.turned;
        const Shape& shapeA = island.model->colliders[pair.colliderA].shape;
        const Shape& shapeB = island.model->colliders[pair.colliderB].shape;
        track.isTurnedA = std::holds_alternative<Cylinder>(shapeA) || std::holds_alternative<Lathe>(shapeA);
        track.isTurnedB = (!nodes.isAtRest(track.nodeB) && std::holds_alternative<Cylinder>(shapeB)) ||
                          std::holds_alternative<Lathe>(shapeB);
        track.isPlane = std::holds_alternative<Plane>(shapeB);
    }
    pads.clear();
    if (island.model->pairs.mayGive())
        findPads();
}

// The triangles of a mesh share one.
void ContactSet::findPads() {
    const Pair* last = nullptr;
    for (Track& track : tracks_) {
        const Pair& pair = *track.pair;
        const PairCoefficients materials = materialsOf(*island_->model, pair);
        if (materials.stiffness == infinity)
            continue;
        if (last == nullptr || last->colliderA != pair.colliderA || last->colliderB != pair.colliderB)
            pads.push_back({materials.stiffness, materials.damping, track.nodeA});
        track.pad = countOf(pads) - 1;
        last = &pair;
    }
}

double ContactSet::pathLengthOf(const Track& track, const NodeSet& nodes) const {
    return nodes[track.nodeA].pathLength + (nodes.isAtRest(track.nodeB)
                                                ? island_->state->activity[track.pair->bodyB].pathLength
                                                : nodes[track.nodeB].pathLength);
}

BodyState ContactSet::kinematicsOfB(const Track& track, const NodeSet& nodes) const {
    return nodes.isAtRest(track.nodeB) ? island_->state->bodies[track.pair->bodyB]
                                       : nodes[track.nodeB].kinematics();
}

// Whether other features than those that face each other now may meet in that time.
bool ContactSet::isFast(const Track& track, const NodeSet& nodes, double seconds) {
    const Node& a = nodes[track.nodeA];
    const Node& b = nodes[track.nodeB];
    return (length(a.velocity.linear - b.velocity.linear) + a.turningSpeed() + b.turningSpeed()) * seconds >=
           track.pair->size;
}

// Two convex shapes are at least as far apart as they are along any one axis. However much a body turns, its
// surface advances by no more than twice its radius.
double ContactSet::clearSeconds(const Track& track, const NodeSet& nodes) const {
    const double spare = track.clearance - tolerance::margin * track.pair->size;
    if (spare <= 0)
        return 0;
    const Node& a = nodes[track.nodeA];
    const Node& b = nodes[track.nodeB];
    const auto closing = [&](const Vec3& change) {
        return track.axis == Vec3{} ? length(change) : -dot(change, track.axis);
    };
    const double unturned = spare - closing(a.pose.position - b.pose.position - track.spacing);
    const double room = unturned - min(a.turned - track.turnedA, 2 * a.turningRadius) -
                        min(b.turned - track.turnedB, 2 * b.turningRadius);
    if (room <= 0)
        return 0;
    const double gain =
        max(max(closing(a.load.acceleration), closing(-b.load.acceleration)), 0) * horizon_ / 2;
    const double speed = max(closing(a.velocity.linear - b.velocity.linear) + gain, 0);
    const double turning = a.turningSpeed() + b.turningSpeed();
    const double beyondTurning = unturned - 2 * (a.turningRadius + b.turningRadius);
    return max(room / (speed + turning), beyondTurning > 0 ? beyondTurning / speed : 0);
}

// Bodies that move together keep their contact however far they go, unless that may take it into another
// zone. A wheel that only spins keeps it too, unless it has a grain. One that gives pushes by its exact
// depth.
bool ContactSet::hasMoved(const Track& track, const NodeSet& nodes) const {
    if (track.pad != noIndex || track.pair->isRough)
        return true;
    const Pair& pair = *track.pair;
    const double most = tolerance::exactRecycling * pair.size;
    const Node& a = nodes[track.nodeA];
    const Node& b = nodes[track.nodeB];
    if (pathLengthOf(track, nodes) - pair.pathLength <= most)
        return a.velocity.angular != b.velocity.angular &&
               island_->state->contacts[pair.contact].surface.gripAxis != Vec3{};
    const double room = most - (a.turned - track.turnedA) - (b.turned - track.turnedB);
    return !track.isFresh || room < 0 || !island_->model->zones.empty() ||
           lengthSquared(a.pose.position - b.pose.position - track.spacing) > square(room);
}

// The narrow phase gives the points that the shapes will meet with on their course, or none if they will
// pass.
bool ContactSet::hasVeered(const Track& track, const NodeSet& nodes, double seconds) {
    const bool touches = track.pair->points > 0 && track.clearance <= tolerance::margin * track.pair->size;
    if (track.isPlane || (touches && !track.pair->isOfLesserPieces))
        return false;
    const Vec3 change =
        nodes[track.nodeA].velocity.linear - nodes[track.nodeB].velocity.linear - track.velocity;
    return lengthSquared(change * seconds) >
           square(max(track.clearance / 2, tolerance::touching * track.pair->size));
}

void ContactSet::collide(Track& track, const NodeSet& nodes) {
    State& state = *island_->state;
    Pair& pair = *track.pair;
    const Node& a = nodes[track.nodeA];
    const Node& b = nodes[track.nodeB];
    const BodyState bodyA = a.kinematics();
    const BodyState bodyB = kinematicsOfB(track, nodes);
    track.axis = refreshContact(*island_->model, state, pair, {bodyA, bodyB}, horizon_);
    pair.pathLength = pathLengthOf(track, nodes);
    track.spacing = a.pose.position - b.pose.position;
    track.velocity = a.velocity.linear - b.velocity.linear;
    track.clearance = pair.separation;
    track.isFresh = true;
    track.turnedA = a.turned;
    track.turnedB = b.turned;
}

void ContactSet::look(const NodeSet& nodes, double horizon) {
    State& state = *island_->state;
    horizon_ = horizon;
    nearTracks_.clear();
    nearPairs_.clear();
    for (Index index = 0; index < countOf(tracks_); ++index) {
        Track& track = tracks_[index];
        const Pair& pair = *track.pair;
        // A pair that is near stays so until the bodies move, whatever velocities are tried meanwhile.
        const double pathLength = pathLengthOf(track, nodes);
        const bool wasNear = track.isNear && track.wakePathLength == pathLength;
        track.isNear = wasNear || clearSeconds(track, nodes) < horizon;
        if (track.isNear && (hasMoved(track, nodes) || hasVeered(track, nodes, horizon))) {
            collide(track, nodes);
            track.isNear = wasNear || clearSeconds(track, nodes) < horizon;
        }
        const double depth = track.isNear ? max(-track.clearance, 0) : 0;
        track.firstDepth = track.firstDepth < 0 ? depth : min(track.firstDepth, depth);
        if (track.isNear) {
            track.wakePathLength = pathLength;
            nearTracks_.push_back(index);
            nearPairs_.push_back(island_->pairs[index]);
        } else if (normalForceOf(state.contacts[pair.contact]) > 0) {
            state.contacts[pair.contact].load.release();
        }
    }
    if (hasSeams_) {
        nodes.store();
        hideSeams(*island_->model, state, nearPairs_);
    }
    near.clear();
    for (const Index index : nearTracks_) {
        const Track& track = tracks_[index];
        if (track.pair->points == 0)
            continue;
        ContactRows& rows = near.emplace_back();
        rows.contact = &state.contacts[track.pair->contact];
        rows.nodeA = track.nodeA;
        rows.nodeB = track.nodeB;
        rows.track = index;
        rows.pad = track.pad;
        rows.clearSeconds = clearSeconds(track, nodes);
        rows.oldDepth = track.firstDepth;
        rows.place();
    }
}

double ContactSet::longestForPieces(const NodeSet& nodes) const {
    double longest = infinity;
    for (const Index index : nearTracks_) {
        const Track& track = tracks_[index];
        const Pair& pair = *track.pair;
        const auto isLesser = [](Index piece) { return piece != rootPiece && piece != noIndex; };
        if (!pair.isOfLesserPieces && !isLesser(pair.pieces.a) && !isLesser(pair.pieces.b))
            continue;
        const Node& a = nodes[track.nodeA];
        const Node& b = nodes[track.nodeB];
        const double speed =
            length(a.velocity.linear - b.velocity.linear) + a.turningSpeed() + b.turningSpeed();
        longest = min(longest, max(track.clearance, solverSettings.exact.pieceTravel * pair.size) / speed);
    }
    return longest;
}

bool ContactSet::wouldSink(const NodeSet& nodes, double seconds) const {
    return std::ranges::any_of(nearTracks_, [&](Index index) {
        const Track& track = tracks_[index];
        const Pair& pair = *track.pair;
        const Node& a = nodes[track.nodeA];
        const Node& b = nodes[track.nodeB];
        if (track.isPlane || track.pad != noIndex || !isFast(track, nodes, seconds))
            return false;
        const BodyState nowA = a.kinematics();
        const BodyState nowB = kinematicsOfB(track, nodes);
        // A thin body may be clear again on the far side.
        if (runsInto(*island_->model, pair, {nowA, nowB}, (a.velocity.linear - b.velocity.linear) * seconds))
            return true;
        const BodyState nextA{a.next.position, a.next.rotation, {}, {}};
        const BodyState nextB =
            nodes.isAtRest(track.nodeB) ? nowB : BodyState{b.next.position, b.next.rotation, {}, {}};
        return collidePair(*island_->model, pair, {nextA, nextB}, 0, 0, track.axis).separation <
               min(track.clearance, 0) - solverSettings.exact.foreseenSink * pair.size;
    });
}

void ContactSet::findCurvatures(const NodeSet& nodes) {
    for (ContactRows& rows : near) {
        const Track& track = tracks_[rows.track];
        const Pair& pair = *track.pair;
        const auto endOf = [&](Index node, Index index, bool isTurned) {
            if (!isTurned)
                return ContactEnd{nodes[node]};
            const Collider& collider = island_->model->colliders[index];
            const Quat& rotation = nodes.isAtRest(node) ? island_->state->bodies[collider.body].rotation
                                                        : nodes[node].pose.rotation;
            const Pose pose = Pose{{}, rotation} * collider.pose;
            return ContactEnd{nodes[node], &collider.shape, pose.position, axesOf(pose.rotation).y};
        };
        const ContactEnd a = endOf(rows.nodeA, pair.colliderA, track.isTurnedA);
        const ContactEnd b = endOf(rows.nodeB, pair.colliderB, track.isTurnedB);
        rows.curvature = curvatureOf(rows.geometry, *rows.contact, a, b, horizon_);
    }
    if (island_->model->hasConcaveShapes)
        straightenWedges();
}

// Where one shape is gripped from opposite sides, any error in the curvatures is pressed out along the wedge,
// with all its leverage. It cannot turn there anyway.
void ContactSet::straightenWedges() {
    constexpr double oppositeCosine = -0.5;
    const auto pairOf = [&](const ContactRows& rows) { return tracks_[rows.track].pair; };
    const auto touches = [&](const ContactRows& rows) {
        return pairOf(rows)->isPart() && pairOf(rows)->separation < tolerance::touching * rows.size();
    };
    for (auto begin = near.begin(); begin != near.end();) {
        const auto end = std::find_if(begin, near.end(), [&](const ContactRows& rows) {
            return pairOf(rows)->colliderA != pairOf(*begin)->colliderA ||
                   pairOf(rows)->colliderB != pairOf(*begin)->colliderB;
        });
        const auto first = std::find_if(begin, end, touches);
        const bool isWedged = std::any_of(first, end, [&](const ContactRows& rows) {
            return touches(rows) && dot(rows.geometry.frame.n, first->geometry.frame.n) < oppositeCosine;
        });
        for (; begin != end; ++begin)
            if (isWedged)
                begin->curvature = {};
    }
}

bool ContactSet::needsLook(const Track& track, const NodeSet& nodes, double seconds) const {
    return (!track.isNear || hasVeered(track, nodes, seconds)) && clearSeconds(track, nodes) < seconds;
}

bool ContactSet::needsLook(const NodeSet& nodes, double seconds) const {
    return std::ranges::any_of(tracks_, [&](const Track& track) { return needsLook(track, nodes, seconds); });
}

// A turn takes a point off its straight line by no more than ω²·r·t²/2.
bool ContactSet::mayClose(const Track& track, const NodeSet& nodes, double seconds) const {
    const Node& a = nodes[track.nodeA];
    const Node& b = nodes[track.nodeB];
    if (isFast(track, nodes, seconds))
        return true;
    const BodyState nowA = a.kinematics();
    const BodyState nowB = kinematicsOfB(track, nodes);
    const Manifold manifold =
        collidePair(*island_->model, *track.pair, {nowA, nowB}, infinity, seconds, track.axis);
    const double sag = (lengthSquared(a.velocity.angular) * a.turningRadius +
                        lengthSquared(b.velocity.angular) * b.turningRadius) *
                       square(seconds) / 2;
    return std::ranges::any_of(
        std::span(manifold.points).first(manifold.count), [&](const ManifoldPoint& point) {
            const Vec3 velocity = velocityAt(nowA, point.position) -
                                  velocityAt(nowB, point.position + nowA.position - nowB.position);
            return point.gap + dot(velocity, manifold.normal) * seconds < sag;
        });
}

bool ContactSet::missesAny(const NodeSet& nodes, double seconds) const {
    return std::ranges::any_of(near,
                               [&](const ContactRows& rows) {
                                   return rows.hasRows() && needsLook(tracks_[rows.track], nodes, seconds);
                               }) ||
           std::ranges::any_of(tracks_, [&](const Track& track) {
               return needsLook(track, nodes, seconds) && mayClose(track, nodes, seconds);
           });
}

bool ContactSet::shortenClearance(const NodeSet& nodes, double seconds) {
    bool crossed = false;
    for (ContactRows& rows : near) {
        const double before = rows.clearSeconds;
        if (before > 0)
            rows.clearSeconds = min(before, clearSeconds(tracks_[rows.track], nodes));
        crossed = crossed || (before >= seconds && rows.clearSeconds < seconds);
    }
    return crossed;
}

} // namespace ferretsim
