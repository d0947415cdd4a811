#include "dynamics/soft/meeting_set.hpp"

#include "dynamics/islands/substeps.hpp"
#include "dynamics/soft/inheritance.hpp"
#include "support/sort_uniquely.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

constexpr const SolverSettings::Meetings& meetingSettings = solverSettings.meetings;

/// m; how far its surface may move before the features that are nearest to another's are others. A box tells
/// inside from outside, so its thin skin is no limit.
double slackOf(const SoftMesh& mesh) {
    const double ofCell = meetingSettings.slackCells * shortestSpacingOf(mesh);
    return mesh.grid.kind == SoftKind::Box ? ofCell / 2 : min(ofCell, mesh.grid.radius);
}

} // namespace

void MeetingSet::load(const Island& island, std::span<const SoftMotion> bodies) {
    island_ = &island;
    members_.clear();
    couples_.clear();
    aimed_.clear();
    closeCount_ = 0;
    time_ = island.state->time + island.start;
    mendingForce_ = meetingSettings.mendingWeights * massOf(island) *
                    max(length(island.state->settings.gravity), leastGravity);
    leeway_ = infinity;
    clearance_ = -infinity;
    const auto memberOf = [&](Index body) {
        const SoftBody* soft = island.model->softBodyAt(body);
        for (Index index = 0; index < countOf(members_); ++index)
            if (&members_[index].motion->soft() == soft)
                return index;
        members_.push_back(
            {&*std::ranges::find(bodies, body, [](const SoftMotion& each) { return each.soft().body; }),
             PatchTree(*soft, particlesOf(*soft, *island.state))});
        leeway_ = min(leeway_, meetingSettings.surveyCells *
                                   max(shortestSpacingOf(soft->mesh), soft->mesh.grid.radius));
        return countOf(members_) - 1;
    };
    for (const SoftMotion& body : bodies) {
        if (body.soft().selfCollides) {
            const Index member = memberOf(body.soft().body);
            addCouple(member, member);
        }
    }
    for (const Index index : island.softPairs) {
        if (const Pair& pair = island.state->pairs[index]; areBothSoft(*island.model, pair)) {
            const Index first = memberOf(pair.bodyA);
            addCouple(first, memberOf(pair.bodyB));
        }
    }
    measureSpeed();
}

// With the meetings that the last step left.
void MeetingSet::addCouple(Index a, Index b) {
    const Model& model = *island_->model;
    const SoftBody& first = members_[a].motion->soft();
    const SoftBody& second = members_[b].motion->soft();
    Couple& couple = couples_.emplace_back(
        Couple{a,
               b,
               {&first, &second, island_->state->particles},
               min(slackOf(first.mesh), slackOf(second.mesh)),
               {model.bodies[first.body].firstCollider, model.bodies[second.body].firstCollider}});
    for (const PatchMeetings& kept : island_->state->softRecords[model.bodies[first.body].soft].meetings) {
        if (kept.other != second.body)
            continue;
        ClosePair& pair = couple.close.emplace_back(ClosePair{kept.patches});
        pair.rows.reserve(kept.meetings.size());
        for (const Meeting& meeting : kept.meetings)
            pair.rows.emplace_back().meeting = meeting;
    }
}

void MeetingSet::measureSpeed() {
    Bounds all = nowhere;
    for (const Member& member : members_)
        all = merged(all, member.tree.velocitiesOf(0));
    speed_ = members_.empty() ? 0 : widestDifferenceOf(all, all);
    speedAge_ = 0;
}

void MeetingSet::measureCloseSpeeds() {
    for (Member& member : members_)
        for (const Index leaf : member.closeLeaves)
            member.velocities[leaf] = member.tree.velocitiesOf(leaf);
    for (Couple& couple : couples_)
        for (ClosePair& pair : couple.close)
            pair.speed = widestDifferenceOf(members_[couple.a].velocities[pair.patches[0]],
                                            members_[couple.b].velocities[pair.patches[1]]);
}

double MeetingSet::longestPart() const {
    double travel = infinity;
    for (const Couple& couple : couples_)
        if (!couple.bodies.isSelf())
            travel = min(travel, couple.bodies.thickness() / 2 +
                                     meetingSettings.slackCells * couple.bodies.shortestSpacing());
    return speed_ > 0 ? travel / speed_ : infinity;
}

void MeetingSet::survey(double tau) {
    clearance_ = leeway_ + speed_ * tau;
    closeCount_ = 0;
    for (Member& member : members_) {
        member.tree.fit();
        member.closeLeaves.clear();
    }
    for (Couple& couple : couples_) {
        Member& a = members_[couple.a];
        Member& b = members_[couple.b];
        std::vector<ClosePair> before = std::exchange(couple.close, {});
        auto old = before.begin();
        for (const PatchPair& patches : a.tree.pairsWith(b.tree, couple.bodies.reach(clearance_))) {
            while (old != before.end() && old->patches < patches)
                ++old;
            couple.close.push_back(old != before.end() && old->patches == patches ? std::move(*old)
                                                                                  : ClosePair{patches});
            a.closeLeaves.push_back(patches[0]);
            b.closeLeaves.push_back(patches[1]);
        }
        closeCount_ += couple.close.size();
    }
    for (Member& member : members_) {
        sortUniquely(member.closeLeaves);
        member.velocities.resize(member.closeLeaves.empty() ? 0 : member.closeLeaves.back() + 1);
    }
    measureCloseSpeeds();
}

void MeetingSet::look(double tau) {
    if (clearance_ < speed_ * tau && !couples_.empty())
        survey(tau);
    const double substep = substepOf(*island_);
    for (Couple& couple : couples_) {
        for (ClosePair& pair : couple.close) {
            const bool isOld = pair.age >= substep && !pair.rows.empty();
            const double allowed =
                isOld ? meetingSettings.creepSlack * couple.slack : pair.margin - pair.speed * tau;
            // Speeds overstate the travel of what trembles, so the places have the last word.
            if (pair.travel > allowed && pair.travel < infinity)
                pair.travel =
                    widestDifferenceOf(members_[couple.a].tree.shiftsOf(pair.patches[0], pair.places[0]),
                                       members_[couple.b].tree.shiftsOf(pair.patches[1], pair.places[1]));
            if (pair.travel > min(allowed, pair.margin - pair.speed * tau))
                collide(couple, pair, tau);
        }
    }
}

void MeetingSet::collide(const Couple& couple, ClosePair& pair, double tau) {
    pair.travel = pair.age = 0;
    members_[couple.a].tree.mark(pair.patches[0], pair.places[0]);
    members_[couple.b].tree.mark(pair.patches[1], pair.places[1]);
    found_.clear();
    pair.margin =
        findMeetings(couple.bodies, pair.patches, max(couple.slack, 1.5 * pair.speed * tau), found_);
    inherit(couple.bodies, pair.rows, found_);
    pair.rows.clear();
    pair.rows.reserve(found_.size());
    for (const FoundMeeting& each : found_)
        pair.rows.push_back(rowOf(couple, each));
}

// Joints may hold two ends in one place, and an overlap there is meant.
bool MeetingSet::isHeldOnBothSides(const Couple& couple, const Meeting& meeting) const {
    bool ofA = false;
    bool ofB = false;
    for (std::size_t i = 0; i < 4; ++i) {
        ofA = ofA || (meeting.weights[i] > 0 && members_[couple.a].motion->isHeld(meeting.particles[i]));
        ofB = ofB || (meeting.weights[i] < 0 && members_[couple.b].motion->isHeld(meeting.particles[i]));
    }
    return ofA && ofB;
}

MeetingRow MeetingSet::rowOf(const Couple& couple, const FoundMeeting& found) const {
    const State& state = *island_->state;
    const Meeting& meeting = found.meeting;
    MeetingRow row;
    row.meeting = meeting;
    const double distance = distanceAt(meeting, state.particles);
    row.thickness =
        isHeldOnBothSides(couple, meeting) ? std::clamp(distance, 0.0, found.thickness) : found.thickness;
    row.gap = distance - row.thickness;
    row.surface = surfaceAt(*island_->model, state, couple.bodies, meeting);
    double mobility = 0;
    for (std::size_t i = 0; i < 4; ++i) {
        const SoftMotion& owner = *members_[meeting.weights[i] < 0 ? couple.b : couple.a].motion;
        row.mobilities[i] = meeting.weights[i] / owner.massMetAt(meeting.particles[i]);
        mobility += row.mobilities[i] * meeting.weights[i];
    }
    row.mass = 1 / mobility;
    return row;
}

void MeetingSet::follow(double tau) {
    time_ += tau;
    clearance_ -= speed_ * tau;
    const bool mayBeStruck = !empty() || !island_->softPairs.empty();
    if (++speedAge_ >= (mayBeStruck ? meetingSettings.partsBetweenSpeeds : meetingSettings.partsAlone))
        measureSpeed();
    if (empty())
        return;
    measureCloseSpeeds();
    for (Couple& couple : couples_) {
        for (ClosePair& pair : couple.close) {
            pair.travel += pair.speed * tau;
            pair.age += tau;
        }
    }
}

void MeetingSet::aimPair(Couple& couple, ClosePair& pair, HalfKick half, double tau) {
    const std::span<const Particle> particles = island_->state->particles;
    const double reach = 2 * pair.speed * tau + meetingSettings.watchedGap * couple.bodies.thickness();
    const bool notesApproach = half == HalfKick::BeforeDrift && !couple.bodies.isSelf();
    for (MeetingRow& row : pair.rows) {
        const bool isLoaded = row.meeting.normalForce > 0;
        if (!isLoaded && row.gap > pair.travel + reach)
            continue;
        const double gap = distanceAt(row.meeting, particles) - row.thickness;
        if (!isLoaded && gap > (half == HalfKick::BeforeDrift ? reach : 0))
            continue;
        row.least = easedParting(gap, row.thickness, isLoaded, row.surface, tau);
        // Surfaces that are tangled or crushed cannot part, and the force would grow without end.
        const bool isDeep = gap < -row.thickness / 2;
        row.least *= isDeep ? max(1 - row.meeting.normalForce / mendingForce_, 0) : 1;
        row.give = isDeep ? solverSettings.overlap.give : 0;
        if (notesApproach && couple.tally.awaitsArrival(time_))
            couple.tally.noteApproach(
                -dot(differenceAt(row.meeting, particles, &Particle::velocity), row.meeting.normal), gap,
                time_, tau);
        aimed_.push_back(&row);
    }
}

std::span<MeetingRow* const> MeetingSet::aim(HalfKick half, double tau) {
    aimed_.clear();
    for (Couple& couple : couples_) {
        for (ClosePair& pair : couple.close)
            aimPair(couple, pair, half, tau);
        couple.endRow = aimed_.size();
    }
    return aimed_;
}

void MeetingSet::notePushes(double seconds) {
    std::size_t next = 0;
    for (Couple& couple : couples_) {
        for (; next < couple.endRow && !couple.bodies.isSelf(); ++next)
            if (const Meeting& meeting = aimed_[next]->meeting; meeting.normalForce > 0)
                couple.tally.notePush(meeting.normal, meeting.normalForce * seconds,
                                      meeting.friction * seconds, pointOf(meeting, couple.bodies),
                                      aimed_[next]->surface, time_);
        next = couple.endRow;
        couple.tally.endKick(*island_);
    }
}

void MeetingSet::store() const {
    for (const Couple& couple : couples_) {
        SoftRecord& record = island_->state->softRecords[island_->model->bodies[couple.bodies.a->body].soft];
        if (couple.tally.pushed()) {
            const SoftLoad load = couple.tally.loadOver(island_->seconds);
            record.loads.insert(
                std::ranges::lower_bound(record.loads, load.collider, {}, &SoftLoad::collider), load);
        }
        for (const ClosePair& pair : couple.close) {
            PatchMeetings kept{couple.bodies.b->body, pair.patches, {}};
            for (const MeetingRow& row : pair.rows)
                if (row.meeting.normalForce > 0 || isNearlyThrough(row.meeting, couple.bodies))
                    kept.meetings.push_back(row.meeting);
            if (!kept.meetings.empty())
                record.meetings.push_back(std::move(kept));
        }
    }
}

} // namespace ferretsim
