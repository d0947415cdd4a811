#include "dynamics/soft/soft_island.hpp"

#include <cmath>
#include <utility>

namespace ferretsim {

void SoftIsland::load(const Island& island, NodeSet& nodes) {
    bodies_.clear();
    if (!island.hasSoftBodies)
        return;
    for (const Index body : island.bodies)
        if (const SoftBody* soft = island.model->softBodyAt(body))
            bodies_.emplace_back(island, *soft, nodes);
    meetings_.load(island, bodies_);
    solver_.load(island, bodies_);
    remaining_ = island.seconds;
    owed_ = 0;
}

double SoftIsland::longestPart(double remaining) const {
    constexpr double mostParts = 1e6; // past this the body is left to blow up, which ends the run
    double parts = 1;
    const auto allowFor = [&](double longest) {
        if (const double needed = std::ceil(remaining / longest - 1e-6); needed <= mostParts)
            parts = max(parts, needed);
    };
    for (const SoftMotion& body : bodies_)
        allowFor(body.longestPart());
    allowFor(meetings_.longestPart());
    return remaining / parts;
}

// The half kick after a drift and the one before the next act at the same places. So meetings answer both at
// once, except at the end, where the velocities are seen, and where they go in step with kept contacts.
void SoftIsland::kick(HalfKick half, double tau) {
    if (empty())
        return;
    if (half == HalfKick::BeforeDrift)
        meetings_.look(tau);
    const bool isDue = half == HalfKick::BeforeDrift || remaining_ < tau * 1e-3 || solver_.isPressed();
    const bool mayMeet = isDue && !meetings_.empty();
    const double seconds = std::exchange(owed_, isDue ? 0 : tau / 2) + tau / 2;
    for (SoftMotion& body : bodies_)
        body.beginKick(half, tau, mayMeet);
    if (mayMeet) {
        solver_.solve(meetings_.aim(half, tau), {half, tau, seconds});
        meetings_.notePushes(seconds);
    } else {
        for (SoftMotion& body : bodies_)
            body.meetObstacles(half, tau);
    }
    for (SoftMotion& body : bodies_)
        body.endKick(half, tau);
}

void SoftIsland::settle(HalfKick half, double tau) {
    for (SoftMotion& body : bodies_)
        body.settle(half, tau);
}

void SoftIsland::drift(double tau) {
    if (empty())
        return;
    for (SoftMotion& body : bodies_)
        body.drift(tau);
    meetings_.follow(tau);
    remaining_ -= tau;
}

void SoftIsland::store() {
    if (empty())
        return;
    for (SoftMotion& body : bodies_)
        body.store();
    meetings_.store();
}

} // namespace ferretsim
