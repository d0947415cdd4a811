#include "simulation/events/track.hpp"

namespace ferretsim {

Track::Track(const Interval& interval, Index body, double impactTime)
    : from_(poseOf(interval.before[body])), to_(poseOf(interval.state.bodies[body])), corner_(from_.position),
      soft_(interval.model.softBodyAt(body)) {
    if (soft_ != nullptr) {
        particlesTo_ = particlesOf(*soft_, interval.state);
        particlesFrom_ = interval.particlesBefore.subspan(soft_->firstParticle, particlesTo_.size());
        for (std::size_t i = 0; i < particlesTo_.size(); ++i)
            pace_ = max(pace_, length(particlesTo_[i].position - particlesFrom_[i].position));
        return;
    }
    if (impactTime > interval.start && impactTime < interval.state.time) {
        cornerShare_ = (impactTime - interval.start) / interval.seconds();
        corner_ += interval.before[body].velocity * (impactTime - interval.start);
        pace_ = length(interval.before[body].velocity) * interval.seconds();
    }
    if (cornerShare_ < 1)
        pace_ = max(pace_, length(to_.position - corner_) / (1 - cornerShare_));

    const Quat& a = from_.rotation;
    Quat& b = to_.rotation;
    if (dot(a.vector(), b.vector()) + a.w * b.w < 0)
        b = {-b.x, -b.y, -b.z, -b.w};
    // A blend of two quaternions turns at no more than 2√2 times the distance between them.
    const double turn = 3 * sqrt(lengthSquared(b.vector() - a.vector()) + square(b.w - a.w));
    if (turn > 0)
        pace_ += turn * interval.model.bodies[body].turningRadius;
}

BodyState Track::at(double share) const {
    if (share >= 1 || pace_ <= 0)
        return {to_.position, to_.rotation, {}, {}};
    const Vec3 position = share < cornerShare_
                              ? from_.position + (corner_ - from_.position) * (share / cornerShare_)
                              : to_.position + (corner_ - to_.position) * ((1 - share) / (1 - cornerShare_));
    const Vec3 vector = from_.rotation.vector() * (1 - share) + to_.rotation.vector() * share;
    const double scalar = from_.rotation.w * (1 - share) + to_.rotation.w * share;
    return {position, normalized(Quat{vector.x, vector.y, vector.z, scalar}), {}, {}};
}

std::vector<Vec3> Track::placesAt(double share) const {
    std::vector<Vec3> places(particlesTo_.size());
    for (std::size_t i = 0; i < places.size(); ++i)
        places[i] = particlesFrom_[i].position * (1 - share) + particlesTo_[i].position * share;
    return places;
}

} // namespace ferretsim
