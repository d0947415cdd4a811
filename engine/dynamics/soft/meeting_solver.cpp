#include "dynamics/soft/meeting_solver.hpp"

#include <algorithm>

namespace ferretsim {
namespace {

constexpr const SolverSettings::Meetings& sweepSettings = solverSettings.meetings;

} // namespace

void MeetingSolver::load(const Island& island, std::span<SoftMotion> bodies) {
    bodies_ = bodies;
    particles_ = island.state->particles;
    marks_.resize(particles_.size());
}

template <class Work>
void MeetingSolver::withHeldParticles(const Work& work) {
    for (SoftMotion& body : bodies_)
        body.tethers().show();
    work();
    for (SoftMotion& body : bodies_)
        body.tethers().hide();
}

void MeetingSolver::solve(std::span<MeetingRow* const> rows, const Kick& kick) {
    kick_ = kick;
    withHeldParticles([&] {
        for (const MeetingRow* row : rows)
            if (row->meeting.normalForce > 0)
                row->push(row->force() * kick.seconds, particles_);
    });
    double residual = sweepAll(rows);
    if (residual <= square(sweepSettings.settled))
        return;
    double lightest = infinity;
    double heaviest = 0;
    for (const SoftMotion& body : bodies_) {
        lightest = min(lightest, body.soft().mesh.masses.front());
        heaviest = max(heaviest, body.heaviestPresser());
    }
    const auto count = static_cast<double>(rows.size());
    double visits =
        (count + sweepSettings.spareVisits) * min(sqrt(heaviest / lightest), sweepSettings.mostEffort);
    for (;;) {
        const double threshold = max(square(sweepSettings.settled), square(sweepSettings.focus) * residual);
        focusOn(rows, threshold);
        visits -= sweepFocus(visits, threshold) + count;
        if (visits < count)
            return;
        residual = sweepAll(rows);
        if (residual <= square(sweepSettings.settled))
            return;
    }
}

// Returns the largest residual.
double MeetingSolver::sweepAll(std::span<MeetingRow* const> rows) {
    for (SoftMotion& body : bodies_)
        body.meetObstacles(kick_.half, kick_.tau);
    residuals_.resize(rows.size());
    double largest = 0;
    withHeldParticles([&] {
        for (std::size_t i = 0; i < rows.size(); ++i) {
            residuals_[i] = rows[i]->solve(particles_, kick_.seconds);
            largest = max(largest, residuals_[i]);
        }
    });
    return largest;
}

// On the rows above the threshold, and on whatever shares a particle with them.
void MeetingSolver::focusOn(std::span<MeetingRow* const> rows, double threshold) {
    const auto mark = [&](const MeetingRow& row, std::uint8_t value) {
        for (const Index particle : row.meeting.particles)
            marks_[particle] = value;
    };
    const auto isMarked = [&](Index particle) { return marks_[particle] != 0; };
    for (std::size_t i = 0; i < rows.size(); ++i)
        if (residuals_[i] > threshold)
            mark(*rows[i], 1);
    focus_.clear();
    for (MeetingRow* row : rows)
        if (std::ranges::any_of(row->meeting.particles, isMarked))
            focus_.push_back({row});
    for (const Focused& focused : focus_)
        mark(*focused.row, 1);
    focusedContacts_.clear();
    for (SoftMotion& body : bodies_)
        for (SoftContact& contact : body.contacts())
            if (std::ranges::any_of(
                    std::span(contact.point.particles).first(contact.point.count),
                    [&](Index particle) { return isMarked(body.soft().firstParticle + particle); }))
                focusedContacts_.push_back({&body, &contact});
    for (const Focused& focused : focus_)
        mark(*focused.row, 0);
}

// Until no residual is above the tolerance, or it has made that many visits. Returns how many it made.
double MeetingSolver::sweepFocus(double visits, double tolerance) {
    const auto each = static_cast<double>(focus_.size() + focusedContacts_.size());
    double last = 0;
    for (int sweeps = 1;; ++sweeps) {
        for (const FocusedContact& focused : focusedContacts_)
            focused.body->contactSolver().solve(*focused.contact, kick_.half, kick_.tau);
        double largest = 0;
        double sum = 0;
        bool isDone = false;
        withHeldParticles([&] {
            for (Focused& focused : focus_) {
                const Meeting& meeting = focused.row->meeting;
                const double normal = meeting.normalForce;
                const Vec3 friction = meeting.friction;
                const double residual = focused.row->solve(particles_, kick_.seconds);
                focused.normalChange = meeting.normalForce - normal;
                focused.frictionChange = meeting.friction - friction;
                largest = max(largest, residual);
                sum += residual * focused.row->mass;
            }
            isDone =
                largest <= tolerance || (sweeps + 1) * each > visits || sweeps == sweepSettings.mostSweeps;
            if (!isDone)
                extrapolate(sum < last ? sum / last : 0);
        });
        if (isDone)
            return sweeps * each;
        last = sum;
    }
}

void MeetingSolver::extrapolate(double momentum) {
    for (Focused& focused : focus_) {
        Meeting& meeting = focused.row->meeting;
        const bool staysLoaded = meeting.normalForce + min(focused.normalHeading * momentum, 0) > 0;
        focused.normalHeading *= staysLoaded ? momentum : 0;
        focused.frictionHeading *= staysLoaded ? momentum : 0;
        meeting.normalForce += focused.normalHeading;
        meeting.friction += focused.frictionHeading;
        focused.row->push((meeting.normal * focused.normalHeading + focused.frictionHeading) * kick_.seconds,
                          particles_);
        focused.normalHeading += focused.normalChange;
        focused.frictionHeading += focused.frictionChange;
    }
}

} // namespace ferretsim
