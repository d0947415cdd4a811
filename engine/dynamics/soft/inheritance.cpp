#include "dynamics/soft/inheritance.hpp"

#include "dynamics/settings.hpp"

namespace ferretsim {
namespace {

/// The share of their particles that two meetings have in common, on the side where that is less.
double likenessOf(const Meeting& first, const Meeting& second) {
    double ofA = 0;
    double ofB = 0;
    for (std::size_t i = 0; i < 4; ++i) {
        for (std::size_t j = 0; j < 4; ++j) {
            if (first.particles[i] != second.particles[j])
                continue;
            ofA += max(min(first.weights[i], second.weights[j]), 0);
            ofB += max(min(-first.weights[i], -second.weights[j]), 0);
        }
    }
    return min(ofA, ofB);
}

/// Null if none is like it. Both lists are in one order, so the search begins where the last one ended.
Meeting* heirOf(const Meeting& old, std::span<FoundMeeting> found, std::size_t& next) {
    for (std::size_t i = next; i < found.size(); ++i) {
        if (Meeting& meeting = found[i].meeting;
            meeting.particles == old.particles && dot(meeting.normal, old.normal) > 0) {
            next = i;
            return &meeting;
        }
    }
    Meeting* heir = nullptr;
    double best = 0;
    for (FoundMeeting& each : found) {
        const double cosine = dot(each.meeting.normal, old.normal);
        if (const double likeness = cosine > best ? cosine * likenessOf(each.meeting, old) : 0;
            likeness > best) {
            best = likeness;
            heir = &each.meeting;
        }
    }
    return heir;
}

} // namespace

// Once the two have slid or been moved a cell apart, the meeting says nothing of them.
bool isNearlyThrough(const Meeting& meeting, const SoftCouple& couple) {
    const Vec3 apart = differenceAt(meeting, couple.particles, &Particle::position);
    const double thickness = couple.thickness();
    return dot(apart, meeting.normal) < solverSettings.meetings.nearlyThrough * thickness &&
           length(apart) <
               thickness + max(largest(couple.a->mesh.spacing), largest(couple.b->mesh.spacing)) / 2;
}

void inherit(const SoftCouple& couple, std::span<const MeetingRow> before, std::vector<FoundMeeting>& found) {
    std::size_t next = 0;
    for (const MeetingRow& row : before) {
        const Meeting& old = row.meeting;
        const bool isThrough = isNearlyThrough(old, couple);
        if (isThrough)
            std::erase_if(found, [&](const FoundMeeting& each) {
                return dot(each.meeting.normal, old.normal) < 0 && likenessOf(each.meeting, old) > 0;
            });
        else if (old.normalForce == 0)
            continue;
        if (Meeting* heir = heirOf(old, found, next)) {
            heir->normalForce += old.normalForce * dot(old.normal, heir->normal);
            heir->friction += across(old.friction, heir->normal);
        } else if (isThrough) {
            found.push_back(
                {old, (couple.isSelf() ? solverSettings.meetings.nearlyThrough : 1) * couple.thickness()});
        }
    }
}

} // namespace ferretsim
