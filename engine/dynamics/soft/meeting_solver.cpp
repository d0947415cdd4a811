#include "dynamics/soft/meeting_solver.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

constexpr const SolverSettings::Meetings& sweepSettings = solverSettings.meetings;

Vec3 impulseOf(const SoftContact& contact) {
    return contact.normal * contact.normalImpulse + contact.frictionImpulse;
}

} // namespace

void MeetingSolver::load(const Island& island, std::span<SoftMotion> bodies) {
    bodies_ = bodies;
    particles_ = island.state->particles;
    marks_.resize(particles_.size());
    isPressed_ = false;
}

template <class Work>
void MeetingSolver::withTethers(const Work& work) {
    for (SoftMotion& body : bodies_)
        body.tethers().show();
    work();
    for (SoftMotion& body : bodies_)
        body.tethers().hide();
}

void MeetingSolver::solve(std::span<MeetingRow* const> rows, const Kick& kick) {
    rows_ = rows;
    kick_ = kick;
    withTethers([&] {
        for (const MeetingRow* row : rows)
            if (row->meeting.normalForce > 0)
                row->push(row->force() * kick.seconds, particles_);
    });
    if (const double residual = sweepAll(); residual > square(sweepSettings.settled))
        improve(residual);
    keepContacts();
}

void MeetingSolver::improve(double residual) {
    double lightest = infinity;
    double heaviest = 0;
    for (const SoftMotion& body : bodies_) {
        lightest = min(lightest, body.soft().mesh.masses.front());
        heaviest = max(heaviest, body.heaviestPresser());
    }
    const auto count = static_cast<double>(rows_.size());
    const double effort = min(sqrt(heaviest / lightest), sweepSettings.mostEffort);
    double visits = (count + sweepSettings.spareVisits) * effort;
    while (residual > square(sweepSettings.settled)) {
        if (effort > 1)
            dropExcess();
        const double threshold = max(square(sweepSettings.settled), square(sweepSettings.focus) * residual);
        focusOn(threshold);
        visits -= sweepFocus(visits, threshold) + count;
        if (visits < count)
            break;
        residual = sweepAll();
    }
    if (effort > 1)
        dropExcess();
}

// Returns the largest residual.
double MeetingSolver::sweepAll() {
    for (SoftMotion& body : bodies_)
        body.meetObstacles(kick_.half, kick_.tau);
    residuals_.resize(rows_.size());
    double largest = 0;
    withTethers([&] {
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            residuals_[i] = rows_[i]->solve(particles_, kick_.seconds);
            largest = max(largest, residuals_[i]);
        }
    });
    return largest;
}

// J; all the impulses, times how much faster than they must their points move. It is never positive in a
// true solution.
double MeetingSolver::excessWork() {
    double work = 0;
    for (SoftMotion& body : bodies_)
        for (const SoftContact& contact : body.contacts())
            if (contact.normalImpulse > 0)
                work += dot(impulseOf(contact), relativeVelocityOf(contact, body.contactSolver().particles)) -
                        contact.normalImpulse * leastParting(contact, kick_.half, kick_.tau);
    withTethers([&] {
        for (const MeetingRow* row : rows_)
            if (row->meeting.normalForce > 0)
                work += (dot(row->force(), differenceAt(row->meeting, particles_, &Particle::velocity)) -
                         row->meeting.normalForce * row->least) *
                        kick_.seconds;
    });
    return work;
}

// Applies that share of each impulse once more.
void MeetingSolver::pushAll(double share) {
    for (SoftMotion& body : bodies_)
        for (const SoftContact& contact : body.contacts())
            if (contact.normalImpulse > 0)
                body.contactSolver().push(contact, impulseOf(contact) * share);
    withTethers([&] {
        for (const MeetingRow* row : rows_)
            if (row->meeting.normalForce > 0)
                row->push(row->force() * (kick_.seconds * share), particles_);
    });
}

// The forces that stopped a heavy body would throw it back in the next kick, and sweeps would take as long to
// undo that as they took to find them. The excess work is linear in a common factor on all the impulses, and
// where it is zero they add no energy.
void MeetingSolver::dropExcess() {
    const double with = excessWork();
    if (with <= 0)
        return;
    pushAll(-1);
    const double without = excessWork();
    const double share = without < 0 ? without / (without - with) : 0;
    pushAll(share);
    for (SoftMotion& body : bodies_) {
        for (SoftContact& contact : body.contacts()) {
            contact.normalImpulse *= share;
            contact.frictionImpulse *= share;
        }
    }
    for (MeetingRow* row : rows_) {
        row->meeting.normalForce *= share;
        row->meeting.friction *= share;
    }
}

void MeetingSolver::mark(const MeetingRow& row, bool value) {
    for (const Index particle : row.meeting.particles)
        marks_[particle] = value ? 1 : 0;
}

bool MeetingSolver::isMarked(const SoftMotion& body, const SoftContact& contact) const {
    return std::ranges::any_of(std::span(contact.point.particles).first(contact.point.count),
                               [&](Index own) { return marks_[body.soft().firstParticle + own] != 0; });
}

// On the rows above the threshold, and on whatever shares a particle with them.
void MeetingSolver::focusOn(double threshold) {
    for (std::size_t i = 0; i < rows_.size(); ++i)
        if (residuals_[i] > threshold)
            mark(*rows_[i], true);
    focusedRows_.clear();
    for (MeetingRow* row : rows_)
        if (std::ranges::any_of(row->meeting.particles, [&](Index each) { return marks_[each] != 0; }))
            focusedRows_.push_back({row});
    for (const FocusedRow& focused : focusedRows_)
        mark(*focused.row, true);
    focusedContacts_.clear();
    for (SoftMotion& body : bodies_) {
        const ContactSolver solver = body.contactSolver();
        for (SoftContact& contact : body.contacts())
            if (isMarked(body, contact))
                focusedContacts_.push_back({solver, &contact, solver.mobility(contact, contact.normal)});
    }
    for (const FocusedRow& focused : focusedRows_)
        mark(*focused.row, false);
}

Vec3 MeetingSolver::Heading::extend(double momentum, const Vec3& direction, double& normalLoad,
                                    Vec3& frictionLoad) {
    const bool staysLoaded = normalLoad + min(normal * momentum, 0) > 0;
    normal *= staysLoaded ? momentum : 0;
    friction *= staysLoaded ? momentum : 0;
    normalLoad += normal;
    frictionLoad += friction;
    const Vec3 step = direction * normal + friction;
    normal += normalChange;
    friction += frictionChange;
    return step;
}

// Until no row's residual is above the tolerance, or it has made that many visits. Returns how many it made.
double MeetingSolver::sweepFocus(double visits, double tolerance) {
    const auto each = static_cast<double>(focusedRows_.size() + focusedContacts_.size());
    double last = 0;
    for (int sweeps = 1;; ++sweeps) {
        double largest = 0;
        double sum = 0; // J
        for (auto& [solver, contact, mobility, heading] : focusedContacts_) {
            const double normal = contact->normalImpulse;
            const Vec3 friction = contact->frictionImpulse;
            solver.solve(*contact, kick_.half, kick_.tau);
            heading.normalChange = contact->normalImpulse - normal;
            heading.frictionChange = contact->frictionImpulse - friction;
            sum += (square(heading.normalChange) + lengthSquared(heading.frictionChange)) * mobility;
        }
        withTethers([&] {
            for (auto& [row, heading] : focusedRows_) {
                const double normal = row->meeting.normalForce;
                const Vec3 friction = row->meeting.friction;
                const double residual = row->solve(particles_, kick_.seconds);
                heading.normalChange = row->meeting.normalForce - normal;
                heading.frictionChange = row->meeting.friction - friction;
                largest = max(largest, residual);
                sum += residual * row->mass;
            }
        });
        if (largest <= tolerance || (sweeps + 1) * each > visits || sweeps == sweepSettings.mostSweeps)
            return sweeps * each;
        const double momentum = sum < last ? sum / last : 0;
        last = sum;
        for (auto& [solver, contact, mobility, heading] : focusedContacts_)
            solver.push(*contact, heading.extend(momentum, contact->normal, contact->normalImpulse,
                                                 contact->frictionImpulse));
        withTethers([&] {
            for (auto& [row, heading] : focusedRows_) {
                Meeting& meeting = row->meeting;
                row->push(heading.extend(momentum, meeting.normal, meeting.normalForce, meeting.friction) *
                              kick_.seconds,
                          particles_);
            }
        });
    }
}

// Scenery stops a particle in one visit, so without a dynamic body there is nothing worth keeping.
void MeetingSolver::keepContacts() {
    const auto markLoaded = [&](bool value) {
        for (const MeetingRow* row : rows_)
            if (row->meeting.normalForce > 0)
                mark(*row, value);
    };
    isPressed_ = false;
    if (std::ranges::none_of(bodies_, &SoftMotion::hasDynamicObstacle))
        return;
    markLoaded(true);
    for (SoftMotion& body : bodies_)
        for (const SoftContact& contact : body.contacts())
            isPressed_ =
                isPressed_ || (contact.pushesBack && contact.normalImpulse > 0 && isMarked(body, contact));
    for (SoftMotion& body : bodies_) {
        for (SoftContact& contact : body.contacts()) {
            contact.isKept = isPressed_ && isMarked(body, contact);
            contact.keptNormal = contact.normalImpulse * (2 / kick_.tau);
            contact.keptFriction = contact.frictionImpulse * (2 / kick_.tau);
        }
    }
    markLoaded(false);
}

} // namespace ferretsim
