#include "dynamics/pile/lock_factor.hpp"

#include "dynamics/constraints/joint_setup.hpp"
#include "dynamics/islands/nets.hpp"

namespace ferretsim {

LockFactor::LockFactor() = default;
LockFactor::~LockFactor() = default;

bool LockFactor::arrange(const Island& island) {
    const SolverSettings::Pile& settings = solverSettings.pile;
    // With n bodies, all joints beyond the first n close loops.
    if (island.joints.empty() || island.joints.size() > island.bodies.size() + settings.mostLoops ||
        isNet(island))
        return false;
    const Index scenery = countOf(island.bodies);
    links_.assign(island.joints.size(), {});
    joints_.resize(island.joints.size());
    nodeAtPlace_.assign(scenery, noIndex);
    places_.clear();
    couplings_.clear();
    sets_.reset(scenery + 1);
    for (Index index = 0; index < countOf(links_); ++index) {
        const Joint& joint = island.model->joints[island.joints[index]];
        Link& link = links_[index];
        const auto placeOfEnd = [&](Index body, bool isEndA) {
            if (body >= island.model->dynamicCount)
                return scenery;
            const Index place = island.places[body];
            if (nodeAtPlace_[place] == noIndex) {
                nodeAtPlace_[place] = countOf(places_);
                places_.push_back(place);
            }
            link.isEndA[link.nodeCount] = isEndA;
            link.nodes[link.nodeCount++] = nodeAtPlace_[place];
            return place;
        };
        const Index placeA = placeOfEnd(joint.bodyA, true);
        link.closesLoop = !sets_.join(placeA, placeOfEnd(joint.bodyB, false));
        if (link.nodeCount == 2)
            couplings_.push_back({link.nodes[0], link.nodes[1]});
    }
    masses_.resize(places_.size());
    roots_.resize(places_.size());
    matrix_.arrange(countOf(places_), couplings_, trees_);
    return matrix_.work() <= solverSettings.plan.mostJointedWork + static_cast<double>(links_.size());
}

JointLocks* LockFactor::joints() {
    return joints_.data();
}

Index LockFactor::nodeCount() const {
    return countOf(places_);
}

Index LockFactor::placeOf(Index node) const {
    return places_[node];
}

void LockFactor::setMass(Index node, const InverseMass<double>& mass) {
    masses_[node] = mass;
    roots_[node] = MassRoot::of(mass);
}

// The Jacobians were floats. A lock along an axis that its bodies cannot move in is left with their rounding
// error, which must not be taken for a way to move.
void LockFactor::weigh(Link& link, const JointLocks& locks) const {
    constexpr double roundingShare = 1e-10;
    double strain = 0;
    for (int row = 0; row < locks.count; ++row)
        strain = max(strain, abs(locks.gaps[row]));
    const double give = max(link.closesLoop ? giveUnderStrain(strain) : 0, solverSettings.pile.lockGive);
    for (int row = 0; row < locks.count; ++row) {
        const RowJacobian<double>& jacobian = locks.jacobians[row];
        double mobility = 0;
        double freest = 0;
        for (int end = 0; end < link.nodeCount; ++end) {
            const InverseMass<double>& mass = masses_[link.nodes[end]];
            const Vec3 force = link.isEndA[end] ? jacobian.linear : -jacobian.linear;
            const Vec3& torque = link.isEndA[end] ? jacobian.angularA : jacobian.angularB;
            const Spatial term = roots_[link.nodes[end]].jacobian(force, torque);
            link.jacobians[end * JointLocks::capacity + row] = term;
            mobility += dot(term, term);
            freest += largest(mass.linear) * lengthSquared(force) +
                      (mass.angular.xx + mass.angular.yy + mass.angular.zz) * lengthSquared(torque);
        }
        link.gains[row] = mobility > freest * roundingShare ? 1 / (give * mobility) : 0;
    }
}

void LockFactor::factor() {
    constexpr int stride = JointLocks::capacity;
    matrix_.reset(true);
    for (Index index = 0; index < countOf(links_); ++index) {
        Link& link = links_[index];
        const int count = joints_[index].count;
        weigh(link, joints_[index]);
        std::array<Spatial, 2 * stride> weighted; // NOLINT(*-member-init): filled as far as read
        for (int end = 0; end < link.nodeCount; ++end)
            for (int row = 0; row < count; ++row)
                weighted[end * stride + row] = link.jacobians[end * stride + row] * link.gains[row];
        matrix_.add(std::span(link.nodes).first(link.nodeCount), link.jacobians.data(), weighted.data(),
                    stride, count);
    }
    matrix_.factor();
}

// As in solve/linear_step.hpp: (I + Jᵀ·G·J)·Δz = Jᵀ·shifts, and then Δλ = shift − G·J·Δz.
void LockFactor::solve(double closingRate) {
    constexpr int stride = JointLocks::capacity;
    changes_.assign(places_.size(), Spatial{});
    for (Index index = 0; index < countOf(links_); ++index) {
        const Link& link = links_[index];
        JointLocks& locks = joints_[index];
        std::array<Spatial, 2> pushes{};
        for (int row = 0; row < locks.count; ++row) {
            const double error = locks.rates[row] + drawingRate(locks.gaps[row] * closingRate);
            const double shift = locks.impulses[row] = -link.gains[row] * error - locks.impulses[row];
            pushes[0] += link.jacobians[row] * shift;
            pushes[1] += link.jacobians[stride + row] * shift;
        }
        changes_[link.nodes[0]] += pushes[0];
        changes_[link.nodes[1]] += pushes[1];
    }
    matrix_.solveInPlace(changes_);
    for (Index index = 0; index < countOf(links_); ++index) {
        const Link& link = links_[index];
        JointLocks& locks = joints_[index];
        const Spatial first = changes_[link.nodes[0]];
        const Spatial second = changes_[link.nodes[1]];
        for (int row = 0; row < locks.count; ++row)
            locks.impulses[row] -= link.gains[row] * sumOf(scaled(link.jacobians[row], first) +
                                                           scaled(link.jacobians[stride + row], second));
    }
}

} // namespace ferretsim
